import { parseAddress } from "../net/address";
import { isPrivateAddress } from "../net/private-address";
import type { Clue } from "./clue";

/** An address that may have sent a request, with what the text says of that request. */
export interface Sender {
  address: Clue;
  /** Empty if the text gives none. With several, the text does not show which is this sender's. */
  agents: Clue[];
  time: Clue | undefined;
  forwarded: Clue[];
  /** The text names another address for the same request. */
  hasRival: boolean;
}

export function distinctClues(clues: readonly Clue[]): Clue[] {
  const byValue = new Map<string, Clue>();
  for (const clue of clues) if (!byValue.get(clue.value)?.label) byValue.set(clue.value, clue);
  return [...byValue.values()];
}

function preferLabelled(clues: Clue[]): Clue[] {
  return clues.some(({ label }) => label) ? clues.filter(({ label }) => label) : clues;
}

function isPrivate({ value }: Clue): boolean {
  return isPrivateAddress(parseAddress(value) ?? 0);
}

function addressesAmong(clues: readonly Clue[]): Clue[] {
  const servers = new Set(clues.filter(({ role }) => role === "server").map(({ value }) => value));
  const senders = clues.filter(
    ({ role, value, label }) => role === "sender" && (label || !servers.has(value)),
  );
  // A private address with no label, beside a labelled one, is the machine that wrote the text.
  const isNamed = senders.some(({ label }) => label);
  return senders.filter((clue) => !isNamed || clue.label || !isPrivate(clue));
}

/** Gives each sender the clues on its own line, or else those that stand apart from every sender. */
export function sendersAmong(clues: readonly Clue[]): Sender[] {
  const byLine = new Map<number, Clue[]>();
  for (const clue of addressesAmong(clues)) byLine.set(clue.line, [...(byLine.get(clue.line) ?? []), clue]);
  const addresses = [...byLine.values()].flatMap(distinctClues);
  const isAlone = distinctClues(addresses).length === 1;
  const cluesFor = (role: Clue["role"], { line }: Clue, position: number): Clue[] => {
    const all = clues.filter((clue) => clue.role === role);
    const own = all.filter((clue) => clue.line === line);
    if (own.length > 0 && !(isAlone && role === "time")) return own;
    if (isAlone) return all;
    const loose = all.filter((clue) => !byLine.has(clue.line));
    return loose.length === addresses.length ? loose.slice(position, position + 1) : loose;
  };
  const looseAgents = clues.filter(({ role, line }) => role === "userAgent" && !byLine.has(line)).length;
  const isUnpaired = !isAlone && looseAgents > 0 && looseAgents !== addresses.length;
  return addresses.map((address, position) => ({
    address: isAlone ? (distinctClues(addresses)[0] as Clue) : address,
    agents: distinctClues(preferLabelled(cluesFor("userAgent", address, position))),
    time: preferLabelled(cluesFor("time", address, position))[0],
    forwarded: cluesFor("forwarded", address, position),
    hasRival: isUnpaired || distinctClues(byLine.get(address.line) ?? []).length > 1,
  }));
}

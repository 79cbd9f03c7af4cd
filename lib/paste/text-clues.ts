import { type ClientText, findClientText, isWholeAgent } from "./client-written";
import { BLANK, blankOut, type Clue, type Stretch } from "./clue";
import { type FoundAddress, findAddresses } from "./find-addresses";
import { findTimes } from "./find-times";

/** On a line of a list, what is left beside the address, the date and a count may be the user agent. */
function leftoverAgent(text: string, read: Stretch[]): string | undefined {
  const [only, second] = blankOut(
    text,
    read.sort((a, b) => a.start - b.start),
  )
    .split(BLANK)
    .map((part) =>
      part.replace(/^(?:[\s,;|"'[\]:-]|\d+(?=\s|$))+/, "").replace(/(?<![\s,;|"'[])[\s,;|"'[]+$/, ""),
    )
    .filter(Boolean);
  return only && !second && isWholeAgent(only) ? only : undefined;
}

/** A path may hold spaces, so what follows it on a line that has already named its client may be more of it. */
function mayBeInPath(address: FoundAddress, before: FoundAddress[], written: ClientText[]): boolean {
  const client = before.find(({ role, label }) => role === "sender" && /^client$/i.test(label ?? ""));
  if (!client || address.role !== "sender" || address.label) return false;
  return written.some(
    ({ kind, start }) => kind === "location" && client.end <= start && start < address.start,
  );
}

/** The clues in free text: an alert, an e-mail, an error log or a dashboard's page. */
export function cluesInText(text: string, now: number): Clue[] {
  const lineStarts = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const lineOf = ({ start }: Stretch): number => lineStarts.findLastIndex((index) => index < start) + 2;
  const written = findClientText(text);
  const trusted = blankOut(text, written);
  const addresses = findAddresses(trusted, text);
  const times = findTimes(blankOut(trusted, addresses), now);
  const agents = written
    .filter(({ kind }) => kind === "userAgent")
    .map((agent): Clue => {
      const value = text
        .slice(agent.start, agent.end)
        .replace(/[\s|]+/g, " ")
        .trim();
      return { role: "userAgent", value, label: agent.label, line: lineOf(agent) };
    });
  const isListLine = lineStarts.length === 0 && !agents.some(({ label }) => label);
  const leftover = isListLine ? leftoverAgent(text, [...addresses, ...times]) : undefined;
  return [
    ...addresses.map((found, position): Clue => {
      const line = lineOf(found);
      const lineStart = lineStarts[line - 2] ?? 0;
      const before = addresses
        .slice(Math.max(0, position - 4), position)
        .filter(({ start }) => start >= lineStart);
      const role = mayBeInPath(found, before, written) ? "written" : found.role;
      return { role, value: found.value, label: found.label, line };
    }),
    ...(leftover ? [{ role: "userAgent", value: leftover, line: 1 } as const] : agents),
    ...times.map(
      (time): Clue => ({ role: "time", value: time.value, label: time.label, line: lineOf(time) }),
    ),
  ];
}

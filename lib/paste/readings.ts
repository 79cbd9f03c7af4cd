import { readPastedAddress } from "../net/pasted-address";
import { namesOf } from "../registry/claim-finder";
import { findClaim } from "../registry/crawlers";
import type { CrawlerRules } from "../registry/schema";
import { formatShortIso } from "../text/format";
import { lastHopOf, tidyForwarded } from "../verify/forwarded";
import type { Doubt, PastedFields, Reading, TakenValue } from "../verify/pasted-request";
import type { Clue } from "./clue";
import { mayHaveLostClaim } from "./cut-agent";
import { lacksYear, timesMeantBy } from "./find-times";
import { crawlerNamedApart } from "./named-crawler";
import { readPaste } from "./read-paste";
import { distinctClues, type Sender } from "./senders";
import { tidyPaste } from "./tidy-paste";

export type PasteReadings = { readings: Reading[]; doubt?: Doubt | undefined } | { error: string };

function takenFrom(field: TakenValue["field"], clue: Clue | undefined): TakenValue[] {
  if (!clue) return [];
  const isYearAssumed = field === "at" && lacksYear(clue.value);
  return [{ field, value: clue.value, label: clue.label, ...(isYearAssumed && { isYearAssumed }) }];
}

/** What the text says wins, since a crawler's page prefills the user agent. The typed fields fill its gaps. */
function readingsOf(
  { address, agents, time, forwarded }: Sender,
  typed: PastedFields,
  now: number,
): Reading[] {
  const times = time ? timesMeantBy(time.value, now).map(formatShortIso) : [];
  const isTimeTaken = times.length === 1 || (times.length > 1 && !typed.at);
  const hops = tidyForwarded(forwarded.map(({ value }) => value).join(", "));
  return (agents.length > 0 ? agents : [undefined]).flatMap((agent) =>
    (isTimeTaken ? times : [typed.at]).map((at) => {
      const userAgent = agent?.value === "-" ? "" : (agent?.value ?? typed.userAgent);
      const taken = [
        ...takenFrom("ip", address),
        ...takenFrom("userAgent", agent),
        ...takenFrom("at", isTimeTaken ? time : undefined),
        ...takenFrom("forwarded", hops && forwarded[0] ? { ...forwarded[0], value: hops } : undefined),
      ];
      const pasted = taken.map(({ field }) => field);
      return {
        fields: { ip: address.value, userAgent, at, forwarded: hops ?? typed.forwarded, pasted },
        taken,
      };
    }),
  );
}

/** With no peer in the text, each forwarding header's last hop is the best that it has. */
function forwardedSenders(clues: readonly Clue[]): Sender[] {
  const of = (role: Clue["role"]): Clue[] => clues.filter((clue) => clue.role === role);
  const forwarded = of("forwarded");
  const lastHops = [...new Set(forwarded.map(({ label }) => label))].flatMap((label): Clue[] => {
    const header = forwarded.filter((clue) => clue.label === label);
    const hop = lastHopOf(header.map(({ value }) => value).join(", "));
    return hop ? [{ role: "sender", value: hop.ip, label, line: 1 }] : [];
  });
  const request = {
    agents: distinctClues(of("userAgent")),
    time: of("time")[0],
    forwarded: [],
    hasRival: false,
  };
  return distinctClues(lastHops).map((address) => ({ address, ...request }));
}

function whyNoSender(text: string, clues: readonly Clue[]): string {
  const server = clues.find(({ role }) => role === "server");
  if (server)
    return `The text gives ${server.value} as the server's own address, and none for the sender. Enter the address that sent the request.`;
  const typed = readPastedAddress(text);
  if (!typed.ok && text.split(/\s+/).length <= 3) return typed.error;
  return "The text does not give the IP address that sent the request. One in a URL, a user agent or a host name does not count, since the sender chooses those.";
}

function withNameOf(crawler: CrawlerRules, reading: Reading): Reading {
  const [name = ""] = namesOf(crawler);
  const userAgent = findClaim(name) ? name : `${name}/`;
  const pasted = [...new Set([...(reading.fields.pasted ?? []), "userAgent" as const])];
  return { ...reading, fields: { ...reading.fields, userAgent, pasted } };
}

/** Hits that differ only in their time are one reading, and a bare mention adds none. Labelled senders lead. */
function distinctSenders(senders: readonly Sender[]): Sender[] {
  const keyed = new Map<string, Sender>();
  const described = new Set(
    senders.flatMap(({ address, agents }) => (agents.length > 0 ? address.value : [])),
  );
  const labelled = new Set(senders.flatMap(({ address }) => (address.label ? address.value : [])));
  const rank = ({ address }: Sender): number => Number(!labelled.has(address.value));
  for (const sender of [...senders].sort((a, b) => rank(a) - rank(b))) {
    if (sender.agents.length === 0 && described.has(sender.address.value)) continue;
    const key = JSON.stringify(
      [sender.address, ...sender.agents, ...sender.forwarded].map(({ value }) => value),
    );
    if (!keyed.has(key)) keyed.set(key, sender);
  }
  return [...keyed.values()];
}

/** The ways to read a text as a request. With a doubt, the user has to choose, even among one. */
export function readingsIn(
  text: string,
  typed: PastedFields,
  now: number,
  operators?: readonly string[],
): PasteReadings {
  const paste = readPaste(text, now);
  const isForwarded = paste.senders.length === 0;
  const senders = isForwarded ? forwardedSenders(paste.clues) : distinctSenders(paste.senders);
  const [first] = senders;
  if (!first) return { error: whyNoSender(text, paste.clues) };
  const read = senders.flatMap((sender) => readingsOf(sender, typed, now));
  // A name that one reading accounts for is no doubt about the others.
  const agents = distinctClues(senders.flatMap((sender) => sender.agents)).map(({ value }) => value);
  const tidied = tidyPaste(text);
  const apart = crawlerNamedApart(tidied, agents.join(" ").trim(), operators);
  // The user's own field settles it, unless it names another operator's crawler, as a prefilled one may.
  const typedOperator = agents.length === 0 ? findClaim(typed.userAgent)?.crawler.operator : undefined;
  const named = apart?.operator === typedOperator ? undefined : apart;
  const readings = named ? read.flatMap((reading) => [withNameOf(named, reading), reading]) : read;
  if (isForwarded) return { readings, doubt: { code: "only-forwarded" } };
  if (senders.some(({ address }) => address.value !== first.address.value))
    return { readings, doubt: { code: "several-addresses" } };
  if (named) return { readings, doubt: { code: "named-apart", crawler: named.name } };
  if (read.some(({ fields }) => mayHaveLostClaim(tidied, fields.userAgent)))
    return { readings, doubt: { code: "cut-short" } };
  if (senders.length > 1 || first.agents.length > 1) return { readings, doubt: { code: "several-requests" } };
  return { readings, doubt: read.length > 1 ? { code: "date-order" } : undefined };
}

import { builtInDateOf } from "../ranges/history";
import type { ListEvidence, RangeIndex } from "../ranges/range-index";
import type { RangeSource } from "../registry/schema";
import { crawlerLists, findSource, operatorName } from "../registry/sources";
import { formatDay, formatList, plural } from "../text/format";
import type { DnsEvidence, DnsName } from "./dns-evidence";
import type { ParsedRequest } from "./evidence";
import type { VerifyResult } from "./result";

/** A sentence of evidence, which may start with a value to show as code. */
export interface EvidenceLine {
  subject?: string;
  text: string;
  /** The range source that it speaks of. */
  source?: string;
}

function describeListing({ prefix, source, firstSeen, lastSeen, builtIn }: ListEvidence): EvidenceLine {
  const [first, last] = [formatDay(firstSeen), formatDay(lastSeen)];
  const kind = builtIn ? "built-in " : "";
  const dates = first === last ? `the ${kind}version of ${last}` : `${kind}versions from ${first} to ${last}`;
  const { operator, basis } = findSource(source) ?? {};
  const owner = operator ? `${operatorName(operator)}'s list ` : "";
  const doubt = basis === "unconfirmed" ? " That list is unconfirmed, so it proves nothing." : "";
  return { subject: prefix, source, text: `is on ${owner}${source}, in ${dates}.${doubt}` };
}

/** For a claim, it speaks only of the claimed operator's lists, since no others count. */
export function describeLists(
  { evidence, reason, crawler, operator }: VerifyResult,
  index: RangeIndex,
  { time, operators }: Pick<ParsedRequest, "time" | "operators">,
): EvidenceLine[] {
  if (reason === "private-address") return [{ text: "Private addresses are on no list." }];
  const lines = evidence.lists.map(describeListing);
  const counts = (source: RangeSource): boolean =>
    source.operator === null ||
    (crawler ? source.operator === operator : (operators?.includes(source.operator) ?? true));
  const whose = crawler ? ` of ${operatorName(operator ?? "")}'s` : "";
  const loaded = crawlerLists.filter((source) => counts(source) && !index.isMissing(source.id));
  const listed = loaded.filter(({ id }) => evidence.lists.some(({ source }) => source === id));
  if (listed.length === 0 && loaded.length > 0)
    lines.push({ text: `The address is on no crawler list${whose}. We hold ${loaded.length}.` });
  const add = (title: string, names: string[]): void => {
    if (names.length > 0)
      lines.push({
        text: `${title}: ${names.length > 10 ? plural(names.length, "list") : formatList(names)}.`,
      });
  };
  const consulted = listed.length > 0 ? listed : loaded;
  const dated = ({ id }: RangeSource): string | [] => {
    const date = builtInDateOf(index.histories[id]);
    return date === undefined ? [] : `${id} of ${formatDay(date)}`;
  };
  add("Built in", listed.length > 0 ? [] : loaded.flatMap(dated));
  add(
    "No version covers this date",
    consulted.filter(({ id, fixed }) => !fixed && !index.isCurrent(id, time)).map(({ id }) => id),
  );
  add(
    "Never loaded",
    index.missing.filter(counts).map(({ id }) => id),
  );
  return lines.length > 0 ? lines : [{ text: `We know of no list${whose}.` }];
}

const WITHOUT_NAMES: Record<DnsEvidence["status"], string> = {
  answered: "The address has no PTR name.",
  failed: "DNS gave no answer: the look-up failed or timed out. That counts neither for nor against.",
  unreliable:
    "The resolver denies even a root server's name, so it is offline or filtering. Its answer does not count.",
  skipped: "The look-up was skipped, because the DNS budget was spent.",
  off: "DNS checks are off.",
  "not-needed": "No look-up was needed.",
};

function describeName({ name, addresses, resolvesBack, operator, source }: DnsName): EvidenceLine {
  const mask = operator ? `fits the mask of ${source ?? operatorName(operator)}` : "fits no crawler's mask";
  if (addresses === null) return { subject: name, text: `${mask}. Its forward look-up got no answer.` };
  if (addresses.length === 0)
    return { subject: name, text: `${mask}, and has no forward record, so it proves nothing.` };
  return {
    subject: name,
    text: `${mask}, and resolves to ${addresses.join(", ")}: ${resolvesBack ? "the same address" : "not this address"}.`,
  };
}

export function describeDns({ evidence: { dns }, reason }: VerifyResult): EvidenceLine[] {
  const lines = dns.names.length > 0 ? dns.names.map(describeName) : [{ text: WITHOUT_NAMES[dns.status] }];
  if (reason === "on-crawler-list" && dns.status !== "off" && dns.status !== "not-needed") {
    lines.push({ text: "This is a second opinion: the list decides." });
  }
  return lines;
}

import { headerText } from "../logs/agents";
import { labelledValuesIn } from "../logs/json-scanner";
import { isClientWritten, meaningOf, namesServer } from "../logs/labels";
import { formatAddress } from "../net/address";
import { parseEndpoint } from "../net/pasted-address";
import { withZone, zoneIn } from "../text/dates";
import { agentHeaderIn } from "./client-written";
import type { Clue } from "./clue";
import { namesTime, namesZone, timesMeantBy } from "./find-times";
import { cluesInText } from "./text-clues";

export interface JsonRecord {
  line: number;
  json: string;
}

/** The outermost objects of a text, of which the last may be cut short. */
export function jsonRecordsIn(text: string): JsonRecord[] {
  const records: JsonRecord[] = [];
  let [depth, line, start, startLine] = [0, 1, 0, 1];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"?|[{}\n]/g)) {
    if (token === "\n") line++;
    if (token === "{" && depth++ === 0) [start, startLine] = [index, line];
    if (token === "}" && depth > 0 && --depth === 0)
      records.push({ line: startLine, json: text.slice(start, index + 1) });
  }
  return depth > 0 ? [...records, { line: startLine, json: text.slice(start) }] : records;
}

/** Headers may be a list of pairs, each a name and a value. */
const PAIR = /\[(?<=(?:\[|[\]}],)\s{0,40}\[)\s*("[\w-]+")\s*,\s*("(?:[^"\\]|\\.)*")\s*\]/g;

/** Headers may also be one text, which holds the user agent's. */
function withAgentHeader(leaf: { label: string; value: string }): (typeof leaf)[] {
  const header = /headers$/i.test(leaf.label) && agentHeaderIn(headerText(leaf.value));
  return header ? [leaf, { label: `${leaf.label}.User-Agent`, value: header[0] }] : [leaf];
}

/** The clues in one JSON object. Each value counts as a line of its own. */
export function cluesInJson(json: string, now: number): Clue[] {
  const leaves = labelledValuesIn(json.replace(PAIR, '{"name":$1,"value":$2}'));
  const values = leaves.flatMap(withAgentHeader).map((leaf, position) => ({
    ...leaf,
    ...meaningOf(leaf.label),
    line: position + 1,
  }));
  const best = <Value extends { rank?: number }>(some: Value[]): Value[] => {
    const lowest = some.reduce((rank, one) => Math.min(rank, one.rank ?? rank), Number.POSITIVE_INFINITY);
    return some.filter(({ rank = Number.POSITIVE_INFINITY }) => rank === lowest);
  };
  const addresses = values.flatMap((leaf) => {
    const address = leaf.field === "ip" || !leaf.field ? parseEndpoint(leaf.value) : undefined;
    return address === undefined ? [] : { ...leaf, value: formatAddress(address) };
  });
  const senders = best(addresses.filter(({ label }) => !namesServer(label) && !isClientWritten(label)));
  const clues = (role: Clue["role"], some: typeof values): Clue[] =>
    some.map(({ value, label, line }) => ({ role, value, label, line }));
  const headers = values.filter(({ field }) => field === "forwarded");
  const zone = zoneIn(values.find(({ label }) => namesZone(label))?.value ?? "");
  const messages = senders.some(({ field }) => field) ? [] : values.filter(({ field }) => field === "line");
  return [
    ...clues("sender", senders),
    // Beside the connection's own address, a "client" address is what that peer passed on.
    ...clues(
      "forwarded",
      addresses.filter(
        (one) => one.field && ![...senders, ...headers].some(({ value }) => value === one.value),
      ),
    ),
    ...clues("forwarded", headers),
    ...clues(
      "server",
      addresses.filter(({ label }) => namesServer(label)),
    ),
    ...clues("userAgent", best(values.filter(({ field }) => field === "userAgent"))),
    ...clues(
      "time",
      best(
        values.filter(
          ({ label, value }) =>
            namesTime(label) && !isClientWritten(label) && timesMeantBy(value, now).length > 0,
        ),
      ).map((time) => ({ ...time, value: withZone(time.value, zone) })),
    ),
    ...messages.flatMap(({ value, line }) => cluesInText(value, now).map((clue) => ({ ...clue, line }))),
  ];
}

import { meaningOf, namesServer } from "../logs/labels";
import { formatAddress, parseAddress } from "../net/address";
import { type Clue, labelsBefore, type Stretch, stretchOf } from "./clue";

export interface FoundAddress extends Stretch, Pick<Clue, "role" | "value" | "label"> {
  port: string | undefined;
}

/** An address and its port. After a word and a slash it is a version, as in Chrome/139.0.0.0. */
const ENDPOINT =
  /(?<![\w.]|\w[/-])(?:(?<ipv4>\d{1,3}(?:\.\d{1,3}){3})|(?<ipv6>[\da-f]{0,4}(?::[\da-f]{0,5}){2,}(?:(?:\.\d{1,3}){3})?)(?:%\w+)?\]?)(?:[:#](?<port>\d{1,5})|\.(?<packetPort>\d{1,5})(?= >|:)|\/(?<length>\d{1,5}))?(?![\w]|[.-]\w)/gi;
const RANGE = /(?:\d{1,3}\.){3}\d{1,3} ?[-–] ?(?:\d{1,3}\.){3}\d{1,3}/g;
const NOT_A_SENDER = /^(?:v|rv|ver|version|build|release|kernel|(?:net)?mask|user(?:name)?)$/i;
const GENERIC = /^(?:ip(?:v[46])?|addr(?:ess)?|ip address)$/i;
const SITE = /^(?:host(?:name)?|(?:web)?site|domain|authority|via|daddr|trying)$/i;
/** What stands before an address of the site's own machines. */
const BEFORE_SERVER = [
  // The far end of a program's own connection, or where it listens.
  /\b(?:(?:connect(?:ed|ing|ion)?|bind)(?:\(\))? to(?: address)?|listen(?:ing)? on) (?:\S+ \(?|\[)?$/i,
  // A monitor's alert names its machine, and then gives the address.
  /\bhost: +\S+\s+address: +$|\bon [a-z][\w-]*[\d.][\w.-]* \($/i,
];
/** A machine, and which of its logs an alert came from. */
const LOG_SOURCE = /^->(?:\/|[a-z]:\\|[a-z]+(?:\s|$))/i;
/** A firewall may name an interface between the label and the address. */
const INTERFACE = /(?<=\b(?:src|dst) )[\w-]+:$/i;
/** Apache appends the port to an IPv6 address with no brackets, or in older versions has none. */
const BEFORE_BARE_PORT = /\[(?:client|remote) $/;
/** Uvicorn does so too, and behind a proxy its port is 0. */
const AFTER_BARE_PORT = /^ - "[A-Z]+ /;
/** The fields that a server appends to the combined format. An address there is a header's, and not the peer. */
const APPENDED_FIELDS = /(" \d{3} \S+\s"[^"]*"\s"[^"]*")[^\n[]*(?:"|$)/gm;
/** What follows a flow's two addresses: its ports, and with spaces its protocol. */
const LISTED_PORTS = /^,(\d+),\d+\b(?!\.)|^ (?=(?:\d+ )?(?:80|443) )(\d+) \d+ (?:6|17) /;
/** What stands between a packet's source and its destination. */
const TOWARDS = /^(?:(?: port \d+)? (?:-+>|=>|>|→|to) |->| \d{1,5} | DST=)\[?$/;
/** What may stand between a forwarding header's name and its first address, and between two of its addresses. */
const BEFORE_FIRST_HOP = /(?:(?<=[:=] ?"?)(?:[^\s,:=]+, ?){0,3}(?:for=)?["[]*)?$/i;
const BETWEEN_HOPS = /^"?(?:[,;] ?[^\s,;]{1,40}){0,4}?[,;] ?(?:for=)?["[]*$/i;
const WEB_PORT = /^(?:80|443)$/;
/** A request's header lines, all of which its sender wrote. */
const HEADER_BLOCK =
  /(?<![:"=] ?)\b[A-Z]{3,7} \S+ HTTP\/[\d.]+\s(?=(?:.+\n){0,40}?.{0,2000}?\bhost: )(?:.+\n?)+/gi;

export function namesSite(label: string): boolean {
  return SITE.test(label);
}

/** An address as it stands at `start`, and before that without its last group if that may be a port. */
export function spellingsOf(written: string, text: string, start: number): string[] {
  const end = start + written.length;
  const mayEndInPort =
    (/:[1-9]\d{3}$/.test(written) && BEFORE_BARE_PORT.test(text.slice(Math.max(0, start - 8), start))) ||
    (/:.*:\d+$/.test(written) && AFTER_BARE_PORT.test(text.slice(end, end + 16)));
  return mayEndInPort ? [written.replace(/:\d+$/, ""), written] : [written];
}

function endpointsIn(text: string): Omit<FoundAddress, "role">[] {
  const ranges = [...text.matchAll(RANGE)].map(stretchOf);
  return [...text.matchAll(ENDPOINT)].flatMap((match) => {
    const { ipv4, ipv6 = "", port, packetPort, length = "" } = match.groups ?? {};
    const written = ipv4 ?? ipv6.replace(/:\d{5}:?$|(?<!:):$/, "");
    const isNetwork = length !== "" && Number(length) < (ipv4 ? 32 : 128);
    const isInRange = ranges.some(({ start, end }) => start <= match.index && match.index < end);
    if (isNetwork || isInRange || !/[1-9]/.test(ipv4 ?? ipv6)) return [];
    return (written === ipv6 ? spellingsOf(written, text, match.index) : [written]).flatMap((spelling) => {
      const address = parseAddress(spelling);
      if (address === undefined) return [];
      return { ...stretchOf(match), value: formatAddress(address), port: port ?? packetPort };
    });
  });
}

function roleByLabel(text: string, { start, end }: Stretch): Pick<Clue, "role" | "label"> {
  const before = text.slice(Math.max(0, start - 80), start);
  const header = labelsBefore(before, before.search(BEFORE_FIRST_HOP)).findLast(
    (label) => meaningOf(label)?.field === "forwarded",
  );
  if (header) return { role: "forwarded", label: header };
  const labels = labelsBefore(text, start - (INTERFACE.exec(before)?.[0].length ?? 0));
  const last = labels.at(-1) ?? "";
  const generic = labels.findIndex((label) => GENERIC.test(label));
  const owner = generic > 0 ? (labels[generic - 1]?.split(" ")[0] ?? "") : last;
  const label = labels.find((one) => meaningOf(one)?.field === "ip");
  if (label && !GENERIC.test(label)) return { role: "sender", label };
  if (NOT_A_SENDER.test(last)) return { role: "written" };
  // A host's name, such as server1.example.com in a syslog line, is no label.
  const isServer =
    (namesServer(owner) && !/\d|\.\w+\./.test(owner)) ||
    namesSite(owner) ||
    BEFORE_SERVER.some((words) => words.test(before)) ||
    LOG_SOURCE.test(text.slice(end, end + 40));
  return isServer ? { role: "server" } : { role: "sender", label };
}

/** Only a header's first hop stands beside its name. */
function markLaterHops(text: string, found: FoundAddress[]): void {
  for (const [position, hop] of found.entries()) {
    const next = found[position + 1];
    if (next && hop.role === "forwarded" && BETWEEN_HOPS.test(text.slice(hop.end, next.start)))
      Object.assign(next, { role: hop.role, label: hop.label });
  }
}

/** Of a packet's two ends, the server is the destination, unless the packet is the web server's reply. */
function markPacketEnds(text: string, found: FoundAddress[]): void {
  for (const [position, source] of found.entries()) {
    const destination = found[position + 1];
    if (!destination || source.role !== "sender") continue;
    const between = text.slice(source.end, destination.start);
    const after = text.slice(destination.end, destination.end + 200);
    const ports = between === after[0] ? LISTED_PORTS.exec(after) : null;
    const listedPort = ports?.[1] ?? ports?.[2];
    const isCountedList = /^ \d+ $/.test(between) && !/^ (?:80|443)\b/.test(after);
    if (!listedPort && (!TOWARDS.test(between) || isCountedList)) continue;
    const isReply = WEB_PORT.test(source.port ?? listedPort ?? /\bSPT=(\d+)/.exec(after)?.[1] ?? "");
    [source.role, destination.role] = isReply ? ["server", "sender"] : ["sender", "server"];
  }
}

/** The addresses in a text, each with the part that its surroundings give it. */
export function findAddresses(text: string, unblanked: string = text): FoundAddress[] {
  const headers = [...unblanked.matchAll(HEADER_BLOCK)].map(stretchOf);
  const appended = [...unblanked.matchAll(APPENDED_FIELDS)].map((match) => ({
    ...stretchOf(match),
    start: match.index + (match[1]?.length ?? 0),
  }));
  const found = endpointsIn(text).map((endpoint): FoundAddress => {
    const { role, label } = roleByLabel(text, endpoint);
    const holdsIt = ({ start, end }: Stretch): boolean => start <= endpoint.start && endpoint.start < end;
    if (role === "sender" && !label && appended.some(holdsIt)) return { ...endpoint, role: "forwarded" };
    if (role !== "sender" || !headers.some(holdsIt)) return { ...endpoint, role, label };
    return { ...endpoint, role: label ? "forwarded" : "written", label };
  });
  markLaterHops(text, found);
  markPacketEnds(text, found);
  return found;
}

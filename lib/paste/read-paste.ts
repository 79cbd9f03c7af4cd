import { type LoggedLine, readLogText } from "../logs/read-text";
import { formatAddress } from "../net/address";
import { parseEndpoint } from "../net/pasted-address";
import type { Clue } from "./clue";
import { findAddresses, spellingsOf } from "./find-addresses";
import { ZONE_FIELD } from "./find-times";
import { cluesInJson, type JsonRecord, jsonRecordsIn } from "./json-clues";
import { type Sender, sendersAmong } from "./senders";
import { cluesInText } from "./text-clues";
import { tidyPaste, undoTypesetting } from "./tidy-paste";

export interface Paste {
  senders: Sender[];
  /** All that was found, which shows why there may be no sender. */
  clues: Clue[];
}

/** A one-line field turns the line ends of a paste into spaces. */
const JOINED_LOG_LINES = / (?=\S+ \S+ \S+ \[\d\d\/\w{3}\/\d{4}:)(?<=" )/g;
/** The combined format's referrer and user agent, from a client that sent no user agent. */
const NO_AGENT = /" "-?"(?: |$)/;

/** An alert's word for a user agent that it does not know. */
const UNKNOWN_AGENT =
  /^[(<[]?(?:n\/?a|none|null|nil|unknown|undefined|not (?:available|set|provided)|\?+|--+)[)>\]]?$/i;

function isKnown({ role, value }: Clue): boolean {
  return role !== "userAgent" || !UNKNOWN_AGENT.test(value);
}

export function cluesInLogLine({ line, text, request }: LoggedLine, now: number): Clue[] | undefined {
  if (!request || parseEndpoint(request.ip) === undefined) return undefined;
  const { ip, userAgent, forwarded } = request;
  const addresses = spellingsOf(ip, text, text.indexOf(ip)).flatMap((one) => parseEndpoint(one) ?? []);
  // A layout has no field for a zone.
  const zoned = ZONE_FIELD.test(text) ? readAlert(text, now).senders[0]?.time : undefined;
  const at = zoned?.value.includes(":") ? zoned.value : request.at;
  const clue = (role: Clue["role"], value: string): Clue => ({ role, value, line });
  return [
    ...addresses.map((address) => clue("sender", formatAddress(address))),
    ...(userAgent || NO_AGENT.test(text) ? [clue("userAgent", userAgent)] : []),
    ...(at ? [clue("time", at)] : []),
    ...(forwarded ? [clue("forwarded", forwarded)] : []),
  ];
}

/** JSON that follows an address is part of what that client sent, such as a request's body. */
export function jsonOf(text: string): JsonRecord[] {
  const start = text.search(/\{\s*"/);
  if (start < 0 || findAddresses(text.slice(0, start)).length > 0) return [];
  return jsonRecordsIn(text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start));
}

function pasteOf(records: Clue[][]): Paste {
  return { senders: records.flatMap(sendersAmong), clues: records.flat() };
}

/** Reads a text that is no access log: JSON records, or else free text. */
export function readAlert(text: string, now: number): Paste {
  const records = jsonOf(text).map(({ json, line }) => {
    const { senders, clues } = pasteOf([cluesInJson(json, now).filter(isKnown)]);
    return { clues, senders: senders.map((sender) => ({ ...sender, address: { ...sender.address, line } })) };
  });
  const clues = records.flatMap((record) => record.clues);
  if (clues.some(({ role }) => role !== "time" && role !== "userAgent"))
    return { senders: records.flatMap(({ senders }) => senders), clues };
  return pasteOf([cluesInText(tidyPaste(text), now).filter(isKnown)]);
}

/** Finds who sent what, and when, in log lines or in any other text. */
export function readPaste(text: string, now: number): Paste {
  const alert = readAlert(text, now);
  const logged = readLogText(undoTypesetting(text).replace(JOINED_LOG_LINES, "\n")).map((line) =>
    cluesInLogLine(line, now),
  );
  // A whole log shows that a proxy sets its forwarding header. A paste does not, so that is asked.
  const isOnlyForwarded = alert.senders.length === 0 && alert.clues.some(({ role }) => role === "forwarded");
  const isLog = logged.length > 0 && logged.every((clues) => clues !== undefined);
  if (!isLog || isOnlyForwarded) return alert;
  const log = pasteOf(logged);
  // Where a label names one sender and the layout another, both are offered.
  const labelled = alert.senders.filter(({ address }) => address.label);
  const isLogged = ({ address }: Sender): boolean =>
    log.senders.some((one) => one.address.value === address.value);
  return alert.senders.some(isLogged) ? log : { ...log, senders: [...labelled, ...log.senders] };
}

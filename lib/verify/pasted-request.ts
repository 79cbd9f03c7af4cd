import { formatAddress } from "../net/address";
import { readPastedAddress } from "../net/pasted-address";
import { formatCount, formatShortIso } from "../text/format";
import { unwrap } from "../text/unwrap";
import type { ParsedRequest } from "./judge";
import { FIELD_LIMITS, parseRequest, type RequestProblem } from "./request";

export const PASTED_FIELDS = ["ip", "userAgent", "at", "forwarded"] as const;
export type PastedField = (typeof PASTED_FIELDS)[number];

export interface PastedFields {
  ip: string;
  userAgent: string;
  at: string;
  /** The fields that came out of one text. They must not outlast its address in the form. */
  pasted?: readonly PastedField[] | undefined;
  /** The addresses that the sender forwarded, without which a proxy would be taken for a fake. */
  forwarded?: string | undefined;
}

/** A value that was found in a pasted text. */
export interface TakenValue {
  field: PastedField;
  value: string;
  /** What the text calls it. */
  label: string | undefined;
  isYearAssumed?: boolean;
}

/** One way to read what was pasted. Its fields are tidied, and hold nothing else of the text. */
export interface Reading {
  fields: PastedFields;
  taken: TakenValue[];
}

export type Doubt =
  | { code: "several-addresses" | "several-requests" | "only-forwarded" | "cut-short" | "date-order" }
  | { code: "named-apart"; crawler: string };

export interface PastedChoice {
  ok: false;
  doubt: Doubt;
  choices: Reading[];
  /** How many more readings there are than are offered. */
  omitted: number;
}

export type PastedRequest = ({ ok: true; request: ParsedRequest } & Reading) | RequestProblem | PastedChoice;

export const PASTE_LIMIT = 32_768;
const MOST_CHOICES = 12;

function parseReading(
  { fields, taken }: Reading,
  now: number,
  operators: readonly string[] | undefined,
): Exclude<PastedRequest, PastedChoice> {
  const parsed = parseRequest(fields, now, operators);
  if (!parsed.ok) return parsed;
  const { address, time, forwarded } = parsed.value;
  const at = fields.at && formatShortIso(time);
  return {
    ok: true,
    request: parsed.value,
    taken,
    fields: { ...fields, ip: formatAddress(address), at, forwarded },
  };
}

/** Reads the verifier's fields, in which a log line, an alert or any other text may stand for all of them. */
export async function readPastedRequest(
  pasted: PastedFields,
  now: number,
  operators?: readonly string[],
): Promise<PastedRequest> {
  for (const field of ["ip", "userAgent"] as const) {
    if (pasted[field].length > PASTE_LIMIT) {
      const error = `That is over ${formatCount(PASTE_LIMIT)} characters long. Paste one alert or log line, or use the bulk check.`;
      return { ok: false, field, error };
    }
  }
  const agent = unwrap(unwrap(pasted.userAgent).replace(/^user[- _]?agent"?\s*[:=]/i, ""));
  const typed = {
    ...pasted,
    ip: pasted.ip.trim(),
    userAgent: agent.replace(/\s+/g, " "),
    at: pasted.at.trim(),
  };
  const text = typed.ip || pasted.userAgent.trim();
  const isAddress = typed.ip.length <= FIELD_LIMITS.ip && readPastedAddress(typed.ip).ok;
  if (isAddress || text === "") {
    const taken = (typed.pasted ?? [])
      .map((field) => ({ field, value: typed[field] ?? "", label: undefined }))
      .filter(({ field, value }) => value || field === "userAgent");
    return parseReading({ fields: typed, taken }, now, operators);
  }

  // The readers take longer to load than an address takes to judge.
  const { readingsIn } = await import("../paste/readings");
  const read = readingsIn(text, typed.ip ? typed : { ...typed, userAgent: "" }, now, operators);
  if ("error" in read) {
    return typed.ip
      ? { ok: false, field: "ip", error: read.error }
      : parseReading({ fields: typed, taken: [] }, now, operators);
  }
  const { doubt, readings } = read;
  if (!doubt) return parseReading(readings[0] as Reading, now, operators);
  return {
    ok: false,
    doubt,
    choices: readings.slice(0, MOST_CHOICES),
    omitted: Math.max(0, readings.length - MOST_CHOICES),
  };
}

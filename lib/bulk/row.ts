import { formatAddress } from "../net/address";
import { readPastedAddress } from "../net/pasted-address";
import { mayHaveLostClaim } from "../paste/cut-agent";
import { crawlerNamedApart } from "../paste/named-crawler";
import { formatCount } from "../text/format";
import { tidyForwarded } from "../verify/forwarded";
import { FIELD_LIMITS } from "../verify/request";
import { isLocation, tidy } from "./cells";
import type { RowDate } from "./dates";

/** One request of a list, or the reason why its line could not be read. */
export interface BulkRow {
  line: number;
  ip: string;
  userAgent: string;
  /** In ISO form; empty for now. */
  at: string;
  /** With `at` empty, the two dates that the row may mean. */
  possibleDates?: string[];
  /** The id of a crawler that the row names, but not as its user agent. */
  namedApart?: string;
  /** The addresses in its X-Forwarded-For. */
  forwarded?: string;
  error?: string;
}

/** A row's fields as they were written. */
export interface RawRow {
  line: number;
  /** The text that they were taken from, if it may hold a user agent that was missed. */
  text?: string | undefined;
  ip: string;
  userAgent?: string | undefined;
  at?: string | undefined;
  clock?: string | undefined;
  /** The zone of its time, if that is given apart. */
  zone?: string | undefined;
  forwarded?: string | undefined;
  error?: string;
}

/** What a reader made of a text. The rows are lazy, so that a list over the limit is refused early. */
export interface Reading {
  layout: string;
  /** Lines above the data that were passed over. */
  titles: number;
  rows: Iterable<RawRow>;
}

export function toRow(raw: RawRow, date: RowDate, operators: readonly string[] | undefined): BulkRow {
  const agent = tidy(raw.userAgent ?? "").replace(/\s+/g, " ");
  const userAgent = agent === "-" || (!agent.includes(" ") && isLocation(agent)) ? "" : agent;
  const row = { line: raw.line, ip: tidy(raw.ip.slice(0, FIELD_LIMITS.ip)), userAgent, at: "" };
  if (raw.error) return { ...row, error: raw.error };
  if (userAgent.length > FIELD_LIMITS.userAgent) {
    const error = `The user agent is over ${formatCount(FIELD_LIMITS.userAgent)} characters long.`;
    return { ...row, userAgent: "", error };
  }
  if (row.ip === "") return { ...row, error: "The row has no address." };
  const address = readPastedAddress(row.ip);
  if (!address.ok) return { ...row, error: address.error };
  row.ip = formatAddress(address.value);
  const namedApart = raw.text && crawlerNamedApart(raw.text, userAgent, operators)?.id;
  if (!namedApart && mayHaveLostClaim(raw.text ?? "", userAgent)) {
    const error =
      "The user agent is cut short, so it may have lost a crawler's name. Give all of it, on one line.";
    return { ...row, error };
  }
  const forwarded = tidyForwarded(raw.forwarded);
  return { ...row, ...date, ...(namedApart && { namedApart }), ...(forwarded && { forwarded }) };
}

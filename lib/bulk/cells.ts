import {
  looksLikeAgent,
  looksLikeClock,
  looksLikeHostName,
  looksLikeLocation,
  looksLikeProduct,
  looksLikeRequest,
} from "../logs/looks";
import { parseEndpoint } from "../net/pasted-address";
import { failure, type Outcome, success } from "../outcome";
import { DAY, type DateOrder, readDate, withZone } from "../text/dates";
import { formatShortIso } from "../text/format";
import { unwrap } from "../text/unwrap";
import { FIELD_LIMITS } from "../verify/request";

/** A cell without quotes, invisible characters, or the `="…"` that keeps Excel from converting it. */
export function tidy(cell: string): string {
  return unwrap(cell.replace(/\p{Cf}|^="/gu, ""));
}

export function isAddress(cell: string): boolean {
  return cell.length <= FIELD_LIMITS.ip && parseEndpoint(tidy(cell)) !== undefined;
}

/** A URL, a path or a host name. It may hold a crawler's name, but is no claim to be one. */
export function isLocation(cell: string): boolean {
  const text = tidy(cell);
  const [host = ""] = text.split(/\/(?!\d+\.\d)/, 1);
  return looksLikeLocation(text) || looksLikeRequest(text) || looksLikeHostName(host);
}

/** 2 for a product and version, 1 for what may be a bot's bare name, else 0. */
export function agentLikeness(cell: string): number {
  const text = tidy(cell).slice(0, 200);
  if (isLocation(text)) return 0;
  if (looksLikeProduct(text)) return 2;
  return Number(looksLikeAgent(text) || /bot\b|spider|crawler/i.test(text));
}

/** A written date. A bare number may as well be a size or an id. */
export function isDate(cell: string): boolean {
  return cell.length <= FIELD_LIMITS.at && !isNumber(cell) && readDate(cell, "day-first").ok;
}

export function isNumber(cell: string): boolean {
  return /^\d+([.,]\d+)?$/.test(cell.trim());
}

export function isClock(cell: string): boolean {
  return looksLikeClock(tidy(cell));
}

/** The serial number of 1 January 1970 in Excel and Google Sheets. */
const SERIAL_EPOCH = 25_569;

/** A date cell, with its row's time cell if there is one, in ISO form. Empty if the cell is. */
export function readDateCell(cell: string, clock = "", order?: DateOrder, zone?: string): Outcome<string> {
  let text = tidy(cell);
  if (text === "" || text === "-") return success("");
  if (text.length > FIELD_LIMITS.at) return failure("The date is too long to be one.");
  if (/^[3-6]\d{4}([.,]\d+)?$/.test(text)) {
    const seconds = Math.round(((Number(text.replace(",", ".")) - SERIAL_EPOCH) * DAY) / 1000);
    text = formatShortIso(seconds * 1000).replace("Z", "");
  }
  const timed =
    isClock(clock) && !text.includes(":")
      ? readDate(withZone(`${text} ${tidy(clock)}`, zone), order)
      : undefined;
  const date = timed?.ok ? timed : readDate(withZone(text, zone), order);
  return date.ok ? success(formatShortIso(date.value)) : date;
}

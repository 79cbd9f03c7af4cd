import { findClaim } from "../registry/crawlers";
import { formatShortIso } from "../text/format";
import { Agents, headerText } from "./agents";
import { blockOf, lineEndAfter } from "./byte-search";
import { type Sample, sampleOf } from "./column";
import { NO_CUSTOM_FORMAT } from "./custom-format";
import { INFERRED } from "./fields";
import { HitFields } from "./hit-fields";
import { meaningOf } from "./labels";
import { FIELD, type Layout } from "./layout";
import { SAMPLE_BYTES } from "./line-blocks";
import { LineReader } from "./line-reader";
import { NO_TIME } from "./log-time";
import { isPresent, lastAddressIn, looksLikeProduct, looksLikeRequest } from "./looks";

export interface LoggedRequest {
  ip: string;
  userAgent: string;
  at: string;
  forwarded: string | undefined;
}

export interface LoggedLine {
  /** Counted from 1. */
  line: number;
  text: string;
  /** Undefined if the line is no hit in any layout. */
  request: LoggedRequest | undefined;
}

const fields = new HitFields();

function requestIn(line: Layout): LoggedRequest {
  const [peer = "", forwarded = ""] = fields.findSender(line) ? fields.text().split("\n") : [];
  const hops = headerText(peer).split(",");
  const seconds = fields.timeOf(line);
  const agent = line.text(FIELD.userAgent) ?? "";
  return {
    ip: (hops.pop() as string).trim(),
    userAgent: isPresent(agent) ? headerText(agent) : "",
    at: seconds === NO_TIME ? (line.text(FIELD.time) ?? "") : formatShortIso(1000 * seconds),
    forwarded: hops.join(",") || headerText(forwarded) || undefined,
  };
}

/** An error's line also has an address, a time and perhaps a crawler's name, so a layout can be inferred from it. */
function isPlainlyHit(line: Layout, { userAgent, at }: LoggedRequest): boolean {
  if (line.hasJson && !userAgent && !at) return false;
  const { format, fields: columns } = line.plan.view;
  return (
    format !== INFERRED ||
    line.find(FIELD.status) ||
    line.find(FIELD.method) ||
    looksLikeRequest(line.text(FIELD.path) ?? "") ||
    meaningOf(columns.userAgent ?? "")?.field === "userAgent" ||
    looksLikeProduct(userAgent)
  );
}

/** Reads pasted lines of a log, each with the others as its sample. Blank lines, comments and headers are left out. */
export function readLogText(text: string): LoggedLine[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/^[\ufeff ]+/, "").trimEnd());
  const block = blockOf(lines.join("\n"));
  let request: LoggedRequest | undefined;
  const take = (line: Layout): "ip" | undefined => {
    const taken = requestIn(line);
    if (!isPlainlyHit(line, taken)) return undefined;
    const isAddress = lastAddressIn(taken.ip) !== undefined;
    // If no layout finds an address, the first one's value tells the user what is wrong.
    if (isAddress || !request) request = taken;
    return isAddress ? undefined : "ip";
  };
  const reader = new LineReader(NO_CUSTOM_FORMAT, new Agents(findClaim), { claim: take, visit: take });
  let next = 0;
  return lines.flatMap((line, position) => {
    const start = next;
    next = lineEndAfter(block.view, start) + 1;
    request = undefined;
    const end = lineEndAfter(block.view, Math.min(start + SAMPLE_BYTES, block.end - 1)) + 1;
    const sample = (): Sample => sampleOf({ ...block, end }, start, start < SAMPLE_BYTES ? 0 : start);
    if (line === "" || typeof reader.read({ block, start, text: line, weight: 1, sample }) === "string")
      return [];
    return { line: position + 1, text: line, request };
  });
}

import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { RangeIndex } from "@/lib/ranges/range-index";
import { DAY } from "@/lib/text/dates";
import { WORK } from "./data";
import { type Flood, type Hit, hitSource } from "./log-hits";

interface Moment {
  epoch: number;
  iso: string;
  common: string;
}

function momentAt(epoch: number): Moment {
  const date = new Date(epoch);
  const [, day, month, year, clock] = date.toUTCString().split(" ");
  return {
    epoch,
    iso: `${date.toISOString().slice(0, 19)}+00:00`,
    common: `${day}/${month}/${year}:${clock} +0000`,
  };
}

const seconds = ({ milliseconds }: Hit): string => (milliseconds / 1000).toFixed(3);
const requestId = (): string => crypto.randomUUID().replaceAll("-", "");

/** No format that the audit knows describes `pipes` or `dashes`, so it has to infer them. */
const LAYOUTS = {
  combined: (hit: Hit, { common }: Moment): string =>
    `${hit.ip} - - [${common}] "${hit.method} ${hit.url} HTTP/1.1" ${hit.status} ${hit.size} "${hit.referrer}" "${hit.agent}"`,
  json: (hit: Hit, { iso }: Moment): string =>
    JSON.stringify({
      time_iso8601: iso,
      remote_addr: hit.ip,
      remote_user: "",
      host: "example.com",
      request_method: hit.method,
      request_uri: hit.url,
      server_protocol: "HTTP/1.1",
      status: hit.status,
      body_bytes_sent: hit.size,
      request_time: seconds(hit),
      http_referer: hit.referrer === "-" ? "" : hit.referrer,
      http_user_agent: hit.agent === "-" ? "" : hit.agent,
    }),
  pipes: (hit: Hit, { epoch }: Moment): string =>
    `${hit.milliseconds < 50 ? "HIT" : "MISS"}|${hit.status}|${epoch}|${hit.size}|676875|${hit.ip}|${hit.referrer}|https://example.com${hit.url}|NY|${hit.agent}|${requestId()}|US`,
  dashes: (hit: Hit, { iso }: Moment): string =>
    `[${iso}] - example.com - ${hit.ip} - ${hit.status} - - - ${hit.method} - ${hit.url} - ${hit.size} - ${seconds(hit)} - "${hit.referrer}" - "${hit.agent}"`,
};

export type Layout = keyof typeof LAYOUTS;

export interface LogRecipe {
  name: string;
  size: { bytes: number } | { lines: number };
  layout?: Layout;
  flood?: Flood;
}

const START = Date.parse("2026-08-01");
const LINES_A_WRITE = 200;

/** Writes a month's log, unless it is there already. Every layout holds the same run of hits. */
export function generateLog(
  { name, size, layout = "combined", flood }: LogRecipe,
  index: RangeIndex,
): string {
  const path = join(WORK, "logs", name);
  if (existsSync(path)) return path;
  mkdirSync(join(WORK, "logs"), { recursive: true });
  const file = openSync(`${path}.part`, "w");
  const hitAt = hitSource(index, flood);
  let [bytes, lines] = [0, 0];
  const shareWritten = (): number => ("bytes" in size ? bytes / size.bytes : lines / size.lines);
  for (let time = START; shareWritten() < 1; ) {
    const step = (START + 30 * DAY * shareWritten() - time) / LINES_A_WRITE;
    let text = "";
    for (let count = 0; count < LINES_A_WRITE; count++) {
      time += step;
      text += `${LAYOUTS[layout](hitAt(lines++), momentAt(Math.floor(time)))}\n`;
    }
    bytes += writeSync(file, text);
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

// The audit's rival. It runs as a process of its own: node duckdb-audit.mjs LAYOUT FILE NAMES.
import { DuckDBInstance } from "@duckdb/node-api";
import type { Layout } from "./log-generator";

/** The columns are declared, so that nothing is sniffed, and only the status is parsed in every line. */
function csv(options: string, names: string): string {
  const columns = names
    .split(" ")
    .map((name) => `'${name}': '${name === "status" ? "SMALLINT" : "VARCHAR"}'`);
  return `read_csv($file, auto_detect = false, header = false, ${options}, columns = {${columns.join(", ")}})`;
}

/** Each gives a line's agent, ip, day, status and url. */
const SOURCES: Record<Layout, string> = {
  combined: `SELECT agent, ip, time[2:12] AS day, status, split_part(request, ' ', 2) AS url
    FROM ${csv(`delim = ' ', quote = '"'`, "ip ident user time zone request status size referrer agent")}`,
  json: `SELECT http_user_agent AS agent, remote_addr AS ip, time_iso8601[1:10] AS day, status, request_uri AS url
    FROM read_json($file, format = 'newline_delimited', columns = {http_user_agent: 'VARCHAR',
      remote_addr: 'VARCHAR', time_iso8601: 'VARCHAR', status: 'SMALLINT', request_uri: 'VARCHAR'})`,
  pipes: `SELECT agent, ip, epoch_ms(time::BIGINT)::DATE AS day, status, link[20:] AS url
    FROM ${csv("delim = '|', quote = ''", "cache status time size zone ip referrer link edge agent id country")}`,
  dashes: `SELECT agent, ip, time[2:11] AS day, status, url
    FROM ${csv(`delim = ' ', quote = '"'`, "time a host b ip c status d cache e method f url g size h duration i referrer j agent")}`,
};

const top = (key: string): string =>
  `SELECT ${key} AS key, count(*) AS hits FROM hits GROUP BY ALL ORDER BY hits DESC LIMIT 100`;

const TABLES: Record<string, string> = {
  total: "SELECT count(*) AS hits FROM hits",
  // Extracting costs more than matching, so it is done once for each distinct user agent.
  crawlers: `SELECT lower(regexp_extract(agent, getvariable('names'), 0, 'i')) AS key, sum(hits) AS hits
    FROM (SELECT agent, count(*) AS hits FROM hits GROUP BY ALL) GROUP BY ALL ORDER BY hits DESC`,
  days: top("day"),
  statuses: top("status"),
  addresses: top("ip"),
  urls: top("url"),
  sections: top("split_part(url, '/', 2)"),
};

const [layout, file, names] = process.argv.slice(2) as [Layout, string, string];
const instance = await DuckDBInstance.create(":memory:", { preserve_insertion_order: "false" });
const connection = await instance.connect();
await connection.run("SET VARIABLE names = $names", { names });
await connection.run(
  `CREATE TABLE hits AS FROM (${SOURCES[layout]}) WHERE regexp_matches(agent, getvariable('names'), 'i')`,
  { file },
);
const tables: Record<string, unknown> = {};
for (const [name, query] of Object.entries(TABLES)) {
  tables[name] = (await connection.runAndReadAll(query)).getRowObjectsJson();
}
console.log(JSON.stringify(tables));

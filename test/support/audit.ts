import { Analysis } from "@/lib/audit/analysis";
import { auditFiles } from "@/lib/audit/audit-files";
import { AuditThread } from "@/lib/audit/audit-thread";
import { planParts } from "@/lib/audit/plan-parts";
import { operatorsSought } from "@/lib/audit/scope";
import { hasColumns, readCustomFormat } from "@/lib/logs/custom-format";
import { portableCodecs } from "@/lib/logs/packing/portable-codecs";
import { readProxies } from "@/lib/net/proxies";
import { orFail } from "@/lib/outcome";
import { readOperators, readProtected } from "@/lib/registry/scope";
import { GOOGLEBOT } from "./agents";
import { NOW, sampleIndex } from "./lists";

const index = sampleIndex();

export const hit = (
  ip = "66.249.66.1",
  {
    agent = GOOGLEBOT,
    status = 200,
    path = "/a",
    referrer = "-",
    rest = "",
    time = "06/Sep/2026:12:00:00",
  } = {},
) => `${ip} - - [${time} +0000] "GET ${path} HTTP/1.1" ${status} 5 "${referrer}" "${agent}"${rest}\n`;

/** Audits a log, or several by name, in process. It gives the report, or `{error}`. */
export async function audit(
  log: string | Uint8Array | Record<string, string | Uint8Array>,
  {
    trust = "",
    format = "",
    chunk = 65_536,
    threads = 1,
    operator = undefined,
    protect = undefined,
    isFound = false,
  } = {},
) {
  const logs = typeof log === "string" || log instanceof Uint8Array ? { log } : log;
  const files = Object.entries(logs).map(([name, content]) => {
    const source = Buffer.from(content);
    return { name, source, size: source.length, isFound };
  });
  const platform = {
    async *read(bytes, start, end = bytes.length) {
      for (let at = start; at < end; at += chunk) yield bytes.subarray(at, Math.min(end, at + chunk));
    },
    slice: async (bytes, start, end) => bytes.subarray(start, end),
    codecs: portableCodecs,
    allocate: (size) => new Uint8Array(size),
  };
  const scope = {
    operators: orFail(readOperators(operator)),
    protect: orFail(readProtected(protect)).map(({ id }) => id),
  };
  const options = { format: orFail(readCustomFormat([format])), operators: operatorsSought(scope) };
  const [own, ...others] = Array.from({ length: threads }, () => new AuditThread(platform));
  const remotes = others.map((thread) => ({
    read: thread.read.bind(thread),
    dictionaries: async () => thread.dictionaries(),
  }));
  const smallest = Math.ceil(files[0].size / 20) || 1;
  const read = await auditFiles(
    files,
    await planParts(files, platform, threads, smallest),
    options,
    own,
    remotes,
  );
  const context = {
    index,
    proxies: orFail(readProxies(trust)),
    usesDns: true,
    hasFormat: hasColumns(options.format),
    now: NOW,
  };
  const report = new Analysis(read, { ...scope, ...context }).report();
  return report.ok ? report.value : report;
}

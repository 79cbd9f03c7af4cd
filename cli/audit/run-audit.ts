import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import prettyBytes from "pretty-bytes";
import { type Audit, auditFiles } from "@/lib/audit/audit-files";
import { AuditThread, type LogFile, type ReadOptions } from "@/lib/audit/audit-thread";
import { planParts, threadsFor } from "@/lib/audit/plan-parts";
import { showProgress } from "../progress";
import type { LogPath } from "./log-paths";
import { nodePlatform } from "./platform";

function fileAt({ path, isFromFolder }: LogPath): LogFile<string> {
  const stats = path === "-" ? undefined : statSync(path);
  const size = stats?.isFile() ? stats.size : undefined;
  return { name: stats ? path : "standard input", source: path, size, isFound: isFromFolder };
}

/** Reads logs into a hit table, on several threads if they are large. */
export async function runAudit(paths: readonly LogPath[], options: ReadOptions): Promise<Audit> {
  const files = paths.map(fileAt);
  // A pipe has no size, which leaves one thread: only this one can read standard input.
  const total = files.reduce((sum, { size }) => sum + (size ?? Number.NaN), 0);
  const threads = threadsFor(total, files.length, availableParallelism());
  const workers = Array.from(
    { length: threads - 1 },
    () => new Worker(new URL("audit-worker.js", import.meta.url)),
  );
  const others: Remote<AuditThread<string>>[] = workers.map((worker) => wrap(nodeEndpoint(worker)));
  const crash = new Promise<never>((_, reject) => {
    for (const worker of workers) worker.on("error", reject);
  });
  const own = new AuditThread(nodePlatform);
  let readByOthers = 0;
  const progress = showProgress(() => {
    void Promise.all(others.map((other) => other.progress())).then((sizes) => {
      readByOthers = sizes.reduce((sum, size) => sum + size, 0);
    });
    return `Read ${prettyBytes(own.progress() + readByOthers)}${total ? ` of ${prettyBytes(total)}` : ""}. Ctrl-C cancels.`;
  });
  try {
    const parts = await planParts(files, nodePlatform, threads);
    return await Promise.race([auditFiles(files, parts, options, own, others), crash]);
  } finally {
    progress.stop();
    for (const worker of workers) void worker.terminate();
  }
}

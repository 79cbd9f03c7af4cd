import { useRef, useState } from "react";
import { chunksOf } from "@/lib/bulk/chunks";
import type { DateAnswer, DateQuestion } from "@/lib/bulk/date-question";
import type { BulkList } from "@/lib/bulk/read-list";
import { type Answer, type CheckedRow, requestsOf, withAnswers } from "@/lib/bulk/report";
import type { BulkRow } from "@/lib/bulk/row";
import { spareUnnamedProxies } from "@/lib/bulk/unnamed-proxies";
import { messageOf, type Outcome } from "@/lib/outcome";
import { formatCount } from "@/lib/text/format";
import { callApi } from "../api/call-api";
import type { ReadJob } from "./read-worker";

export interface BulkReport {
  fileName: string | undefined;
  layout: string;
  question?: DateQuestion | undefined;
  /** Checks the same list again, with the answer to its question. */
  answerDates?: (answer: DateAnswer) => void;
  rows: CheckedRow[];
}

interface BulkState {
  progress?: { done: number; total: number };
  problem?: string;
  report?: BulkReport;
}

interface BulkCheck extends BulkState {
  check: (source: string | File, dns: boolean, dates?: DateAnswer) => Promise<void>;
  cancel: () => void;
  /** Stops the check and forgets its results. */
  clear: () => void;
}

async function ask(rows: readonly BulkRow[], dns: boolean, signal: AbortSignal): Promise<Answer[]> {
  const requests = requestsOf(rows);
  if (requests.length === 0) return [];
  return (await callApi<{ results: Answer[] }>("/verify", { requests, dns }, signal)).results;
}

/** Reads on a worker, so that the page still answers while a large file is parsed. */
function readOnWorker(job: ReadJob, signal: AbortSignal): Promise<Outcome<BulkList>> {
  const worker = new Worker(new URL("./read-worker.ts", import.meta.url));
  return new Promise<Outcome<BulkList>>((resolve, reject) => {
    worker.onmessage = ({ data }): void => resolve(data);
    worker.onerror = (): void =>
      reject(new Error("The list could not be read. Reload the page and try again."));
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/** Reads a list and checks it a chunk at a time. A check that stops early keeps the rows it has done. */
export function useBulkCheck(): BulkCheck {
  const [state, setState] = useState<BulkState>({});
  const running = useRef<AbortController>(undefined);

  async function check(source: string | File, dns: boolean, dates?: DateAnswer): Promise<void> {
    running.current?.abort();
    const run = new AbortController();
    running.current = run;
    const show = (next: BulkState): void => {
      if (running.current === run) setState(next);
    };
    const report: BulkReport = {
      fileName: typeof source === "string" ? undefined : source.name,
      layout: "",
      rows: [],
    };
    const checkedSoFar = (): BulkReport => ({ ...report, rows: spareUnnamedProxies(report.rows) });
    show({ progress: { done: 0, total: 0 } });
    try {
      const list = await readOnWorker({ source: new Blob([source]), dates }, run.signal);
      if (!list.ok) return show({ problem: list.error });
      report.layout = list.value.layout;
      report.question = list.value.question;
      report.answerDates = (answer): void => void check(source, dns, answer);
      for (const chunk of chunksOf(list.value.rows)) {
        show({ progress: { done: report.rows.length, total: list.value.rows.length } });
        report.rows.push(...withAnswers(chunk, await ask(chunk, dns, run.signal)));
      }
      show({ report: checkedSoFar() });
    } catch (error) {
      const problem = run.signal.aborted ? "The check was cancelled." : messageOf(error);
      if (report.rows.length === 0) return show({ problem });
      show({
        problem: `${problem} Only the first ${formatCount(report.rows.length)} rows were checked.`,
        report: checkedSoFar(),
      });
    }
  }

  function clear(): void {
    running.current?.abort();
    running.current = undefined;
    setState({});
  }

  return { ...state, check, clear, cancel: () => running.current?.abort() };
}

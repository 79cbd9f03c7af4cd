import { useEffect, useRef, useState } from "react";
import type { LogFile } from "@/lib/audit/audit-thread";
import { messageOf } from "@/lib/outcome";
import type { AuditAnswer } from "./audit-worker";
import { type AuditSettings, type FinishedAudit, runAudit } from "./run-audit";

interface AuditState {
  progress?: { done: number; total: number };
  problem?: string;
  answer?: AuditAnswer;
  dns?: { checking?: boolean; problem?: string };
}

interface Run {
  abort: AbortController;
  audit?: FinishedAudit;
}

interface AuditControls extends AuditState {
  start(files: LogFile<Blob>[], settings: AuditSettings): Promise<void>;
  checkDns(): Promise<void>;
  cancel(): void;
  clear(): void;
}

export function useAudit(): AuditControls {
  const [state, setState] = useState<AuditState>({});
  const current = useRef<Run>(undefined);
  const cancel = (): void => current.current?.abort.abort();
  useEffect(() => (): void => current.current?.abort.abort(), []);

  async function start(files: LogFile<Blob>[], settings: AuditSettings): Promise<void> {
    cancel();
    const run: Run = { abort: new AbortController() };
    current.current = run;
    const total = files.reduce((sum, { size = 0 }) => sum + size, 0);
    const showProgress = (done: number): void =>
      setState((last) =>
        current.current === run && last.progress
          ? { progress: { done: Math.min(done, total), total } }
          : last,
      );
    setState({ progress: { done: 0, total } });
    try {
      run.audit = await runAudit(files, settings, run.abort.signal, showProgress);
      if (current.current === run) setState({ answer: run.audit.answer });
    } catch (error) {
      const problem = run.abort.signal.aborted ? "The audit was cancelled." : messageOf(error);
      run.abort.abort();
      if (current.current === run) setState({ problem });
    }
  }

  async function checkDns(): Promise<void> {
    const [run, { answer }] = [current.current, state];
    if (!run?.audit || !answer) return;
    setState({ answer, dns: { checking: true } });
    const next = await run.audit.checkDns(answer.dnsQuestions).then(
      (checked) => ({ answer: checked }),
      (error) => ({ answer, dns: { problem: messageOf(error) } }),
    );
    if (current.current === run) setState(next);
  }

  function clear(): void {
    cancel();
    current.current = undefined;
    setState({});
  }

  return { ...state, start, checkDns, cancel, clear };
}

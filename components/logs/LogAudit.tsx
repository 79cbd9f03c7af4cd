"use client";

import prettyBytes from "pretty-bytes";
import { type ReactNode, useState } from "react";
import { sampleLog } from "@/lib/audit/sample-log";
import { PROXY_NAMES } from "@/lib/net/proxies";
import { DEFAULT_PROTECTED, operatorsOf } from "@/lib/registry/scope";
import { printable } from "@/lib/text/escape";
import { FileDrop } from "../ui/FileDrop";
import { Notice } from "../ui/Notice";
import { Progress } from "../ui/Progress";
import { TextField } from "../ui/TextField";
import { UndoReplace } from "../ui/UndoReplace";
import { useKeptText } from "../ui/use-kept-text";
import { AuditResult } from "./AuditResult";
import { ColumnPreview } from "./ColumnPreview";
import { DnsCheck } from "./DnsCheck";
import { PickedFiles } from "./PickedFiles";
import { addToPick, droppedFiles, type PickedFile, pickedFile } from "./picked-files";
import type { AuditSettings } from "./run-audit";
import { useAudit } from "./use-audit";

const SAMPLE_NAME = "A made-up week.log";

export function LogAudit(): ReactNode {
  const { text, setText, isKept } = useKeptText("audit-lines");
  const [files, setFiles] = useState<PickedFile[]>([]);
  const proxies = useKeptText("audit-proxies");
  const format = useKeptText("audit-format");
  const operators = useKeptText("audit-operators");
  const protect = useKeptText("audit-protect");
  const [audited, setAudited] = useState<AuditSettings & { text: string; isSample: boolean }>();
  const { progress, problem, answer, dns, start, checkDns, cancel, clear } = useAudit();
  const typed = {
    proxies: proxies.text,
    format: format.text,
    operators: operators.text,
    protect: protect.text,
  };
  const isOutdated =
    audited !== undefined &&
    Object.entries({ ...typed, text }).some(([name, value]) => audited[name as keyof typeof typed] !== value);

  function audit(chosen: PickedFile[], changes: Partial<AuditSettings> = {}): void {
    // Columns that were chosen for one log say nothing of another.
    const isSameLog =
      chosen.length === 0
        ? files.length === 0 && audited?.text === text
        : files.includes(chosen[0] as PickedFile);
    const settings = { ...typed, columns: (isSameLog && audited?.columns) || "", ...changes };
    setFiles(chosen);
    proxies.setText(settings.proxies);
    setAudited({ ...settings, text, isSample: chosen[0]?.source.name === SAMPLE_NAME });
    void start(chosen.length > 0 ? chosen : [pickedFile(new File([text], "The pasted text"))], settings);
  }

  function changePick(chosen: PickedFile[]): void {
    if (chosen.length > 0) audit(chosen);
    else {
      setFiles([]);
      clear();
    }
  }

  const preview = answer && answer.previews.length > 0 && (
    <ColumnPreview previews={answer.previews} onChoose={(columns): void => audit(files, { columns })} />
  );
  const failure = answer && !answer.report.ok ? answer.report.error : problem;
  const hasPick = files.length > 0 && !audited?.isSample;

  return (
    <>
      <form
        className="max-w-3xl"
        onSubmit={(event): void => {
          event.preventDefault();
          audit(files);
        }}
      >
        <FileDrop
          multiple
          isAdding={hasPick}
          readDrop={droppedFiles}
          onFiles={(added): void => changePick(addToPick(hasPick ? files : [], added))}
          actions={
            <>
              <button type="submit" className="button button-primary">
                Audit
              </button>
              <button
                type="button"
                className="button"
                onClick={(): void => audit([pickedFile(new File([sampleLog(Date.now())], SAMPLE_NAME))])}
              >
                Try a sample
              </button>
            </>
          }
        >
          <TextField
            label="Log lines"
            hint={
              files.length > 0
                ? "not used while files are chosen"
                : "or choose files, a folder, or a zip, tar, gzip or zstd file"
            }
            rows={4}
            value={text}
            onChange={(value): void => {
              setText(value);
              setFiles([]);
            }}
          />
          <UndoReplace undo={files.length > 0 && text ? (): void => audit([]) : undefined} isKept={isKept} />
          {files.length > 0 && <PickedFiles files={files} onChange={changePick} />}
          <TextField
            label="Your proxies"
            hint={`optional: CIDR ranges, ${PROXY_NAMES.join(", ")}, or none`}
            value={proxies.text}
            onChange={proxies.setText}
          />
          <div className="grid gap-3 sm:grid-cols-2">
            <TextField
              label="Operators to report"
              hint="such as google, bing"
              placeholder="all"
              value={operators.text}
              onChange={operators.setText}
            />
            <TextField
              label="Protect"
              hint="whose refusals count"
              placeholder={operatorsOf(DEFAULT_PROTECTED).join(", ")}
              value={protect.text}
              onChange={protect.setText}
            />
          </div>
          <details className="space-y-2 text-sm">
            <summary>A format of your own</summary>
            <TextField
              label="Format"
              hint="an nginx log_format, an Apache LogFormat, or the names of columns"
              placeholder="ip=client.address,ua=agent,time=at,status=code,path=url"
              rows={2}
              value={format.text}
              onChange={format.setText}
            />
          </details>
        </FileDrop>
      </form>
      {progress && (
        <Progress {...progress} onCancel={cancel}>
          {prettyBytes(progress.done)} of {prettyBytes(progress.total)}
        </Progress>
      )}
      {answer && isOutdated && (
        <Notice tone="warn">
          The input has changed since this result. Press Audit to bring it up to date.
        </Notice>
      )}
      {failure && (
        <Notice tone="bad" role="alert">
          {failure.split("\n").map((line, position) => (
            <p key={position}>{printable(line)}</p>
          ))}
        </Notice>
      )}
      {failure && preview}
      {answer?.report.ok && (
        <AuditResult
          report={answer.report.value}
          preview={preview}
          onTrust={(names): void =>
            audit(files, { proxies: `${proxies.text.replace(/none/i, "")} ${names}`.trim() })
          }
        >
          <DnsCheck
            {...dns}
            batch={answer.dnsQuestions.length}
            totals={answer.report.value.dns}
            onCheck={checkDns}
          />
        </AuditResult>
      )}
    </>
  );
}

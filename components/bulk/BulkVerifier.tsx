"use client";

import { type ReactNode, useState } from "react";
import { formatCount, plural } from "@/lib/text/format";
import { FileDrop } from "../ui/FileDrop";
import { NeedsScript } from "../ui/NeedsScript";
import { Notice } from "../ui/Notice";
import { Progress } from "../ui/Progress";
import { UndoReplace } from "../ui/UndoReplace";
import { useKeptText } from "../ui/use-kept-text";
import { BulkResults } from "./BulkResults";
import { useBulkCheck } from "./use-bulk-check";

const EXAMPLE = `IP address,User agent
66.249.66.1,Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)
66.249.66.20,Googlebot-Image/1.0
203.0.113.7,Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)
203.0.113.9,Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)
66.249.66.3,
2001:db8:7::24,curl/8.5.0
10.0.0.12,AdsBot-Google (+http://www.google.com/adsbot.html)
`;

export function BulkVerifier(): ReactNode {
  const { progress, problem, report, check, clear, cancel } = useBulkCheck();
  const [dns, setDns] = useState(true);
  const { text, setText, replace, undo, isKept } = useKeptText("bulk-list");
  const [file, setFile] = useState<File>();

  function take(source: string | File): void {
    setFile(typeof source === "string" ? undefined : source);
    void check(source, dns);
  }

  function tryExample(): void {
    replace(EXAMPLE);
    take(EXAMPLE);
  }

  // A file stands in for the text without changing it.
  function goBack(): void {
    if (file) setFile(undefined);
    else undo?.();
    clear();
  }

  return (
    <div className="space-y-6">
      <div className="max-w-3xl space-y-4">
        <FileDrop
          onFiles={([dropped]): void => dropped && take(dropped)}
          actions={
            <>
              <button
                type="button"
                className="button button-primary"
                onClick={(): void => take(file ?? text)}
              >
                {file ? "Verify the file again" : "Verify all"}
              </button>
              <button type="button" className="button" onClick={tryExample}>
                Try an example
              </button>
            </>
          }
        >
          <div>
            <label className="label" htmlFor="bulk-list">
              Addresses{" "}
              <span className="hint">one a line, log lines, alerts, or cells from a spreadsheet</span>
            </label>
            <textarea
              id="bulk-list"
              value={text}
              rows={7}
              wrap="off"
              className="field font-mono"
              placeholder={"66.249.66.1\n203.0.113.7 Googlebot/2.1"}
              autoCapitalize="off"
              spellCheck={false}
              onChange={({ target }): void => {
                setText(target.value);
                setFile(undefined);
              }}
            />
            <UndoReplace undo={(file ? text : undo) ? goBack : undefined} isKept={isKept} />
          </div>
          <label className="flex items-baseline gap-2 text-sm">
            <input type="checkbox" checked={dns} onChange={({ target }): void => setDns(target.checked)} />
            <span>
              Check reverse DNS too{" "}
              <span className="hint">slower, and finds addresses that no list holds yet</span>
            </span>
          </label>
        </FileDrop>
        <NeedsScript command="verify --file" />
        {progress && (
          <Progress {...progress} onCancel={cancel}>
            {progress.total
              ? `Checked ${formatCount(progress.done)} of ${plural(progress.total, "row")}…`
              : "Reading…"}
          </Progress>
        )}
        {problem && (
          <Notice tone="bad" role="alert">
            {problem}
          </Notice>
        )}
      </div>
      {report && <BulkResults report={report} />}
    </div>
  );
}

"use client";

import { usePathname } from "next/navigation";
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  useActionState,
  useEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { messageOf } from "@/lib/outcome";
import type { PastedFields } from "@/lib/verify/pasted-request";
import type { RequestField } from "@/lib/verify/request";
import type { VerifierState } from "@/server/check-pasted";
import { Notice } from "../ui/Notice";
import { UndoReplace } from "../ui/UndoReplace";
import { useKeptText } from "../ui/use-kept-text";
import { VerdictCard } from "./VerdictCard";
import { verifyAction } from "./verify-action";

const EMPTY: VerifierState = { fields: { ip: "", userAgent: "", at: "" } };

/** The fields are kept, and brought back, as one text. */
function pack({ ip, userAgent, at }: PastedFields): string {
  return ip || userAgent || at ? JSON.stringify({ ip, userAgent, at }) : "";
}

function unpack(text: string): PastedFields {
  return text ? JSON.parse(text) : EMPTY.fields;
}

/** The box takes several lines, but Enter still checks, as in a one-line field. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

interface Props {
  initial?: VerifierState;
  /** Links to requests to try. */
  examples: ReactNode;
}

export function Verifier({ initial = EMPTY, examples }: Props): ReactNode {
  // Without JavaScript the form posts to /verify, where the result is at the top of the page.
  const [posted, action] = useActionState(verifyAction, initial, "/verify");
  const [checked, setChecked] = useState<VerifierState>();
  const [pending, setPending] = useState(false);
  const { fields, problem, question, answer } = checked ?? posted;
  const form = useRef<HTMLFormElement>(null);
  const page = usePathname();
  const given = pack(posted.fields);
  const { text, setText, replace, undo, isKept } = useKeptText(`verifier:${page}`, given);
  const typed = unpack(text);
  const isChanged = text !== pack(fields);
  const isCurrent = !pending && !isChanged;

  useEffect(() => {
    if (given && page === "/verify") replace(given);
  }, [given, page, replace]);

  // An edit takes the request out of the link, so that a reload does not put it back over the edit.
  useEffect(() => {
    if (page === "/verify" && (answer || isChanged))
      history.replaceState(null, "", isChanged ? page : answer?.link);
  }, [answer, isChanged, page]);

  /** The fields are uncontrolled, which spares what is typed before the page's script has loaded. */
  function bringBack(): void {
    flushSync(() => undo?.());
    form.current?.reset();
  }

  // Called by hand, so that a refusal or a lost connection is a message and not a broken page.
  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    // This takes in what was typed before the page's script had loaded.
    setText(pack({ ip: `${data.get("ip")}`, userAgent: `${data.get("ua")}`, at: `${data.get("at")}` }));
    setPending(true);
    try {
      setChecked(await verifyAction(EMPTY, data));
    } catch (error) {
      const cause =
        error instanceof TypeError ? "The server could not be reached. Try again." : messageOf(error);
      setChecked({ fields, problem: { ok: false, field: "ip", error: cause } });
    }
    setPending(false);
  }

  const field = (
    key: RequestField,
    name: string,
    placeholder: string,
  ): ComponentProps<"input"> & ComponentProps<"textarea"> => ({
    id: `verify-${name}`,
    name,
    defaultValue: typed[key],
    onChange: ({ target }: { target: { value: string } }) => setText(pack({ ...typed, [key]: target.value })),
    placeholder,
    className: "field font-mono",
    autoComplete: "off",
    autoCapitalize: "off",
    spellCheck: false,
    "aria-invalid": problem?.field === key,
    "aria-describedby": problem?.field === key ? "verify-problem" : undefined,
  });

  return (
    <div className="max-w-3xl space-y-4">
      <form
        ref={form}
        action={action}
        onSubmit={submit}
        className="card grid gap-4 bg-panel sm:grid-cols-[1fr_13rem]"
      >
        <div className="min-w-0 sm:col-span-2">
          <label className="label" htmlFor="verify-ip">
            IP address <span className="hint">or a log line, an alert or an e-mail</span>
          </label>
          <textarea
            {...field("ip", "ip", "192.0.2.1")}
            rows={2}
            onKeyDown={submitOnEnter}
            className="field field-sizing-content max-h-64 font-mono"
          />
        </div>
        <div>
          <label className="label" htmlFor="verify-ua">
            User agent <span className="hint">optional</span>
          </label>
          <input {...field("userAgent", "ua", "Googlebot/2.1")} />
        </div>
        <div>
          <label className="label" htmlFor="verify-at">
            Date <span className="hint">optional, UTC</span>
          </label>
          <input {...field("at", "at", "now")} />
        </div>
        <div className="flex flex-wrap items-baseline gap-x-4 gap-y-2 sm:col-span-2">
          <button type="submit" className="button button-primary min-w-28">
            {pending ? "Checking…" : "Verify"}
          </button>
          {examples}
          <UndoReplace undo={undo && bringBack} isKept={isKept} />
        </div>
      </form>
      <div aria-live="polite" aria-busy={pending}>
        {problem && (
          <Notice tone="bad" id="verify-problem" role="alert">
            {problem.error}
          </Notice>
        )}
        {question && isCurrent && (
          <Notice tone="warn" data-question={question.code}>
            <p className="font-semibold">{question.text}</p>
            {question.choices.map(({ ip, link, text }) => (
              <p key={link} className="wrap-anywhere">
                <a href={link}>Check {ip}</a> {text}
              </p>
            ))}
          </Notice>
        )}
        {answer && isCurrent && <VerdictCard answer={answer} />}
      </div>
    </div>
  );
}

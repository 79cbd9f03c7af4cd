import type { ReactNode } from "react";
import type { EvidenceLine } from "@/lib/verify/evidence-lines";
import type { Answer } from "@/server/check-pasted";
import { VerdictPanel } from "../ui/VerdictPanel";
import { VERDICT_TONES, VerdictLabel } from "./VerdictLabel";

function Evidence({ lines }: { lines: EvidenceLine[] }): ReactNode {
  return lines.map(({ subject, text, source }) => (
    <p key={`${subject} ${text}`}>
      {subject && <code>{source ? <a href={`/ranges/${source}`}>{subject}</a> : subject}</code>} {text}
    </p>
  ));
}

function Claim({ answer: { result, crawlerName, otherBot } }: { answer: Answer }): ReactNode {
  if (crawlerName) return <a href={`/crawlers/${result.crawler}`}>{crawlerName}</a>;
  if (!otherBot) return "No crawler is named.";
  const { name, url } = otherBot;
  return (
    <p data-other-bot={name}>
      {url ? (
        <a href={url} rel="nofollow noreferrer">
          {name}
        </a>
      ) : (
        name
      )}
      : not in the registry, can't be verified.
    </p>
  );
}

export function VerdictCard({ answer }: { answer: Answer }): ReactNode {
  const { result, operatorName, asOf, taken, lists, dns, link, followUps } = answer;
  return (
    <VerdictPanel
      verdict={result.verdict}
      tone={VERDICT_TONES[result.verdict]}
      label={<VerdictLabel verdict={result.verdict} />}
      subject={result.ip}
      facts={{
        "Read from the text": taken.length > 0 && <Evidence lines={taken} />,
        Claim: <Claim answer={answer} />,
        [result.crawler ? "Claimed operator" : "Operator"]: operatorName && (
          <a href={`/operators/${result.operator}`}>{operatorName}</a>
        ),
        "Range lists": <Evidence lines={lists} />,
        "Reverse DNS": <Evidence lines={dns} />,
        "Judged as of": asOf,
      }}
      share={{ link, text: "Link to this result" }}
    >
      <p>{result.explanation}</p>
      <p>
        <strong className="font-semibold">What to do:</strong> {result.advice}
      </p>
      {followUps.map(({ link, text }) => (
        <p key={link}>
          <a href={link}>{text}</a>.
        </p>
      ))}
    </VerdictPanel>
  );
}

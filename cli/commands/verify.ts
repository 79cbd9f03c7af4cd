import type { DateAnswer } from "@/lib/bulk/date-question";
import { orFail } from "@/lib/outcome";
import { readOperators } from "@/lib/registry/scope";
import { operatorName } from "@/lib/registry/sources";
import { printable } from "@/lib/text/escape";
import { formatList, formatMinute } from "@/lib/text/format";
import { describeDnsGap, dnsGapsOf } from "@/lib/verify/dns-gaps";
import { describeDns, describeLists, type EvidenceLine } from "@/lib/verify/evidence-lines";
import { describeFollowUp, followUpsOf } from "@/lib/verify/follow-ups";
import type { ParsedRequest } from "@/lib/verify/judge";
import { type SingleResult, withOtherBot } from "@/lib/verify/other-bot";
import { describeDoubt, describeTaken } from "@/lib/verify/paste-wording";
import { type PastedChoice, type PastedFields, readPastedRequest } from "@/lib/verify/pasted-request";
import type { VerifyRequest } from "@/lib/verify/request";
import { verify } from "@/lib/verify/verify";
import { withDns } from "../dns";
import { judgeWithLists } from "../judge-with-lists";
import { columns, EXIT, type JsonOption, note, paint, print, printJson, VERDICT_STYLES } from "../output";

export interface VerifyOptions extends JsonOption {
  ua?: string;
  at?: string;
  dns: boolean;
  file?: string;
  csv?: boolean;
  dates?: DateAnswer;
  operator?: string[];
}

function evidenceRows(title: string, lines: EvidenceLine[]): string[][] {
  return lines.map(({ subject, text }, position) => [
    position === 0 ? title : "",
    printable(subject ? `${subject} ${text}` : text),
  ]);
}

function describeClaim({ claim, operators }: ParsedRequest, { otherBot }: SingleResult): string {
  if (claim) return `${claim.crawler.name} (${operatorName(claim.crawler.operator)})`;
  if (otherBot)
    return `${printable(otherBot.name)}, which is outside the registry. Its name can't be checked here.`;
  return `No crawler ${operators ? `of ${formatList(operators.map(operatorName))} ` : ""}is named.`;
}

function requestOf({ ip, userAgent, at, forwarded }: PastedFields): VerifyRequest {
  return { ip, userAgent: userAgent || null, at: at || null, forwarded: forwarded ?? null };
}

/** A client wrote the user agent, so the shell must take it as text. */
function shellWord(text: string): string {
  return /^[\w.:,/-]+$/.test(text) ? text : `'${printable(text).replaceAll("'", "'\\''")}'`;
}

function commandFor(
  { ip, userAgent, at, forwarded }: PastedFields,
  { operator, dns }: VerifyOptions,
): string {
  const words = [
    forwarded ? `${ip} X-Forwarded-For: ${forwarded}` : ip,
    ...(userAgent ? ["--ua", userAgent] : []),
    ...(at ? ["--at", at] : []),
    ...(operator ? ["--operator", operator.join(",")] : []),
    ...(dns ? [] : ["--no-dns"]),
  ];
  return `crawlers verify ${words.map(shellWord).join(" ")}`;
}

function offerChoices(choice: PastedChoice, options: VerifyOptions): void {
  const choices = choice.choices.map(({ fields }) => fields);
  const error = describeDoubt(choice);
  process.exitCode = EXIT.failure;
  note([error, ...choices.map((fields) => commandFor(fields, options))].join("\n  "));
  if (options.json) printJson({ error, doubt: choice.doubt.code, choices: choices.map(requestOf) });
}

export async function verifyCommand(ip: string | undefined, options: VerifyOptions): Promise<void> {
  const operators = orFail(readOperators(options.operator));
  if (options.file !== undefined) {
    if (ip !== undefined) throw new Error("Give an address or --file, not both.");
    return (await import("./verify-file")).verifyFile(options.file, operators, options);
  }
  if (ip === undefined) throw new Error("Give an address as <ip>, or a list with --file.");
  if (options.csv || options.dates) throw new Error(`--${options.csv ? "csv" : "dates"} needs --file.`);
  const typed = { ip, userAgent: options.ua ?? "", at: options.at ?? "" };
  const read = await readPastedRequest(typed, Date.now(), operators);
  if ("doubt" in read) return offerChoices(read, options);
  if (!read.ok) throw new Error(read.error);
  const { request, fields } = read;
  const { index, answer: judged } = await withDns(options.dns, (lookUp) =>
    judgeWithLists([request.claim], operators, (lists) => verify(lists, request, lookUp)),
  );
  const result = await withOtherBot(judged, fields.userAgent);
  process.exitCode = result.verdict === "verified" ? EXIT.done : EXIT.no;
  for (const gap of dnsGapsOf([result])) note(describeDnsGap(gap));
  if (options.json)
    return printJson({ ...result, ...(read.taken.length > 0 && { read: requestOf(fields) }) });
  print(
    `${paint(VERDICT_STYLES[result.verdict], result.verdict)}  ${result.ip}`,
    result.explanation,
    result.advice,
    ...followUpsOf(result, fields).map(
      (next) => `${describeFollowUp(next, result.ip)}:\n  ${commandFor(next.fields, options)}`,
    ),
    "",
    ...columns([
      ...evidenceRows("Read", describeTaken(read, typed)),
      ["Claim", describeClaim(request, result)],
      ...evidenceRows("Lists", describeLists(result, index, request)),
      ...evidenceRows("DNS", describeDns(result)),
      ["As of", formatMinute(request.time)],
    ]),
  );
}

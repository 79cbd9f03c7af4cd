import { type DateAnswer, describeDateQuestion } from "@/lib/bulk/date-question";
import { BYTE_LIMIT } from "@/lib/bulk/limits";
import { readList } from "@/lib/bulk/read-list";
import {
  type CheckedRow,
  isSafeToBlock,
  reportCsv,
  requestsOf,
  STATUSES,
  totalsOf,
  withAnswers,
} from "@/lib/bulk/report";
import { spareUnnamedProxies } from "@/lib/bulk/unnamed-proxies";
import { orFail } from "@/lib/outcome";
import { claimFinderFor } from "@/lib/registry/crawlers";
import { decodeText } from "@/lib/text/decode";
import { printable } from "@/lib/text/escape";
import { formatCount, formatList, plural } from "@/lib/text/format";
import type { DnsBudget } from "@/lib/verify/dns-budget";
import { describeDnsGap, dnsGapsOf } from "@/lib/verify/dns-gaps";
import { verifyMany } from "@/lib/verify/verify-many";
import { withDns } from "../dns";
import { readInput } from "../input";
import { judgeWithLists } from "../judge-with-lists";
import {
  EXIT,
  type JsonOption,
  note,
  paint,
  print,
  printJson,
  printText,
  table,
  VERDICT_STYLES,
} from "../output";

export interface VerifyFileOptions extends JsonOption {
  dns: boolean;
  csv?: boolean;
  dates?: DateAnswer;
}

/** Larger than the API's, because the resolver and the time are the user's own. */
const BUDGET: DnsBudget = { lookups: 10_000, milliseconds: 60_000 };

function tableRow({ line, ip, result, error = "" }: CheckedRow): string[] {
  return result
    ? [
        String(line),
        ip,
        paint(VERDICT_STYLES[result.verdict], result.verdict),
        result.crawler ?? "-",
        result.reason,
        result.operator ?? "-",
        result.blockable,
      ]
    : [String(line), "-", "error", "-", "-", "-", "-", printable(error)];
}

export async function verifyFile(
  file: string,
  operators: readonly string[] | undefined,
  options: VerifyFileOptions,
): Promise<void> {
  const list = orFail(
    readList(decodeText(await readInput(file, BYTE_LIMIT)), { dates: options.dates, operators }),
  );
  note(list.layout);
  const requests = requestsOf(list.rows);
  const userAgents = new Set(requests.map(({ userAgent }) => userAgent ?? ""));
  const claims = Array.from(userAgents, (userAgent) => claimFinderFor(operators)(userAgent));
  const { answer: answers } = await withDns(options.dns, (lookUp) =>
    judgeWithLists(claims, operators, (index) =>
      verifyMany(index, requests, { now: Date.now(), lookUp, budget: BUDGET, operators }),
    ),
  );
  const rows = spareUnnamedProxies(withAnswers(list.rows, answers));
  const totals = totalsOf(rows);
  process.exitCode = totals.verified === rows.length ? EXIT.done : EXIT.no;
  if (options.json) {
    const results = rows.map(({ result, userAgent, at, ...row }) => ({
      ...row,
      userAgent: userAgent || null,
      at: at || null,
      ...result,
    }));
    printJson({ totals, results, question: list.question });
  } else if (options.csv) {
    printText(reportCsv(rows));
  } else {
    print(
      table(
        ["Line", "Address", "Verdict", "Claim", "Reason", "Operator", "Blockable", ""],
        rows.map(tableRow),
      ).join("\n"),
    );
  }
  const counts = STATUSES.filter((status) => totals[status] > 0).map(
    (status) => `${formatCount(totals[status])} ${status}`,
  );
  note(`${plural(rows.length, "row")}: ${counts.join(", ")}.`);
  const spared = totals.spoofed - rows.filter(isSafeToBlock).length;
  if (spared > 0) note(`Don't block the address of ${plural(spared, "spoofed row")}. Go by "blockable".`);
  for (const gap of dnsGapsOf(rows.map(({ result }) => result))) note(describeDnsGap(gap));
  if (list.question) {
    const flags = list.question.answers.map((answer) => `--dates ${answer}`);
    note(`${describeDateQuestion(list.question)} Answer with ${formatList(flags, "or")}.`);
  }
}

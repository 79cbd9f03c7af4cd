import { findCrawler } from "@/lib/registry/catalog";
import { nameOtherBot, type OtherBot } from "@/lib/registry/other-bots";
import { operatorName } from "@/lib/registry/sources";
import { formatMinute } from "@/lib/text/format";
import { describeDns, describeLists, type EvidenceLine } from "@/lib/verify/evidence-lines";
import { describeFollowUp, followUpsOf } from "@/lib/verify/follow-ups";
import { verifyLink } from "@/lib/verify/link";
import { describeChoice, describeDoubt, describeTaken } from "@/lib/verify/paste-wording";
import { type Doubt, type PastedFields, readPastedRequest } from "@/lib/verify/pasted-request";
import type { RequestProblem } from "@/lib/verify/request";
import type { VerifyResult } from "@/lib/verify/result";
import { verifyWithSecondOpinion } from "@/lib/verify/verify";
import { getRuntime } from "./runtime";

export interface Offer {
  link: string;
  text: string;
}

export interface Answer {
  result: VerifyResult;
  /** Gives the same verdict, and holds nothing else of a pasted text. */
  link: string;
  crawlerName: string | undefined;
  operatorName: string | undefined;
  otherBot: OtherBot | undefined;
  asOf: string;
  taken: EvidenceLine[];
  lists: EvidenceLine[];
  dns: EvidenceLine[];
  followUps: Offer[];
}

export interface VerifierState {
  /** As the user left them. */
  fields: PastedFields;
  problem?: RequestProblem;
  question?: { code: Doubt["code"]; text: string; choices: (Offer & { ip: string })[] };
  answer?: Answer;
}

/** Verifies what was pasted. `fields` is what the form shows for it. */
export async function checkPasted(
  request: PastedFields,
  fields: PastedFields = request,
): Promise<VerifierState> {
  const read = await readPastedRequest(request, Date.now());
  if ("doubt" in read) {
    const choices = read.choices.map((choice) => ({
      ip: choice.fields.ip,
      link: verifyLink(choice.fields, fields),
      text: describeChoice(choice),
    }));
    return { fields, question: { code: read.doubt.code, text: describeDoubt(read), choices } };
  }
  if (!read.ok) return { fields, problem: read };
  const { ranges, lookUp } = getRuntime();
  const { index } = ranges.snapshot;
  const result = await verifyWithSecondOpinion(index, read.request, lookUp);
  return {
    fields,
    answer: {
      result,
      link: verifyLink(read.fields),
      crawlerName: findCrawler(result.crawler ?? "")?.name,
      operatorName: result.operator ? operatorName(result.operator) : undefined,
      otherBot: await nameOtherBot(read.fields.userAgent),
      asOf: formatMinute(read.request.time),
      taken: describeTaken(read, fields),
      lists: describeLists(result, index, read.request),
      dns: describeDns(result),
      followUps: followUpsOf(result, read.fields).map((followUp) => ({
        link: verifyLink(followUp.fields, fields),
        text: describeFollowUp(followUp, result.ip),
      })),
    },
  };
}

/** Verifies a link's request. What came with its address goes in the address's box, and so leaves with it. */
export async function checkLinked(
  linked: PastedFields,
  overruled: Pick<PastedFields, "userAgent" | "at">,
): Promise<VerifierState> {
  const { ip, userAgent, at, pasted = [], forwarded } = linked;
  const [isAgentPasted, isDatePasted] = [pasted.includes("userAgent"), pasted.includes("at")];
  const box = [
    ip,
    at && isDatePasted && `Time: ${at}`,
    forwarded && `X-Forwarded-For: ${forwarded}`,
    isAgentPasted && `User agent: ${userAgent || "-"}`,
  ];
  return checkPasted(linked, {
    ip: box.filter(Boolean).join("\n"),
    userAgent: isAgentPasted ? overruled.userAgent : userAgent,
    at: isDatePasted ? overruled.at : at,
  });
}

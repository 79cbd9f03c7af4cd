import { readDate } from "../text/dates";
import { quote } from "../text/escape";
import { formatCount, formatMinute } from "../text/format";
import type { EvidenceLine } from "./evidence-lines";
import type { PastedChoice, PastedFields, Reading, TakenValue } from "./pasted-request";

export function describeDoubt({ doubt, omitted }: PastedChoice): string {
  const more =
    omitted > 0 ? ` ${formatCount(omitted)} more are not shown; the bulk check takes them all.` : "";
  switch (doubt.code) {
    case "several-addresses":
      return `The text has several addresses. Which one sent the request?${more}`;
    case "several-requests":
      return `The text has several requests or user agents for this address. Which one do you mean?${more}`;
    case "only-forwarded":
      return "The text has only a forwarded address, which anyone can forge. Check it if your own proxy or CDN set that header.";
    case "cut-short":
      return "The user agent is cut short, and a crawler's name often stands at its end. Paste all of it, or check the part that is there.";
    case "date-order":
      return "The date can be read with the day or the month first. Which is it?";
    case "named-apart":
      return `The text names ${doubt.crawler}, but not as the user agent. Did the request claim to be ${doubt.crawler}?`;
  }
}

/** What sets a choice apart, beside its address. */
export function describeChoice({ fields: { userAgent, at, forwarded }, taken }: Reading): string {
  const label = taken.find(({ field }) => field === "ip")?.label;
  const date = readDate(at);
  return [
    userAgent ? `as ${userAgent}` : "with no user agent",
    date.ok && `at ${formatMinute(date.value)}`,
    forwarded && `forwarding ${forwarded}`,
    label && `from ${quote(label)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const TAKEN_AS: Record<TakenValue["field"], string> = {
  ip: "the sender",
  userAgent: "the user agent",
  at: "the time",
  forwarded: "what the sender forwarded",
};

/** What was taken from a pasted text, and what it lacked or overruled. Empty if only an address was given. */
export function describeTaken({ taken, fields }: Reading, typed: PastedFields): EvidenceLine[] {
  if (taken.length === 0) return [];
  const lines = taken.map(({ field, value, label, isYearAssumed }): EvidenceLine => {
    const given = field === "userAgent" || field === "at" ? typed[field].trim() : "";
    const notes = [
      label && `, from ${quote(label)}`,
      given && given !== value && typed.ip.trim() && `, in place of ${quote(given)}`,
      isYearAssumed && `. It has no year, so ${fields.at.slice(0, 4)} is assumed`,
    ];
    const text = `is ${TAKEN_AS[field]}${notes.filter(Boolean).join("")}.`;
    return value && value !== "-" ? { subject: value, text } : { text: `Nothing ${text}` };
  });
  if (taken.some(({ field }) => field === "userAgent")) return lines;
  const instead = fields.userAgent ? `, so ${quote(fields.userAgent)} is used` : "";
  return [...lines, { text: `The text has no user agent${instead}.` }];
}

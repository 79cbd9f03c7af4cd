import type { HitFields } from "../logs/hit-fields";
import { FIELD, type Layout } from "../logs/layout";

/** What a hit got. Those after the first two may be refusals, and name why the log can't tell. */
export const RESPONSES = [
  "answered",
  "refused",
  "no-status",
  "no-method",
  "possible-challenge",
  "two-statuses",
  /** An entry about a refused request, which is not the record of its hit. */
  "error-entry",
] as const;
export type HitResponse = (typeof RESPONSES)[number];

const [ANSWERED, REFUSED, NO_STATUS, NO_METHOD, POSSIBLE_CHALLENGE, TWO_STATUSES, ERROR_ENTRY] = [
  0, 1, 2, 3, 4, 5, 6,
];
/** The line is no hit, and shows nothing. */
export const NOT_A_HIT = -1;
const { action: ACTION, logger: LOGGER } = FIELD;
const CLIENT_HUNG_UP = 460;

/** A request that a load balancer's firewall lets through has a later action, such as "waf,forward". */
const FIREWALLS_ANSWER =
  /(?:^|,)waf$|^(?:true|js)$|(?:^|[_ -]|managed|js)(?:block(?:ed)?|deny|denied|drop(?:ped)?|captcha|challenged?|403)(?:$|[_ -])/i;
const LET_THROUGH = /solved|pass|would|simulat|monitor|^(?:not?|log|detect)[_ -]/i;

function isFirewallsAnswer(action: string): boolean {
  return FIREWALLS_ANSWER.test(action) && !LET_THROUGH.test(action);
}

function isRefusal(status: number): boolean {
  if (status < 401) return false;
  return (
    (status >= 500 && status <= 599) ||
    status === 401 ||
    status === 403 ||
    status === 406 ||
    status === 429 ||
    status === 444
  );
}

function responseTo(line: Layout, fields: HitFields, status: number): number {
  if (line.has(ACTION) && status !== CLIENT_HUNG_UP && isFirewallsAnswer(line.text(ACTION) ?? ""))
    return REFUSED;
  if (status === 0) return NO_STATUS;
  const other = line.plan.isStatusUnsure ? fields.statusOf(line, 1) : 0;
  if (other !== 0 && isRefusal(other) !== isRefusal(status)) return TWO_STATUSES;
  if (isRefusal(status)) return REFUSED;
  if (status !== 202 && status !== 405) return ANSWERED;
  // AWS WAF sends 202 with a challenge and 405 with a CAPTCHA, but both are usual answers to a POST.
  const method = fields.methodOf(line);
  if (method !== undefined && method !== "GET") return ANSWERED;
  if (status === 202) return POSSIBLE_CHALLENGE;
  return method ? REFUSED : NO_METHOD;
}

/** A place in `RESPONSES`, or `NOT_A_HIT`. */
export function responseOf(line: Layout, fields: HitFields, status: number): number {
  const response = responseTo(line, fields, status);
  // Caddy writes an error entry beside the access entry, or for a site with no access log in its place.
  if (!line.has(LOGGER) || (line.text(LOGGER)?.startsWith("http.log.access") ?? true)) return response;
  return response === REFUSED ? ERROR_ENTRY : NOT_A_HIT;
}

import { findSource, operatorName } from "../registry/sources";
import type { Blocking } from "./blocking";
import { lastHopOf } from "./forwarded";
import type { Judgement } from "./judge";
import type { REASONS, Reason } from "./verdicts";

type UnspoofedReason = { [Code in Reason]: (typeof REASONS)[Code] extends "spoofed" ? never : Code }[Reason];

const LOG_THE_VISITOR =
  "Do not block this address. Make your server log the visitor's address (from X-Forwarded-For or your CDN's header), then check that one.";
const NOT_A_FAKE =
  "Do not block it as a fake. The address really is the operator's, and its crawlers or fetchers share it.";
const ORDINARY_VISITOR = "Treat it as any other visitor.";
const ALLOW =
  "It is no fake. To stop or slow it, use the controls on the crawler's page rather than block the address, which other crawlers may share.";
const WAIT = "Do not block it on this evidence. Check again with DNS, or when the lists have refreshed.";
const GET_LISTS =
  "Do not block it on this evidence. Refresh the lists, or import the versions from that time, and check again.";
const UNPROVEN =
  "Do not treat it as a fake, and give it no crawler privileges. If you do not want this crawler at all, refuse its user agent.";
const BY_AGENT = "Refuse the request by its user agent, and do not block the address";

const ADVICE: Record<UnspoofedReason, string> = {
  "private-address": LOG_THE_VISITOR,
  "cdn-address": LOG_THE_VISITOR,
  "on-crawler-list": ALLOW,
  "confirmed-by-dns": ALLOW,
  "customer-address":
    "Give it no crawler privileges: anyone can run code there. Blocking the address also blocks other customers' apps.",
  "other-list": `${NOT_A_FAKE} Do not give it the named crawler's privileges either.`,
  "no-claim": NOT_A_FAKE,
  "not-listed": ORDINARY_VISITOR,
  "shared-name": ORDINARY_VISITOR,
  "operator-space":
    "Do not block it as a fake, and do not give it crawler privileges. If it is a cloud load balancer in front of your site, check the address that it forwards.",
  "unlisted-network":
    "Do not block it on this evidence. Only a reverse DNS name that resolves back can confirm it.",
  "lists-missing": WAIT,
  "lists-not-current": WAIT,
  "listing-expired": GET_LISTS,
  "needs-dns": "Do not block it on this evidence. Check again with DNS.",
  "no-forward-record": UNPROVEN,
  "too-old-for-dns": "Do not block it on this evidence. Check a recent request from this address.",
  unverifiable: UNPROVEN,
  "masked-address": "Do not block it. Check the full address, from a log that is not anonymised.",
  "possible-proxy":
    "Do not block it until you know whether it is your own proxy. If it is, check the address that it forwards.",
};

/** Why a fake's address must not be blocked, as a clause. */
export function describeSparing(blocking: Exclude<Blocking, { blockable: "address" }>): string {
  switch (blocking.cause) {
    case "crawler-address":
      return `it is ${operatorName(blocking.owner)}'s, and real crawlers or fetchers use it too`;
    case "proxy-address":
      return `it is now ${findSource(blocking.owner)?.name}'s, and many visitors share it`;
    case "masked":
      return "it looks masked, so it may stand for other people's addresses";
    case "lists-missing":
      return "some range lists have never loaded, so it may be a CDN's or a real crawler's";
    case "dns-unanswered":
      return "DNS gave no answer, and it may be a real crawler's that is too new for the lists";
    case "not-spoofed":
      return "it is not shown to be a fake";
  }
}

export function adviceFor({ reason, settled }: Judgement, blocking: Blocking, forwarded?: string): string {
  const hop = reason === "private-address" || reason === "cdn-address" ? lastHopOf(forwarded) : undefined;
  if (hop) return `Do not block this address. Check the one that it forwarded, ${hop.ip}.`;
  if (blocking.blockable === "address")
    return "You can block this address without affecting the real crawler, unless it is a proxy in front of your site. Some, such as Akamai or your own load balancer, are on no list, and blocking one blocks every visitor behind it.";
  if (settled && (reason === "lists-missing" || reason === "lists-not-current")) return GET_LISTS;
  if (blocking.cause === "not-spoofed") return ADVICE[reason as UnspoofedReason];
  return `${blocking.blockable === "request" ? BY_AGENT : "Do not block it yet"}: ${describeSparing(blocking)}.`;
}

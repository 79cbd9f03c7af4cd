import { lastHopOf } from "./forwarded";
import type { PastedFields } from "./pasted-request";
import type { VerifyResult } from "./result";

/** Another request that is worth checking after this one. */
export interface FollowUp {
  code: "forwarded-address" | "no-proxy";
  fields: PastedFields;
}

export function followUpsOf({ reason }: VerifyResult, fields: PastedFields): FollowUp[] {
  const hop = lastHopOf(fields.forwarded);
  if (!hop || hop.ip === fields.ip) return [];
  const forwarded: FollowUp = { code: "forwarded-address", fields: { ...fields, ...hop } };
  if (reason !== "possible-proxy") return [forwarded];
  return [forwarded, { code: "no-proxy", fields: { ...fields, forwarded: undefined } }];
}

export function describeFollowUp({ code, fields }: FollowUp, sender: string): string {
  return code === "no-proxy"
    ? `If you have no proxy, check ${sender} without what it forwarded`
    : `If ${sender} is your proxy or CDN, check ${fields.ip}, which it forwarded`;
}

"use server";

import { checkPasted, type VerifierState } from "@/server/check-pasted";

export async function verifyAction(_previous: VerifierState, form: FormData): Promise<VerifierState> {
  const field = (name: string): string => {
    // A form sends a line end as CR LF, which the box itself never holds.
    const value = form.get(name);
    return typeof value === "string" ? value.replaceAll("\r\n", "\n") : "";
  };
  return checkPasted({
    ip: field("ip"),
    userAgent: field("ua"),
    at: field("at"),
  });
}

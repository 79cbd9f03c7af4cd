import type { PastedFields } from "./pasted-request";

export function verifyLink({ ip, userAgent, at, isDatePasted, forwarded }: Partial<PastedFields>): string {
  const query = Object.entries({
    ip,
    ua: userAgent,
    at,
    pasted: at && isDatePasted && "1",
    forwarded,
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `/verify?${new URLSearchParams(query)}`;
}

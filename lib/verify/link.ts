import type { PastedFields } from "./pasted-request";

/** `typed` is what the form holds. The link brings back any of it that a pasted text overruled. */
export function verifyLink(
  { ip, userAgent, at, pasted, forwarded }: Partial<PastedFields>,
  typed?: PastedFields,
): string {
  const query = Object.entries({
    ip,
    ua: userAgent,
    at,
    forwarded,
    pasted: pasted?.join("-"),
    "typed-ua": pasted?.includes("userAgent") && typed?.ip && typed.userAgent,
    "typed-at": pasted?.includes("at") && typed?.at,
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `/verify?${new URLSearchParams(query)}`;
}

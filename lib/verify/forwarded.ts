import { type Address, formatAddress, parseAddress } from "../net/address";
import { parseEndpoint } from "../net/pasted-address";
import { isPrivateAddress } from "../net/private-address";

/** Proxies append to the header, so only its end can be theirs. */
const LAST_HOPS = 10;
const LAST_CHARACTERS = 1024;

/** The addresses at the end of an X-Forwarded-For, with nothing else that a client wrote there. */
export function forwardedAddresses(header: string): Address[] {
  return header
    .slice(-LAST_CHARACTERS)
    .split(/[\s,"']+/)
    .flatMap((hop) => parseEndpoint(hop) ?? [])
    .slice(-LAST_HOPS);
}

export function tidyForwarded(header: string | null | undefined): string | undefined {
  return (header && forwardedAddresses(header).map(formatAddress).join(", ")) || undefined;
}

/**
 * The hop that the nearest proxy saw, past any on the site's own network, with the hops before it.
 * Those further left are only that hop's word.
 */
export function lastHopOf(
  header: string | undefined,
): { ip: string; forwarded: string | undefined } | undefined {
  const hops = tidyForwarded(header)?.split(", ") ?? [];
  const last = hops.findLastIndex((hop) => !isPrivateAddress(parseAddress(hop) ?? 0));
  const ip = hops[last];
  return ip === undefined ? undefined : { ip, forwarded: hops.slice(0, last).join(", ") || undefined };
}

import { claimOfCode, headerText } from "../logs/agents";
import type { Interner } from "../logs/interner";
import { type Address, parseAddress } from "../net/address";
import { type AddressKey, keyOf } from "../net/address-key";
import { parseEndpoint } from "../net/pasted-address";
import { isPrivateAddress } from "../net/private-address";
import { createProxyTest, type Proxies, type ProxyTest, senderOf } from "../net/proxies";
import type { Period } from "../ranges/coverage";
import type { RangeIndex } from "../ranges/range-index";
import type { Claim } from "../registry/claim-finder";
import { DNS_OFF, type DnsEvidence } from "../verify/dns-evidence";
import { listedAs } from "../verify/evidence";
import { forwardedAddresses } from "../verify/forwarded";
import { judge } from "../verify/judge";
import { SteadyPeriods } from "../verify/steady-period";
import type { Reason } from "../verify/verdicts";

export interface JudgeContext {
  index: RangeIndex;
  proxies: Proxies | undefined;
  /** The operators whose claims were looked for. */
  operators: readonly string[] | undefined;
  answers: ReadonlyMap<AddressKey, DnsEvidence>;
  now: number;
}

/** A trusted proxy named no sender that could be read. */
export const TRUSTED_PROXY = "trusted-proxy";
export type HitReason = Reason | typeof TRUSTED_PROXY;

/** What holds for all of one sender's hits within a period. */
export interface Standing {
  address: Address;
  claim: Claim;
  reason: HitReason;
  /** No DNS answer could change it. */
  settled: boolean;
  /** The list that decided. */
  sourceId: string | undefined;
  hops: readonly Address[];
  /** The last forwarded address is a proxy's, and the peer is none. */
  isReversed: boolean;
  period: Period;
}

interface Peer {
  peer: Address;
  forwarded: string | undefined;
}

const NO_HOPS: readonly Address[] = [];

/** Where a list stands in the peer's place, its last address is the peer and the rest are forwarded. */
function peerIn(text: string): Peer {
  const plain = parseAddress(text);
  if (plain !== undefined) return { peer: plain, forwarded: undefined };
  const [peers = "", forwarded] = text.split("\n").map(headerText);
  const comma = peers.lastIndexOf(",");
  const peer = parseEndpoint(peers.slice(comma + 1).trim()) as Address;
  return { peer, forwarded: comma < 0 ? forwarded : peers.slice(0, comma) };
}

/** Judges the senders of a hit table. */
export class SenderJudge {
  private readonly periods: SteadyPeriods;
  private readonly isProxy: ProxyTest | undefined;

  constructor(
    private readonly senders: Interner,
    private readonly context: JudgeContext,
  ) {
    this.periods = new SteadyPeriods(context.index, context.now);
    this.isProxy = context.proxies && createProxyTest(context.proxies);
  }

  /** The address behind any trusted proxies, or else the peer. */
  addressAt(sender: number, time: number): Address {
    const logged = peerIn(this.senders.textOf(sender));
    return this.behindProxies(logged, time) ?? logged.peer;
  }

  standingAt(sender: number, time: number): Standing {
    const { index, proxies, operators, answers } = this.context;
    const logged = peerIn(this.senders.textOf(sender));
    const claim = claimOfCode(this.senders.tagOf(sender));
    const hops = logged.forwarded ? forwardedAddresses(logged.forwarded) : NO_HOPS;
    const period = this.periods.around(time, claim.crawler, logged.peer, hops);
    const address = this.behindProxies(logged, time);
    if (address === undefined)
      return {
        address: logged.peer,
        claim,
        reason: TRUSTED_PROXY,
        settled: true,
        sourceId: undefined,
        hops,
        isReversed: false,
        period,
      };
    const forwarded = proxies ? undefined : logged.forwarded;
    const dns = (answers.size > 0 && answers.get(keyOf(address))) || DNS_OFF;
    const { reason, settled, source } = judge(index, { address, claim, time, operators, forwarded }, dns);
    const last = hops.at(-1);
    const isReversed =
      last !== undefined &&
      this.isAnyProxy(last, time) &&
      !this.isAnyProxy(logged.peer, time) &&
      !isPrivateAddress(logged.peer);
    return { address, claim, reason, settled, sourceId: source?.id, hops, isReversed, period };
  }

  private isAnyProxy(address: Address, time: number): boolean {
    const { index } = this.context;
    return (
      this.isProxy?.(address, index, time) === true ||
      listedAs(index.listingsAt(address, time), "proxy", null) !== undefined
    );
  }

  private behindProxies({ peer, forwarded }: Peer, time: number): Address | undefined {
    const { isProxy, context } = this;
    return isProxy ? senderOf(peer, forwarded, (address) => isProxy(address, context.index, time)) : peer;
  }
}

import type { CrawlerRules } from "../registry/schema";
import { type Verdict, verdictOf } from "../verify/verdicts";
import { AddressBook } from "./address-book";
import { type HitTable, RESPONSE_BITS } from "./hit-table";
import { ProxySigns } from "./proxy-signs";
import { type HitResponse, RESPONSES } from "./response";
import { type AuditScope, operatorsSought } from "./scope";
import { type HitReason, type JudgeContext, SenderJudge, type Standing, TRUSTED_PROXY } from "./sender-judge";

/** What many hits have in common. Totals are sums over the kinds, and a query picks its rows by them. */
export interface HitKind {
  crawler: CrawlerRules;
  verdict: Verdict;
  reason: HitReason;
  /** A DNS answer could change the verdict. */
  isOpen: boolean;
  response: HitResponse;
  /** It is a hit of an operator that is reported, and no error entry. */
  isReported: boolean;
  isProtected: boolean;
  hits: number;
}

/** The hit table with two more columns, which the lists, the proxies and DNS decide. */
export interface JudgedHits {
  table: HitTable;
  kind: Uint16Array;
  address: Uint32Array;
  kinds: HitKind[];
  addresses: AddressBook;
  signs: ProxySigns;
}

export type AuditContext = Omit<JudgeContext, "operators"> & AuditScope;

/** A sender's latest standing: when it holds, in seconds, the first of its kinds, and its address. */
const [FROM, UNTIL, KINDS, ADDRESS, STANDING] = [0, 1, 2, 3, 4];
const LAST_SECOND = 2 ** 32 - 1;

function secondOf(moment: number): number {
  return Math.min(Math.max(Math.ceil(moment / 1000), 0), LAST_SECOND);
}

/** Each standing has a run of kinds, one for each response. */
class KindBook {
  readonly kinds: HitKind[] = [];
  private readonly firsts = new Map<CrawlerRules, Map<HitReason, number[]>>();

  constructor(private readonly scope: AuditScope) {}

  firstOf({ claim: { crawler }, reason, settled }: Standing): number {
    const byReason = this.firsts.get(crawler) ?? new Map<HitReason, number[]>();
    const known = byReason.get(reason) ?? [];
    const first = known[Number(settled)];
    if (first !== undefined) return first;
    const { kinds, scope } = this;
    known[Number(settled)] = kinds.length;
    this.firsts.set(crawler, byReason.set(reason, known));
    for (const response of RESPONSES) {
      kinds.push({
        crawler,
        verdict: reason === TRUSTED_PROXY ? "inconclusive" : verdictOf(reason),
        reason,
        isOpen: !settled,
        response,
        isReported: response !== "error-entry" && (scope.operators?.includes(crawler.operator) ?? true),
        isProtected: scope.protect.includes(crawler.id),
        hits: 0,
      });
    }
    return kinds.length - RESPONSES.length;
  }
}

function fillColumns(
  { table, kind, address }: JudgedHits,
  standings: Uint32Array,
  renew: (sender: number, second: number) => void,
): Uint32Array {
  const { sender, time, outcome } = table.hits;
  const counts = new Uint32Array(2 ** 16);
  for (let row = 0; row < sender.length; row++) {
    const at = (sender[row] as number) * STANDING;
    const second = time[row] as number;
    if (second < (standings[at + FROM] as number) || second >= (standings[at + UNTIL] as number))
      renew(sender[row] as number, second);
    const own = (standings[at + KINDS] as number) + ((outcome[row] as number) & ((1 << RESPONSE_BITS) - 1));
    kind[row] = own;
    counts[own] = (counts[own] as number) + 1;
    address[row] = standings[at + ADDRESS] as number;
  }
  return counts;
}

/** Judges each sender once for each period in which its evidence stays the same. */
export function judgeHits(table: HitTable, context: AuditContext): JudgedHits {
  const judge = new SenderJudge(table.senders, { ...context, operators: operatorsSought(context) });
  const book = new KindBook(context);
  const addresses = new AddressBook(table.senders.size);
  const signs = new ProxySigns(table.visits, judge, context.index);
  const size = table.hits.sender.length;
  const judged = {
    table,
    kind: new Uint16Array(size),
    address: new Uint32Array(size),
    kinds: book.kinds,
    addresses,
    signs,
  };
  const standings = new Uint32Array(table.senders.size * STANDING);
  const counts = fillColumns(judged, standings, (sender, second) => {
    const standing = judge.standingAt(sender, 1000 * second);
    const at = sender * STANDING;
    standings[at + FROM] = secondOf(standing.period.from);
    standings[at + UNTIL] = secondOf(standing.period.until);
    standings[at + KINDS] = book.firstOf(standing);
    standings[at + ADDRESS] = addresses.idOf(standing.address);
    signs.note(standing, 1000 * second);
  });
  book.kinds.forEach((kind, number) => {
    kind.hits = counts[number] as number;
  });
  return judged;
}

export function countHits({ kinds }: JudgedHits, test: (kind: HitKind) => boolean): number {
  return kinds.reduce((sum, kind) => (kind.hits > 0 && test(kind) ? sum + kind.hits : sum), 0);
}

/** For each kind, the group that a query counts it in, or -1. */
export function groupsOf({ kinds }: JudgedHits, groupOf: (kind: HitKind) => number): Int8Array {
  return Int8Array.from(kinds, groupOf);
}

function fillRows(kind: Uint16Array, chosen: Int8Array, rows: Uint32Array): void {
  for (let row = 0, count = 0; row < kind.length; row++) {
    rows[count] = row;
    count += chosen[kind[row] as number] as number;
  }
}

/** The rows of some kinds, in the log's order. */
export function rowsWhere(judged: JudgedHits, isChosen: (kind: HitKind) => boolean): Uint32Array {
  const count = countHits(judged, isChosen);
  const rows = new Uint32Array(count + 1);
  if (count > 0)
    fillRows(
      judged.kind,
      groupsOf(judged, (kind) => Number(isChosen(kind))),
      rows,
    );
  return rows.subarray(0, count);
}

import { crawlerRules } from "../registry/crawlers";
import type { CrawlerRules } from "../registry/schema";
import { operatorsOf } from "../registry/scope";
import { operatorName } from "../registry/sources";
import { formatList } from "../text/format";

/** Whose hits an audit counts. It holds ids, so that it can pass between threads. */
export interface AuditScope {
  /** The operators whose claims are reported. Undefined stands for all. */
  operators: readonly string[] | undefined;
  /** The crawlers whose refusals count. */
  protect: readonly string[];
}

function protectedIn({ protect }: Pick<AuditScope, "protect">): CrawlerRules[] {
  return crawlerRules.filter(({ id }) => protect.includes(id));
}

/** A protected crawler is looked for even if it is not reported, or its refusals would pass for none. */
export function operatorsSought(scope: AuditScope): string[] | undefined {
  return scope.operators && [...new Set([...scope.operators, ...operatorsOf(protectedIn(scope))])];
}

export interface ProtectedGroup {
  id: string;
  name: string;
  crawlers: string[];
}

/** An operator where all of its crawlers are protected, and else each crawler by itself. */
export function protectedGroups(protect: readonly string[]): ProtectedGroup[] {
  return operatorsOf(protectedIn({ protect })).flatMap((operator) => {
    const own = crawlerRules.filter((crawler) => crawler.operator === operator);
    const chosen = own.filter(({ id }) => protect.includes(id));
    return chosen.length === own.length
      ? [{ id: operator, name: operatorName(operator), crawlers: own.map(({ id }) => id) }]
      : chosen.map(({ id, name }) => ({ id, name, crawlers: [id] }));
  });
}

export function nameProtected(protect: readonly string[]): string {
  const names = protectedGroups(protect).map(({ name }) => name);
  return names.length > 3 ? "protected crawlers" : formatList(names);
}

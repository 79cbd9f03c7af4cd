import { type Sample, sampleOf } from "./column";
import type { CustomFormat } from "./custom-format";
import { describedLayout, findLayout, type LayoutQuestion } from "./find-layout";
import { Layout, type LayoutPlan } from "./layout";
import type { LayoutView } from "./layout-view";
import { outlineOf } from "./split-line";
import type { Template } from "./template";

const MOST_LAYOUTS = 64;
/** A search takes milliseconds, so a file of other text gets only so many. Lines that name a crawler have their own. */
const MOST_FAILURES = { plain: 60, naming: 200 };
const MOST_RELEARNINGS = 60;
const FEWEST_AHEAD = 8;
const MOST_OUTLINES = 10_000;
const MAY_HOLD_TIME = /\d:\d\d|\d{10}|\d[-/.]\w+[-/.]\d|\de\+?\d/;

/** The sample, led by a line of its most common shape. */
function byMajority({ block, lines }: Sample): Sample {
  const groups = new Map<string, Sample["lines"]>();
  for (const line of lines) {
    if (!MAY_HOLD_TIME.test(line.text) || line.text.startsWith("#")) continue;
    const outline = outlineOf(line.text);
    groups
      .set(outline, groups.get(outline) ?? [])
      .get(outline)
      ?.push(line);
  }
  const [usual] = [...groups.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  return { block, lines: usual ? [usual, ...lines.filter((line) => line !== usual)] : lines };
}

/** Lines of one shape can't be told apart, so they can't have their user agents in two places. */
function contradicts({ template, positions }: LayoutPlan, { plan, hasJson, isProvisional }: Layout): boolean {
  const shapeOf = ({ cells, separator }: Template): string =>
    JSON.stringify([separator, cells.map(({ before }) => before)]);
  const [agent, known] = [positions.userAgent?.[0], plan.positions.userAgent?.[0]];
  if (hasJson || isProvisional || agent === undefined || known === undefined) return false;
  return agent !== known && shapeOf(template) === shapeOf(plan.template);
}

function keyOf({ view, isProvisional, blankCells, ...plan }: LayoutPlan): string {
  return JSON.stringify(plan);
}

/** The layouts that one log has shown so far. */
export class LayoutLearner {
  /** Those that apply now, in the order in which they are tried. */
  active: Layout[];
  /** Also those of earlier headers. */
  readonly all: Layout[];
  question: LayoutQuestion | undefined;
  /** The columns of lines in which no layout was found. */
  unreadView: LayoutView | undefined;
  private relearnings = 0;
  private header: readonly Template[] = [];
  private readonly described: Layout[];
  private readonly byPlan = new Map<string, Layout>();
  private readonly misses = new Map<string, number>();
  private readonly failures = { plain: 0, naming: 0 };

  constructor(private readonly custom: CustomFormat) {
    this.described = custom.described.map((format) => new Layout(describedLayout(format, custom)));
    this.active = [...this.described];
    this.all = [...this.described];
  }

  /** The rows under a header have its columns, whatever those before it had. Says whether it is new. */
  startHeader(header: readonly Template[]): boolean {
    if (JSON.stringify(header) === JSON.stringify(this.header)) return false;
    this.header = header;
    this.active = [...this.described];
    this.misses.clear();
    return true;
  }

  promote(layout: Layout): void {
    const { active } = this;
    // A layout with no user agent would take lines that another reads whole.
    if (active[0] === layout || !layout.plan.view.fields.userAgent || this.described.length > 0) return;
    this.active = [layout, ...active.filter((other) => other !== layout)];
  }

  /** Looks for the layout of a line that no active one reads. Gives those that are new, with one of the `separators` if given. */
  learn(text: string, namesCrawler: boolean, takeSample: () => Sample, separators?: string[]): Layout[] {
    const kind = namesCrawler ? "naming" : "plain";
    if (this.failures[kind] >= MOST_FAILURES[kind] || !MAY_HOLD_TIME.test(text)) return [];
    const outline = `${kind} ${outlineOf(text)}`;
    const misses = (this.misses.get(outline) ?? 0) + 1;
    if (this.misses.size >= MOST_OUTLINES) this.misses.clear();
    this.misses.set(outline, misses);
    // A shape that failed is tried again ever more rarely.
    if ((misses & (misses - 1)) !== 0) return [];
    const sample = takeSample();
    // The usual shape comes first, so that no client's line can set the columns for everyone's.
    const usual =
      this.all.length === 0 && this.header.length === 0 ? this.search(byMajority(sample)) : undefined;
    const isRead = usual && usual.match(sample.block, sample.lines[0]?.start ?? 0) >= 0;
    const found = [usual, isRead ? undefined : this.search(sample, separators)].flatMap(
      (layout) => layout ?? [],
    );
    if (found.length > 0) this.misses.delete(outline);
    else this.failures[kind]++;
    return found;
  }

  /**
   * Infers a layout afresh from the lines that follow one that surprised it. It stays if they bear it
   * out, and then is ever slower to be surprised.
   */
  relearn(layout: Layout, { block, lines }: Sample): void {
    const start = lines[0]?.start ?? 0;
    const ahead = sampleOf(block, start, start);
    const isFirst = layout.isProvisional;
    layout.isProvisional = false;
    layout.patience = ++this.relearnings > MOST_RELEARNINGS ? 2 ** 30 : this.relearnings ** 2;
    if (this.described.includes(layout)) return;
    // A few lines may all be one client's.
    const sample = ahead.lines.length >= FEWEST_AHEAD && !isFirst ? ahead : { block, lines };
    const { plan, question } = findLayout(sample, this.header, this.custom, [layout.plan.template.separator]);
    if (!question && (!plan?.positions.userAgent?.length || keyOf(plan) === keyOf(layout.plan))) return;
    this.question ??= question;
    this.active = this.active.filter((other) => other !== layout);
    const successor = plan && this.activate(plan);
    if (successor) Object.assign(successor, { isProvisional: false, patience: 1 });
  }

  private search(sample: Sample, separators?: string[]): Layout | undefined {
    const { plan, question, view } = findLayout(sample, this.header, this.custom, separators);
    this.question ??= question;
    this.unreadView ??= view;
    return plan && this.activate(plan);
  }

  private activate(plan: LayoutPlan): Layout | undefined {
    if (this.active.some((layout) => contradicts(plan, layout))) return undefined;
    const key = keyOf(plan);
    const known = this.byPlan.get(key);
    if (known ? this.active.includes(known) : this.active.length >= MOST_LAYOUTS) return undefined;
    const layout = known ?? new Layout(plan);
    if (!known) this.all.push(layout);
    this.byPlan.set(key, layout);
    this.active.push(layout);
    this.promote(layout);
    return layout;
  }
}

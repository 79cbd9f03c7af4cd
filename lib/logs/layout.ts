import { toByteString } from "../text/bytes";
import { type Block, blockOf, QUOTE, SPACE, textBetween } from "./byte-search";
import { LOG_FIELDS, type LogField } from "./fields";
import { JsonScanner, unescapeJson } from "./json-scanner";
import type { LayoutView } from "./layout-view";
import { TimeReader } from "./log-time";
import { AGENT_HEADER, holdsAddress, looksLikeStatus } from "./looks";
import { type Template, TemplateMatcher } from "./template";

/** A template, and where in it each field is. */
export interface LayoutPlan {
  template: Template;
  jsonPaths: string[];
  /** Cells count from 0, and the JSON paths follow them. */
  positions: Partial<Record<LogField, number[]>>;
  peerHasPort?: boolean;
  isStatusUnsure?: boolean;
  /** The cells in which an address shows that a client has moved the peer. */
  movable?: number[];
  /** The cells that were empty in the whole sample, so that their meaning is open. */
  blankCells?: number[];
  isProvisional?: boolean;
  /** The user agent's column holds a whole request with its headers, as F5 logs it. */
  isAgentInRequest?: boolean;
  view: LayoutView;
}

/** Each field's number, by which a `Layout` is asked for it. */
export const FIELD = Object.fromEntries(LOG_FIELDS.map((field, number) => [field, number])) as Record<
  LogField,
  number
>;

const [DASH, SLASH, ZERO, COLON] = [45, 47, 48, 58];
const NEVER_AGENTS: readonly LogField[] = [
  "ip",
  "userAgent",
  "time",
  "date",
  "status",
  "path",
  "query",
  "size",
];

/** A crawler's user agent has a space, a dash or a slash within it, and is no URL. */
function mayHoldAgent(view: DataView, start: number, end: number): boolean {
  for (let at = start + 1; at < end; at++) {
    const byte = view.getUint8(at);
    if (byte === SLASH) return view.getUint8(at - 1) !== COLON;
    if (byte === SPACE || byte === DASH) return true;
  }
  return false;
}

const STATUS = FIELD.status;
const SHORTEST_ADDRESS = 7;
const USUAL_STATUSES = Uint8Array.from({ length: 1000 }, (_, code) =>
  Number(code === 0 || looksLikeStatus(String(code))),
);

/** Any value but a bare number is left to the reader of statuses. */
function isUsualStatus(view: DataView, start: number, end: number): boolean {
  let code = 0;
  for (let at = start; at < end; at++) {
    const digit = view.getUint8(at) - ZERO;
    if (digit >>> 0 > 9) return true;
    code = 10 * code + digit;
  }
  return USUAL_STATUSES[code] === 1;
}

/** Reads lines of one layout. After `match`, it stands for that line. */
export class Layout {
  /** The bytes of the field that was last found. */
  start = 0;
  end = 0;
  block: Block = blockOf("");
  /** How many lines it has read, and how many of them were claims. */
  lines = 0;
  claims = 0;
  /** A log that cuts user agents has none longer than those that it cut. */
  longestAgent = 0;
  cutAgents = 0;
  readonly times: TimeReader;
  readonly hasJson: boolean;
  readonly hasFreeAgent: boolean;
  /** It was inferred from monitors' lines alone. */
  isProvisional: boolean;
  /** How many surprises to let pass before it is inferred afresh. */
  patience = 0;
  private readonly blankSlots: Int32Array;
  private readonly matcher: TemplateMatcher;
  private readonly spans: Int32Array;
  /** The places in `spans` of every field's columns, and where each field's run of them starts. */
  private readonly slots: Int32Array;
  private readonly firstSlots: Int32Array;
  private readonly otherSlots: Int32Array;
  private readonly agentSlots: number[];
  private readonly movable: number[];
  private readonly fieldInRequest: number;
  private slot = 0;

  constructor(readonly plan: LayoutPlan) {
    const { template, positions } = plan;
    this.matcher = new TemplateMatcher(template, new JsonScanner(plan.jsonPaths));
    this.spans = this.matcher.spans;
    const runs = LOG_FIELDS.map((field) => positions[field] ?? []);
    this.slots = Int32Array.from(runs.flat(), (position) => 2 * position);
    this.firstSlots = Int32Array.from([...runs, []], (_, field) => runs.slice(0, field).flat().length);
    const read = NEVER_AGENTS.flatMap((field) => positions[field] ?? []);
    this.otherSlots = Int32Array.from(
      template.cells.flatMap(({ isJson }, position) =>
        isJson || read.includes(position) ? [] : 2 * position,
      ),
    );
    this.agentSlots = positions.userAgent?.map((position) => 2 * position) ?? [];
    this.hasJson = template.cells.some(({ isJson }) => isJson);
    this.hasFreeAgent = template.cells[positions.userAgent?.[0] ?? -1]?.isFree ?? false;
    this.isProvisional = plan.isProvisional ?? false;
    this.blankSlots = Int32Array.from(plan.blankCells ?? [], (position) => 2 * position);
    this.fieldInRequest = plan.isAgentInRequest ? FIELD.userAgent : -1;
    this.movable = plan.movable ?? [];
    this.times = new TimeReader(plan.view.dateOrder);
  }

  /** Gives the start of the next line, or -1 if this one has another layout. */
  match(block: Block, start: number, knownStart = -1, knownEnd = -1): number {
    this.block = block;
    return this.matcher.match(block.view, start, knownStart, knownEnd);
  }

  has(field: number): boolean {
    return this.firstSlots[field] !== this.firstSlots[field + 1];
  }

  /** Sets `start` and `end` to the field's value, if the line has one. `skipped` columns are passed over. */
  find(field: number, skipped = 0): boolean {
    const { spans, slots, firstSlots } = this;
    for (let at = (firstSlots[field] as number) + skipped; at < (firstSlots[field + 1] as number); at++) {
      const slot = slots[at] as number;
      const start = spans[slot] as number;
      const end = spans[slot + 1] as number;
      if (end - start > 1 || (end > start && this.block.view.getUint8(start) !== DASH)) {
        this.start = start;
        this.end = end;
        this.slot = slot;
        return field !== this.fieldInRequest || this.narrowToAgent();
      }
    }
    return false;
  }

  /** A field's value, without the escapes of JSON or CSV. */
  text(field: number): string | undefined {
    if (!this.find(field)) return undefined;
    const { bytes } = this.block;
    const raw = textBetween(bytes, this.start, this.end);
    if (this.slot >= 2 * this.plan.template.cells.length) return unescapeJson(raw);
    return bytes[this.start - 1] === QUOTE ? raw.replaceAll('""', '"') : raw;
  }

  /** How many of the bytes in front of the field that was last found are the same in every line. */
  fixedBytesBefore(): number {
    const { template, jsonPaths } = this.plan;
    const key = jsonPaths[this.slot / 2 - template.cells.length]?.split(".").at(-1);
    return key === undefined ? (template.cells[this.slot / 2]?.before.length ?? 0) : `"${key}":"`.length;
  }

  /** Whether a claim's line shows that the columns may have changed, or that the sample left some open. */
  isSurprised(): boolean {
    const { spans, blankSlots, block } = this;
    let isOdd = this.isProvisional;
    for (let at = 0; at < blankSlots.length; at++) {
      const slot = blankSlots[at] as number;
      isOdd ||=
        (spans[slot + 1] as number) - (spans[slot] as number) >= SHORTEST_ADDRESS &&
        holdsAddress(this.textAt(slot));
    }
    isOdd ||= this.find(STATUS) && !isUsualStatus(block.view, this.start, this.end);
    return isOdd && --this.patience < 0;
  }

  hasMovedPeer(): boolean {
    return (
      this.movable.length > 0 && this.movable.some((position) => holdsAddress(this.textAt(2 * position)))
    );
  }

  /** Whether a user agent could stand somewhere else than in its field. */
  hasOtherText(): boolean {
    const { spans, otherSlots, block } = this;
    for (let at = 0; at < otherSlots.length; at++) {
      const slot = otherSlots[at] as number;
      if (mayHoldAgent(block.view, spans[slot] as number, spans[slot + 1] as number)) return true;
    }
    // A record that has the key, with nothing under it, has not moved its user agent.
    return this.hasJson && !this.agentSlots.some((slot) => spans[slot + 1] !== 0);
  }

  /** The cells in which one could. */
  otherCells(withReferrer: boolean): string[] {
    const referrer = !withReferrer && this.find(FIELD.referrer) ? this.slot : -1;
    return [...this.otherSlots].flatMap((slot) => (slot === referrer ? [] : this.textAt(slot)));
  }

  private narrowToAgent(): boolean {
    const [start, end] = AGENT_HEADER.exec(toByteString(this.block.bytes.subarray(this.start, this.end)))
      ?.indices?.[1] ?? [0, 0];
    [this.start, this.end] = [this.start + start, this.start + end];
    return end > start;
  }

  private textAt(slot: number): string {
    return textBetween(this.block.bytes, this.spans[slot] as number, this.spans[slot + 1] as number);
  }
}

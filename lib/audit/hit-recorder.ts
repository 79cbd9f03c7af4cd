import { CLAIM_CODES } from "../logs/agents";
import { HitFields } from "../logs/hit-fields";
import { Interner, NO_ROOM } from "../logs/interner";
import { FIELD, type Layout } from "../logs/layout";
import type { LogSink } from "../logs/log-reader";
import { NO_TIME } from "../logs/log-time";
import { lastAddressIn } from "../logs/looks";
import { createDictionaries, MOST_HITS, RESPONSE_BITS, ROW_LENGTH, TooLargeError } from "./hit-table";
import { PathQueue } from "./path-queue";
import { NOT_A_HIT, responseOf } from "./response";

/** The hits of one log, or of a run of its lines. */
export interface Recording {
  hits: Uint32Array[];
  visits: Uint32Array[];
  /** The earliest and the latest time seen, in seconds. */
  first: number;
  last: number;
}

const BLOCK_LENGTH = ROW_LENGTH * 2 ** 14;
const MOST_VISITS = 100_000;
const { requestId: REQUEST_ID, count: COUNT } = FIELD;
const REMEMBERED_REQUESTS = { entries: 50_000, bytes: 2 ** 23 };

/** A spreadsheet may group a number's digits. */
function countIn(line: Layout): number {
  const count = Number(line.text(COUNT)?.replace(/[,.\s](?=\d{3}\b)/g, ""));
  if (count > MOST_HITS) throw new TooLargeError();
  return count >= 1 ? Math.floor(count) : 1;
}

/** Grows by blocks, so that nothing is copied. */
class Rows {
  count = 0;
  private blocks: Uint32Array[] = [];
  private block = new Uint32Array(BLOCK_LENGTH);
  private filled = 0;

  add(sender: number, text: number, time: number, outcome: number): void {
    if (this.filled === BLOCK_LENGTH) this.startBlock();
    const { block, filled } = this;
    block[filled] = sender;
    block[filled + 1] = text;
    block[filled + 2] = time;
    block[filled + 3] = outcome;
    this.filled += ROW_LENGTH;
    this.count++;
  }

  /** A block holds a whole number of batches, so these rows are all in the last. */
  setLastTexts(ids: Int32Array): void {
    const { block } = this;
    const first = this.filled - ROW_LENGTH * ids.length;
    for (let row = 0; row < ids.length; row++) block[first + ROW_LENGTH * row + 1] = ids[row] as number;
  }

  private startBlock(): void {
    if (this.count >= MOST_HITS) throw new TooLargeError();
    this.blocks.push(this.block);
    [this.block, this.filled] = [new Uint32Array(BLOCK_LENGTH), 0];
  }

  take(): Uint32Array[] {
    const blocks = [...this.blocks, this.block.slice(0, this.filled)];
    [this.blocks, this.filled] = [[], 0];
    return blocks;
  }
}

/** Turns the lines that a reader finds into rows of integers. */
export class HitRecorder implements LogSink {
  readonly dictionaries = createDictionaries();
  private readonly fields = new HitFields();
  private readonly paths = new PathQueue(this.dictionaries.paths);
  private readonly hits = new Rows();
  private readonly visits = new Rows();
  private readonly notAddresses = new Set<number>();
  private requests = [new Interner(REMEMBERED_REQUESTS), new Interner(REMEMBERED_REQUESTS)] as const;
  private first = Number.POSITIVE_INFINITY;
  private latest = Number.NEGATIVE_INFINITY;

  claim(line: Layout, code: number): "ip" | "time" | undefined {
    const { fields } = this;
    const sender = this.senderOf(line, code);
    if (sender < 0) return "ip";
    const time = this.timeOf(line);
    if (time === NO_TIME) return "time";
    const status = fields.statusOf(line, 0);
    const response = responseOf(line, fields, status);
    if (response === NOT_A_HIT || (line.has(REQUEST_ID) && this.isRepeat(line))) return undefined;
    fields.findPath(line);
    for (let count = line.has(COUNT) ? countIn(line) : 1; count > 0; count--) {
      this.hits.add(sender, 0, time, (status << RESPONSE_BITS) | response);
      if (this.paths.add(fields.view, fields.start, fields.end)) this.hits.setLastTexts(this.paths.take());
    }
    return undefined;
  }

  visit(line: Layout, weight: number): void {
    const time = this.timeOf(line);
    if (time === NO_TIME || this.visits.count >= MOST_VISITS) return;
    const sender = this.senderOf(line, CLAIM_CODES);
    if (sender < 0 || !line.find(FIELD.userAgent)) return;
    this.visits.add(
      sender,
      this.dictionaries.agents.idOf(line.block.view, line.start, line.end, 0),
      time,
      weight,
    );
  }

  last(line: Layout): void {
    this.timeOf(line);
  }

  /** What was recorded since the last call. */
  take(): Recording {
    this.hits.setLastTexts(this.paths.take());
    const recording = {
      hits: this.hits.take(),
      visits: this.visits.take(),
      first: this.first,
      last: this.latest,
    };
    [this.first, this.latest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const requests of this.requests) if (requests.size > 0) requests.clear();
    return recording;
  }

  private timeOf(line: Layout): number {
    const time = this.fields.timeOf(line);
    if (time === NO_TIME) return time;
    if (time < this.first) this.first = time;
    if (time > this.latest) this.latest = time;
    return time;
  }

  /** Below 0 if the peer is no address. */
  private senderOf(line: Layout, code: number): number {
    const { fields, notAddresses } = this;
    const { senders } = this.dictionaries;
    if (!fields.findSender(line)) return -1;
    const known = senders.size;
    const sender = senders.idOf(fields.view, fields.start, fields.end, code);
    if (sender === NO_ROOM) throw new TooLargeError();
    if (sender === known) this.check(sender);
    return notAddresses.size > 0 && notAddresses.has(sender) ? -1 : sender;
  }

  private check(sender: number): void {
    const text = this.dictionaries.senders.textOf(sender);
    if (lastAddressIn(text.includes("\n") ? text.slice(0, text.indexOf("\n")) : text) === undefined)
      this.notAddresses.add(sender);
  }

  /** Vercel logs a request once for each of its messages, and a background revalidation as status -1. */
  private isRepeat(line: Layout): boolean {
    if (line.text(FIELD.status) === "-1") return true;
    if (!line.find(REQUEST_ID)) return false;
    const [recent, older] = this.requests;
    const { view } = line.block;
    const end = Math.min(line.end, line.start + 100);
    // The older table is full, so asking it adds nothing.
    if (older.size > 0 && older.idOf(view, line.start, end, 0) !== NO_ROOM) return true;
    const known = recent.size;
    const isRepeat = recent.idOf(view, line.start, end, 0) < known;
    if (recent.size === REMEMBERED_REQUESTS.entries) {
      older.clear();
      this.requests = [older, recent];
    }
    return isRepeat;
  }
}

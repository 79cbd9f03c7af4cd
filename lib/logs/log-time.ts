import { type DateOrder, readDate } from "../text/dates";
import { textBetween } from "./byte-search";

const LONGEST_TIME = 64;
const [DOT, ZERO, COLON] = [46, 48, 58];
const MOST_REMEMBERED = 10_000;
const CLOCK = /(?<=[T:\s_])(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?![\d:])(?:[.,]\d+)?(?![\d.,]| ?[ap]m)/i;

export const NO_TIME = -1;

/** Spreadsheets count days from the end of 1899. */
const DAYS_BEFORE_1970 = 25_569;

/** A spreadsheet's date and time from 2009 to 2036, saved as a number. */
export function looksLikeSerialDate(text: string): boolean {
  return /^4\d{4}[.,]\d{4,}$/.test(text);
}

/** A logged time in milliseconds. Some JSON writers give Unix time an exponent. */
export function readLogTime(text: string, order?: DateOrder): number | undefined {
  if (text.length > LONGEST_TIME) return undefined;
  if (looksLikeSerialDate(text))
    return Math.round((Number(text.replace(",", ".")) - DAYS_BEFORE_1970) * 86_400) * 1000;
  const isFloat = /^(?:\d\.\d+e\+?\d\d?|\d{13}\.\d+)$/i.test(text);
  const date = readDate(isFloat ? Number(text).toFixed(0) : text, order);
  return date.ok ? date.value : undefined;
}

/** Two digits as a number, or else a number too large for any clock. */
function twoDigits(view: DataView, at: number): number {
  const tens = view.getUint8(at) - ZERO;
  const ones = view.getUint8(at + 1) - ZERO;
  return tens >>> 0 < 10 && ones >>> 0 < 10 ? tens * 10 + ones : 100;
}

function unixSeconds(view: DataView, start: number, end: number): number {
  let seconds = 0;
  let at = start;
  for (; at < end; at++) {
    const digit = view.getUint8(at) - ZERO;
    if (digit >>> 0 >= 10) break;
    if (at - start < 10) seconds = seconds * 10 + digit;
  }
  const digits = at - start;
  const isWhole = at === end ? digits % 3 === 1 && digits <= 19 : digits === 10 && view.getUint8(at) === DOT;
  return isWhole && digits >= 10 ? seconds : NO_TIME;
}

/** Reads times from their bytes. A line's date is nearly always the last line's, so only its clock is read. */
export class TimeReader {
  /** The last time's text in words, and masks that leave out its clock. */
  private readonly words = new Int32Array(LONGEST_TIME / 4 + 1);
  private readonly masks = new Int32Array(LONGEST_TIME / 4 + 1);
  private length = -1;
  private clock = 0;
  private midnight = 0;
  private readonly midnights = new Map<string, number | undefined>();

  constructor(private readonly order: DateOrder | undefined) {}

  /** Seconds since 1970, or `NO_TIME`. */
  read(view: DataView, start: number, end: number): number {
    if (this.hasLastDate(view, start, end)) {
      const seconds = this.secondsOfDay(view, start + this.clock);
      if (seconds !== NO_TIME) return this.midnight + seconds;
    }
    const unix = unixSeconds(view, start, end);
    const seconds = unix === NO_TIME ? this.readAfresh(view, start, end) : unix;
    return seconds < 2 ** 32 ? seconds : NO_TIME;
  }

  private hasLastDate(view: DataView, start: number, end: number): boolean {
    if (end - start !== this.length) return false;
    const { words, masks } = this;
    for (let at = start, word = 0; at < end; at += 4, word++)
      if ((view.getInt32(at, true) & (masks[word] as number)) !== words[word]) return false;
    return true;
  }

  private secondsOfDay(view: DataView, at: number): number {
    const hours = twoDigits(view, at);
    const minutes = twoDigits(view, at + 3);
    const seconds = twoDigits(view, at + 6);
    const isClock = hours < 24 && minutes < 60 && seconds < 60 && view.getUint8(at + 2) === COLON;
    return isClock ? (hours * 60 + minutes) * 60 + seconds : NO_TIME;
  }

  private readAfresh(view: DataView, start: number, end: number): number {
    if (end - start > LONGEST_TIME) return NO_TIME;
    const text = textBetween(new Uint8Array(view.buffer), start, end);
    const clock = text.length === end - start ? CLOCK.exec(text) : null;
    const clockEnd = clock ? clock.index + clock[0].length : 0;
    const midnight = clock && this.midnightOf(`${text.slice(0, clock.index)}00:00:00${text.slice(clockEnd)}`);
    if (!clock || !midnight) return Math.floor((readLogTime(text, this.order) ?? 1000 * NO_TIME) / 1000);
    this.masks.fill(0);
    for (let at = 0; at < text.length; at++) {
      if (at >= clock.index && at < clockEnd) continue;
      this.masks[at >> 2] = (this.masks[at >> 2] as number) | (255 << (8 * (at & 3)));
    }
    for (let at = 0; at < text.length; at += 4)
      this.words[at >> 2] = view.getInt32(start + at, true) & (this.masks[at >> 2] as number);
    [this.length, this.clock, this.midnight] = [text.length, clock.index, midnight / 1000];
    return this.midnight + this.secondsOfDay(view, start + clock.index);
  }

  private midnightOf(text: string): number | undefined {
    const { midnights } = this;
    if (midnights.size >= MOST_REMEMBERED) midnights.clear();
    if (!midnights.has(text)) midnights.set(text, readLogTime(text, this.order));
    return midnights.get(text);
  }
}

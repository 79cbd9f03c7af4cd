import { meaningOf } from "./labels";
import { agentLikeness, looksLikeAgent, looksLikeMethod, looksLikeProduct, looksLikeTime } from "./looks";
import type { Cell, Template } from "./template";

/** A cell of the line that a template was made from. */
export interface Piece extends Cell {
  start: number;
  value: string;
}

export interface SplitLine extends Template {
  cells: Piece[];
}

/** In the order in which they are tried. Spaces come last, since the others' cells hold them too. */
export const SEPARATORS = ["\t", "|", ",", ";", " "];
const MOST_CELLS = 200;
const MOST_DATE_WORDS = 6;

/** The file and the line number that grep puts in front. A number from 2000 to 3999 may be the start of an IPv6 address. */
const GREP_PREFIX =
  /^(?:([\w./-]{0,200}(?:log|txt)[\w.-]{0,40}):(?=\S))?(?:(\d+):(?=\d+\.\d+\.|\[|(?<!(?<!\d)[23]\d{3}:)[23][\da-f]{3}:))?/;
const LABEL = /([A-Za-z_@][\w.@()-]{0,60})(=|:(?!\/\/) ?)/y;
const LABEL_IN_BRACKETS = /^([A-Za-z][\w-]{1,30})(?:[:=] ?| )(?=[^\s/])/;
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "[": "]", "(": ")", "{": "}" };
const QUOTED = /"(?:[^"\\]|\\.)*"/sy;
const QUOTED_IN_SHEET = /"(?:[^"]|""|"(?! *(?:[,;|\t]|$)))*"/y;
const WORD_OR_LIST = /\/\S*|\S+(?:(?:(?<=,) +| : )\S+)*/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Builds a template from left to right. What lies between two cells is fixed text. */
class Splitter {
  readonly cells: Piece[] = [];
  private taken = 0;
  private readonly text: string;
  private readonly hasManyLabels: boolean;
  /** OpenLiteSpeed can put quotes around a whole line, and leave those within it as they are. */
  private readonly isWhollyQuoted: boolean;

  constructor(
    line: string,
    private readonly separator: string,
  ) {
    this.isWhollyQuoted = separator === " " && /^"[^"]+\] "[^"].*"$/s.test(line);
    const text = this.isWhollyQuoted ? line.slice(0, -1) : line;
    this.text = text;
    this.hasManyLabels =
      (text.match(/(?:^|[\s|,;])[A-Za-z_][\w.-]*=|(?:^|\t)[A-Za-z_@][\w-]*:(?!\/\/)/g)?.length ?? 0) > 2;
  }

  split(): SplitLine | undefined {
    const { text, separator, cells } = this;
    let at = this.isWhollyQuoted ? 1 : this.takeGrepPrefix();
    while (at <= text.length && cells.length <= MOST_CELLS) {
      while (text[at] === " ") at++;
      if (separator === " " && at === text.length) break;
      at = this.takeCell(at);
      if (at < 0) return undefined;
      at++;
    }
    const after = text.slice(this.taken) + (this.isWhollyQuoted ? '"' : "");
    return cells.length > MOST_CELLS ? undefined : { cells, after, separator };
  }

  private add(start: number, end: number, more: Partial<Cell> = {}): number {
    const between = this.text.slice(this.taken, start);
    // The matcher itself passes over the padding in front of a bare cell.
    const padding = this.separator === " " ? /(?<= ) +$/ : / +$/;
    const before = more.isJson ? between : between.replace(padding, "");
    this.cells.push({ before, start, value: this.text.slice(start, end).trim(), ...more });
    this.taken = end;
    return end;
  }

  private takeGrepPrefix(): number {
    const [prefix = "", file, line] = (this.separator !== "\t" && GREP_PREFIX.exec(this.text)) || [];
    if (file) this.add(0, file.length);
    if (line) this.add(prefix.length - line.length - 1, prefix.length - 1);
    return prefix.length;
  }

  /** Gives the place of the separator after the cell, or -1 if the line is malformed. */
  private takeCell(from: number): number {
    const { text, separator } = this;
    const [label, start] = this.labelAt(from);
    if (/^\{\s*"/.test(text.slice(start, start + 8)))
      return this.add(start, text.lastIndexOf("}") + 1 || text.length, { isJson: true });
    if (separator !== " ") return this.takeDelimited(start, label);
    const glued = this.takeGlued(start);
    if (glued !== undefined) return glued;
    const end = this.takeWrapped(start, label);
    if (end === undefined) return this.takeWords(start, label);
    // A list's comma, or a colon, may follow the closing mark.
    const next = /[,;:]/.test(text[end] ?? "") ? end + 1 : end;
    return end >= 0 && (next === text.length || text[next] === " ") ? next : -1;
  }

  private labelAt(at: number): [label: string | undefined, valueStart: number] {
    const [whole, label = "", sign] = matchAt(LABEL, this.text, at) ?? [];
    if (!whole) return [undefined, at];
    const isList = this.hasManyLabels && (sign === "=" || this.separator === "\t");
    const isLabel = isList || meaningOf(label) || (sign === "=" && this.text[at + whole.length] === '"');
    return isLabel ? [label, at + whole.length] : [undefined, at];
  }

  private takeDelimited(start: number, label: string | undefined): number {
    const { text, separator } = this;
    const endAfter = (at: number): number => `${text}${separator}`.indexOf(separator, at);
    let end = endAfter(start + (matchAt(QUOTED_IN_SHEET, text, start)?.[0].length ?? 0));
    // An unquoted user agent has commas and semicolons of its own, within its brackets or before them.
    const goesOn = (): boolean =>
      /\([^)]*$/.test(text.slice(start, end)) || /^ [(+]/.test(text.slice(end + 1, end + 3));
    if (text[start] !== '"' && agentLikeness(text.slice(start, end)) > 0)
      while (end < text.length && goesOn()) end = endAfter(end + 1);
    return this.add(start, end, { label });
  }

  /** A level that touches the address after it, as in `[info]1.2.3.4`, or a peer and its `(forwarded, addresses)`. */
  private takeGlued(start: number): number | undefined {
    const level = matchAt(/\[[a-z]{4,7}\](?=[\da-f:])/iy, this.text, start)?.[0];
    if (level) return this.add(start + 1, start + level.length - 1);
    const [both, peer = ""] = matchAt(/([\da-f]*[.:][\da-f.:]+)\([^)]*\)(?= )/iy, this.text, start) ?? [];
    if (!both) return undefined;
    this.add(start, start + peer.length);
    return this.add(start + peer.length + 1, start + both.length - 1, { label: "forwarded" }) + 1;
  }

  /** A cell in quotes or brackets. Undefined if there is none here. */
  private takeWrapped(start: number, label: string | undefined): number | undefined {
    const { text } = this;
    const closer = CLOSERS[text[start] ?? ""];
    if (!closer) return undefined;
    if (closer === '"') {
      const length = matchAt(QUOTED, text, start)?.[0].length;
      return length ? this.add(start + 1, start + length - 1, { label }) + 1 : -1;
    }
    const end = `${text} `.indexOf(`${closer} `, start + 1);
    if (end < 0 || /^\[[\da-f:.]+\]:\d/i.test(text.slice(start, start + 50))) return undefined;
    const inside = text.slice(start + 1, end);
    if (closer === "}") {
      // HAProxy's captured headers.
      let at = start + 1;
      for (const capture of inside.split("|")) at = this.add(at, at + capture.length) + 1;
      return at;
    }
    const isValue =
      closer !== "]" || looksLikeTime(inside) || looksLikeAgent(inside) || /^[A-Z]+ \//.test(inside);
    const [opening = "", name = label] = (!isValue && LABEL_IN_BRACKETS.exec(inside)) || [];
    return this.add(start + 1 + opening.length, end, { label: name }) + 1;
  }

  /** A word or a list, or the several words of a date or a user agent. */
  private takeWords(start: number, label: string | undefined): number {
    const { text } = this;
    const words = [...text.slice(start, start + 2000).matchAll(/\S+/g)];
    const endOf = (count: number): number =>
      start + (words[count - 1]?.index ?? 0) + (words[count - 1]?.[0].length ?? 0);
    if (text[start] === " " || start === text.length) return this.add(start, start, { label });
    for (let count = Math.min(MOST_DATE_WORDS, words.length); count > 1; count--)
      if (looksLikeTime(text.slice(start, endOf(count))))
        return this.add(start, endOf(count), { label, words: count });
    const agentWords = countAgentWords(words.map(([word]) => word));
    if (agentWords > 1) return this.add(start, endOf(agentWords), { label, isFree: true });
    return this.add(start, start + (matchAt(WORD_OR_LIST, text, start)?.[0].length ?? 0), { label });
  }
}

/** How many words an unquoted user agent has. Too many is harmless, but too few could cut a crawler's name off. */
function countAgentWords(words: readonly string[]): number {
  const [first = ""] = words;
  if (agentLikeness(first) < 2 || /%20|\+\(/.test(first)) return 1;
  let depth = 0;
  const end = words.findIndex((word, position) => {
    const goesOn =
      position === 0 ||
      depth > 0 ||
      word.startsWith("(") ||
      looksLikeProduct(word) ||
      (/^[a-z][\w-]*$/i.test(word) && !looksLikeMethod(word) && !/^[\da-f-]{8,}$/i.test(word));
    depth += word.split("(").length - word.split(")").length;
    return !goesOn;
  });
  return end < 0 ? words.length : end;
}

/** The template of one line, whose text has one character for each byte. */
export function splitLine(text: string, separator: string): SplitLine | undefined {
  return new Splitter(text, separator).split();
}

/** A cheap likeness of a line's template, by which lines are grouped. */
export function outlineOf(text: string): string {
  return text
    .slice(0, 4000)
    .replace(/"[^"]*"|\[[^\]]*\]|\([^)]*\)/g, (wrapped) => wrapped.charAt(0))
    .replace(/[^\s"[({|,;]+/g, "");
}

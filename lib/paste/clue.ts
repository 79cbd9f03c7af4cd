/** Something in a pasted text that bears on the request that it tells of. */
export interface Clue {
  /** `written` is an address that a client chose, such as one in a URL. */
  role: "sender" | "forwarded" | "server" | "written" | "userAgent" | "time";
  /** An address in its usual spelling, or else the text as it stands. */
  value: string;
  /** The words that name it in the text, if they are understood. */
  label?: string | undefined;
  /** Counted from 1. */
  line: number;
}

/** A part of a text. */
export interface Stretch {
  start: number;
  end: number;
}

/** Stands where something was already read, so that positions hold and no label reaches across it. */
export const BLANK = "\u0001";

export function blankOut(text: string, stretches: readonly Stretch[]): string {
  let kept = "";
  for (const { start, end } of stretches) {
    kept += text.slice(kept.length, start);
    kept += BLANK.repeat(Math.max(0, end - kept.length));
  }
  return kept + text.slice(kept.length);
}

export function stretchOf(match: RegExpExecArray): Stretch {
  return { start: match.index, end: match.index + match[0].length };
}

/** The last one, two and three words before a value, longest first. Any of them may be its label. */
export function labelsBefore(text: string, start: number): string[] {
  const before = text.slice(Math.max(0, start - 80), start);
  const [tail = "", phrase = ""] =
    /(?<![a-z])((?:[a-z][\w.-]* ){0,2}[a-z][\w.-]*)(?:(?<=\[["'][\w-]+)["'],|\] =>)?[\s"':=|│>[(]*$/i.exec(
      before,
    ) ?? [];
  // A label that stands above its value is all that its line holds, or ends in a colon.
  const isAbove = /^[^:]*\n/.test(tail.slice(phrase.length));
  if (isAbove && /[^\s]/.test(before.slice(0, -tail.length).split("\n").at(-1) ?? "")) return [];
  const words = phrase.split(" ");
  return phrase ? words.map((_, from) => words.slice(from).join(" ")) : [];
}

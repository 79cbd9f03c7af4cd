import { findClaim } from "../registry/crawlers";

/** Quoted-printable ends a full line with an equals sign. One within an address can be nothing else. */
const SOFT_BREAK = /=\n(?<=^.{73,75}=\n)|(?<=\d\.\d{0,3})=\n(?=[\d.])/gm;
/** Only what encoders escape, so that SRC=203.0.113.7 is safe in a text that was already decoded. */
const ESCAPES = /=(?:20|09)$|(?:=(?:3D|0D|0A)|=[C-F][\dA-F](?:=[89AB][\dA-F])+)+/gm;
const BROKEN_WORD = /(?<![\w-])([\w-]{1,40})=?\n(?=([\w-]{1,40}\/?))/g;

function unescaped(escapes: string): string {
  const bytes = Uint8Array.from(escapes.slice(1).split("="), (hex) => Number.parseInt(hex, 16));
  return new TextDecoder().decode(bytes).replaceAll("\r", "");
}

function isBrokenName(head: string, tail: string): boolean {
  const whole = findClaim(head + tail)?.crawler;
  return whole !== undefined && [head, tail].every((part) => findClaim(part)?.crawler !== whole);
}

/** Undoes quoted-printable, and line ends that fall within a crawler's name. */
export function undoMailWraps(text: string): string {
  const isDeclared = /encoding: *quoted-printable/i.test(text);
  // A one-line field has turned the line ends into spaces.
  const joined = text.replace(isDeclared ? (text.includes("\n") ? /=\n/g : /= /g) : SOFT_BREAK, "");
  return (isDeclared || joined !== text ? joined.replace(ESCAPES, unescaped) : text).replace(
    BROKEN_WORD,
    (broken, head, tail) => (isBrokenName(head, tail) ? head : broken),
  );
}

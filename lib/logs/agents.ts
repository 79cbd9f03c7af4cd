import type { Claim } from "../registry/claim-finder";
import { type ClaimFinder, crawlerRules } from "../registry/crawlers";
import { AgentTails } from "./agent-tails";
import { Interner, NO_ROOM } from "./interner";
import type { Layout } from "./layout";
import { holdsAddress, isPresent, isUnfinishedAgent, looksLikeProduct } from "./looks";

/** The kinds of user agent that make no claim. A claim's kind is its code, from 0 up. */
export const [VISITOR, ODD, CUT_SHORT, ABSENT] = [-1, -2, -3, -4];

/** A user agent starts with a name, and has no bar or tab. */
const CELL_IN_FRONT = /^(?![A-Za-z][\w.-]*(?:[/ (+%]|; |$))|[|\t]|[,; ]Mozilla\//;
const REMEMBERED = 100_000;

const CLAIMS = crawlerRules.flatMap((crawler) =>
  [false, true].map((onCustomerPlatform) => ({ crawler, onCustomerPlatform })),
);

export const CLAIM_CODES = CLAIMS.length;

export function claimOfCode(code: number): Claim {
  return CLAIMS[code] as Claim;
}

function codeOf({ crawler, onCustomerPlatform }: Claim): number {
  return 2 * crawlerRules.indexOf(crawler) + Number(onCustomerPlatform);
}

function kindWithoutClaim(text: string): number {
  if (!isPresent(text)) return ABSENT;
  return isUnfinishedAgent(text) ? CUT_SHORT : looksLikeProduct(text) ? VISITOR : ODD;
}

function fromHex(hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}

/** A value without the escapes of Apache, nginx, JSON and HAProxy, whose letters would otherwise touch a crawler's name. */
function unescaped(text: string): string {
  if (!/[\\#]/.test(text)) return text;
  return text.replace(/(?:\\x|\\u00|#(?=2[23]|7[B-D]))([\da-f]{2})|\\(.)/gi, (_, hex, letter) =>
    hex ? fromHex(hex) : /[a-z]/.test(letter) ? " " : letter,
  );
}

/** A header's value as it was sent. IIS writes a space as a plus, and CloudFront percent-encodes it, at times twice. */
export function headerText(logged: string): string {
  const text = unescaped(logged);
  if (text.includes(" ")) return text;
  return /%(?:25)?2[0c]/i.test(text)
    ? text.replace(/%(?:25)?([\da-f]{2})/gi, (_, hex) => fromHex(hex))
    : text.replace(/(?<!\()\+(?!https?:)/g, " ");
}

/** Classifies each distinct user agent once, by its bytes. */
export class Agents {
  /** The id of the user agent that was last asked for. */
  private id = 0;
  private readonly texts = new Interner({ entries: REMEMBERED, bytes: 2 ** 24 });
  readonly tails = new AgentTails(this.texts);
  private readonly kinds = new Int16Array(REMEMBERED);
  private readonly holdsCells = new Uint8Array(REMEMBERED);

  constructor(readonly findClaim: ClaimFinder) {}

  /** The kind of the user agent that a layout has just found. */
  kindOf(line: Layout): number {
    const { view } = line.block;
    this.id = this.tails.find(view, line.start, line.end);
    if (this.id >= 0 && this.tails.start === line.start) return this.kinds[this.id] as number;
    const known = this.texts.size;
    this.id = this.texts.idOf(view, line.start, line.end, 0);
    return this.id === known || this.id === NO_ROOM ? this.classify(line) : (this.kinds[this.id] as number);
  }

  /** The kind of a known user agent that ends at `end`, or else `ABSENT`. */
  kindEndingAt(view: DataView, earliest: number, end: number): number {
    const id = this.tails.find(view, earliest, end);
    return id < 0 ? ABSENT : (this.kinds[id] as number);
  }

  /** Whether the user agent that was last asked for has taken in other cells, so that they may hold a client's text. */
  hasMovedCells(line: Layout): boolean {
    return line.hasFreeAgent && (this.holdsCells[this.id] === 1 || line.hasMovedPeer());
  }

  private classify(line: Layout): number {
    if (this.id === NO_ROOM) {
      this.texts.clear();
      this.tails.clear();
      return this.kindOf(line);
    }
    const text = unescaped(this.texts.textOf(this.id));
    const claim = this.findClaim(text);
    const kind = claim ? codeOf(claim) : kindWithoutClaim(text);
    this.kinds[this.id] = kind;
    this.tails.add(this.id);
    this.holdsCells[this.id] = Number(
      claim !== undefined && (holdsAddress(text) || CELL_IN_FRONT.test(text)),
    );
    return kind;
  }
}

import { toByteString } from "../text/bytes";
import { type Block, lineEndAfter } from "./byte-search";
import { JsonScanner, unescapeJson } from "./json-scanner";
import { type LabelMeaning, meaningOf } from "./labels";
import { isPresent } from "./looks";
import { type Template, TemplateMatcher } from "./template";

/** Some lines of a block. Their texts have one character for each byte. */
export interface Sample {
  block: Block;
  lines: { start: number; text: string }[];
}

/** A cell or a JSON path, with what it holds in each line of the sample. */
export interface Column {
  /** Cells count from 0, and JSON paths follow them. */
  position: number;
  label: string | undefined;
  meaning: LabelMeaning | undefined;
  isInJson: boolean;
  isQuoted: boolean;
  values: string[];
}

const SAMPLED_LINES = 200;
const LONGEST_SAMPLED = 32_768;

/** The line at `first`, and others from all over its block after `from`. */
export function sampleOf(block: Block, first: number, from = 0): Sample {
  const starts: number[] = [];
  for (let at = from; at < block.end; at = lineEndAfter(block.view, at) + 1)
    if (at !== first) starts.push(at);
  // An odd stride does not fall into step with lines that alternate.
  const stride = Math.ceil(starts.length / SAMPLED_LINES) | 1;
  const lines = [first, ...starts.filter((_, position) => position % stride === 0)].flatMap((start) => {
    const end = lineEndAfter(block.view, start);
    return end - start > LONGEST_SAMPLED
      ? []
      : [{ start, text: toByteString(block.bytes.subarray(start, end)).trimEnd() }];
  });
  return { block, lines };
}

function topKeysOf(paths: readonly string[], row: readonly string[], cells: number): Set<string> {
  return new Set(
    paths.flatMap((path, number) => (row[cells + number] ? (path.split(".")[0] as string) : [])),
  );
}

/** The columns of the sample's lines that fit a template. There are none unless the first line does. */
export function columnsOf(template: Template, { block, lines }: Sample): Column[] {
  const { cells } = template;
  const json = new JsonScanner();
  const matcher = new TemplateMatcher(template, json);
  let rows: string[][] = [];
  for (const { start, text } of lines) {
    // A line with no digit is a heading or a title.
    if (!/\d/.test(text) || text.startsWith("#") || matcher.match(block.view, start) < 0) {
      if (rows.length === 0) return [];
      continue;
    }
    const { spans } = matcher;
    rows.push(
      Array.from({ length: cells.length + json.paths.length }, (_, position) => {
        const [from = 0, to = 0] = [spans[2 * position], spans[2 * position + 1]];
        const value = to === 0 || cells[position]?.isJson ? "" : text.slice(from - start, to - start);
        return position < cells.length ? value : unescapeJson(value);
      }),
    );
  }
  // Records of another kind may share the stream.
  const keys = [...topKeysOf(json.paths, rows[0] ?? [], cells.length)];
  rows = rows.filter((row) => {
    const own = topKeysOf(json.paths, row, cells.length);
    return keys.filter((key) => own.has(key)).length >= 0.7 * keys.length;
  });
  return [...cells.map(({ label }) => label), ...json.paths].map((label, position) => ({
    position,
    label,
    meaning: label ? meaningOf(label) : undefined,
    isInJson: position >= cells.length,
    isQuoted: cells[position]?.before.endsWith('"') ?? false,
    values: rows.map((row) => row[position] ?? ""),
  }));
}

export function presentIn({ values }: Column): string[] {
  return values.filter(isPresent);
}

/** Whether at least half of the values that a column has pass a test. */
export function mostly(column: Column, test: (value: string) => boolean): boolean {
  const present = presentIn(column);
  let [passed, failed] = [0, 0];
  for (const value of present) {
    if (test(value)) passed++;
    else failed++;
    if (2 * passed >= present.length) return true;
    if (2 * failed > present.length) break;
  }
  return false;
}

export function isBlank(column: Column): boolean {
  return !column.values.some(isPresent);
}

/** How a user names a column: by its label where that is plain, or else by its number. */
export function nameOf({ label, position, isInJson }: Column): string {
  return label && (isInJson || /^[a-z@_][\w.@()-]*$/i.test(label)) ? label : String(position + 1);
}

import { readAsUtf8, toByteString } from "../text/bytes";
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
const MOST_ALIKE = 20;
const LONGEST_SAMPLED = 32_768;

/** The line at `first`, and others from all over its block after `from`. */
export function sampleOf(block: Block, first: number, from = 0): Sample {
  const lineAt = (start: number): Sample["lines"][number] => ({
    start,
    text: toByteString(block.bytes.subarray(start, lineEndAfter(block.view, start))).trimEnd(),
  });
  const starts: number[] = [];
  const alike = new Map<number, number>();
  for (let at = from, end = 0; at < block.end; at = end + 1) {
    end = lineEndAfter(block.view, at);
    // A monitor's lines are all of one length, and must not crowd out the rest.
    const count = (alike.get(end - at) ?? 0) + 1;
    alike.set(end - at, count);
    if (at !== first && count <= MOST_ALIKE && end - at <= LONGEST_SAMPLED) starts.push(at);
  }
  // Steps of the golden ratio spread evenly, and fall into step with no pattern of lines.
  const isTaken = (_: number, position: number): boolean =>
    (position * 0.618_034) % 1 < SAMPLED_LINES / starts.length;
  return { block, lines: [first, ...starts.filter(isTaken)].map(lineAt) };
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
        const value =
          to === 0 || cells[position]?.isJson ? "" : readAsUtf8(text.slice(from - start, to - start));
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
  return label && (isInJson || /^[a-z@_][\w.@() -]*$/i.test(label)) ? label : String(position + 1);
}

import { holdsAddresses } from "./address-columns";
import { type Column, columnsOf, type Sample } from "./column";
import { type GivenColumns, knownByLabels, knownByPattern } from "./given-columns";
import { LINE_PREFIX, TEXT_FORMATS } from "./known-formats";
import { meaningOf } from "./labels";
import { holdsAddress, looksLikeAgent, looksLikeMethod, looksLikeRequest, looksLikeTime } from "./looks";
import { splitLine } from "./split-line";
import type { Template } from "./template";

/** One way to split a line into columns. */
export interface Candidate {
  template: Template;
  columns: Column[];
  known: GivenColumns | undefined;
  isHeaded: boolean;
}

const RARE = 8;

/** An unquoted user agent may hold commas, semicolons and spaces, so it takes whatever the other cells leave. */
export function withFreeAgent(template: Template, agent: number | undefined): Template {
  const cells = template.cells.map(({ before, label, words, isJson, isFree }, position) => ({
    before,
    label,
    ...(words && { words }),
    ...(isJson && { isJson }),
    isFree: (isFree || position === agent) && !before.endsWith('"') && !/[|\t]/.test(template.separator),
  }));
  return { ...template, cells };
}

/** Joining a file that has no last line end to another puts two hits on a line. */
function holdsTwoHits(columns: Column[]): boolean {
  const twice = (test: (value: string) => boolean): boolean =>
    columns.filter(({ label, values }) => !label && test(values[0] ?? "")).length > 1;
  const labels = columns.flatMap(({ label, meaning, isInJson }) => (meaning && !isInJson ? [label] : []));
  const repeatsLabels = labels.length - new Set(labels).size > 1;
  const hasTwoRequests = twice(looksLikeRequest) || twice(looksLikeMethod);
  return (
    repeatsLabels ||
    (twice(looksLikeTime) ? hasTwoRequests || twice(looksLikeAgent) : hasTwoRequests && twice(looksLikeAgent))
  );
}

export function* headedCandidates(header: readonly Template[], sample: Sample): Generator<Candidate> {
  for (const headed of header) {
    const agent = headed.cells.findIndex(({ label = "" }) => meaningOf(label)?.field === "userAgent");
    const template = headed.separator === " " ? headed : withFreeAgent(headed, agent);
    const columns = columnsOf(template, sample);
    if (columns.length > 0) yield { template, columns, known: knownByLabels(columns), isHeaded: true };
  }
}

/** A shape that few lines have may be a usual line, in which a client has written an address and separators. */
function mayBeForged(columns: Column[], { lines }: Sample): boolean {
  const withAddress = columns.filter(({ values }) => holdsAddress(values[0] ?? ""));
  const isRare = RARE * (columns[0]?.values.length ?? 0) < lines.length;
  return isRare && withAddress.length > 1 && withAddress.some(({ label }) => !label);
}

export function* splitCandidates(sample: Sample, separators: readonly string[]): Generator<Candidate> {
  const text = sample.lines[0]?.text ?? "";
  const prefix = LINE_PREFIX.exec(text)?.[0].length ?? 0;
  const format = TEXT_FORMATS.find(({ pattern }) => pattern.test(text));
  // A template with no quotes fits any line of as many words.
  const alike = {
    ...sample,
    lines: sample.lines.filter((line) => text.includes('"') || (format?.pattern.test(line.text) ?? true)),
  };
  // A client can put any other separator in a line of a known format.
  for (const separator of format ? [format.mayHaveTabs && text.includes("\t") ? "\t" : " "] : separators) {
    const split = separator === " " || text.includes(separator) ? splitLine(text, separator) : undefined;
    if (!split) continue;
    const { cells } = split;
    const agent = cells.findIndex(({ value }) => value.includes(separator) && looksLikeAgent(value));
    const template = withFreeAgent(split, agent);
    const all = columnsOf(template, alike);
    const isInPrefix = (column: Column): boolean =>
      separator === " " && (cells[column.position]?.start ?? prefix) < prefix && holdsAddresses(column);
    const columns = all.filter((column) => !isInPrefix(column));
    if (columns.length === 0 || holdsTwoHits(columns)) continue;
    // Beside an address, JSON may be the body of the request.
    const isRecord =
      cells.some(({ isJson }) => isJson) &&
      !columns.some((column) => !column.isInJson && holdsAddresses(column));
    const known = isRecord ? knownByLabels(columns) : knownByPattern(text, cells, columns);
    if (known || !mayBeForged(columns, sample)) yield { template, columns, known, isHeaded: false };
  }
}

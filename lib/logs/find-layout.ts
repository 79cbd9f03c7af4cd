import { readAsUtf8 } from "../text/bytes";
import { type DateOrder, inferDateOrder } from "../text/dates";
import { hasPorts, holdsAddresses } from "./address-columns";
import { type Column, columnsOf, isBlank, mostly, nameOf, presentIn, type Sample } from "./column";
import type { CustomFormat } from "./custom-format";
import { type FieldColumns, findWrappedLines, inferFields } from "./field-columns";
import type { LogField } from "./fields";
import { chosenColumns, type GivenColumns, knownByLabels, knownByPattern, unseenKey } from "./given-columns";
import { LINE_PREFIX, TEXT_FORMATS } from "./known-formats";
import { meaningOf } from "./labels";
import type { LayoutPlan, LayoutView } from "./layout";
import {
  holdsAddress,
  looksLikeAgent,
  looksLikeMethod,
  looksLikeProduct,
  looksLikeRequest,
  looksLikeTime,
  looksLikeUnixTime,
} from "./looks";
import type { DescribedFormat } from "./server-format";
import { SEPARATORS, splitLine } from "./split-line";
import type { Template } from "./template";

export const [INFERRED, CUSTOM] = ["inferred", "custom"];

/** What only the user can say. Each answer is a column's name, or an order of day and month. */
export interface LayoutQuestion {
  about: "ip" | "dates";
  answers: string[];
  view: LayoutView;
}

/** A layout, a question, or with neither the columns that were seen. */
export interface LayoutSearch {
  plan?: LayoutPlan;
  question?: LayoutQuestion;
  view?: LayoutView;
}

const ACTION_KEYS = ["action", "waf_action", "SecurityAction", "blocked"];
const RARE = 8;
const SHOWN_ROWS = 3;
const LONGEST_EXAMPLE = 200;

function viewOf(format: string, columns: Column[], fields: FieldColumns): LayoutView {
  const agents = fields.userAgent?.[0]?.values ?? [];
  // Crawlers' lines show best whether the address is the right one.
  const rows = [...(columns[0]?.values.keys() ?? [])]
    .sort((a, b) => Number(/bot/i.test(agents[b] ?? "")) - Number(/bot/i.test(agents[a] ?? "")))
    .slice(0, SHOWN_ROWS);
  const named = Object.entries(fields).flatMap(([field, [...found]]) => {
    const column = found.find((one) => !isBlank(one)) ?? found.find(({ position }) => position >= 0);
    return column ? [[field, nameOf(column)]] : [];
  });
  const zoned = (value: string): boolean =>
    looksLikeUnixTime(value) || /:.*(?:[A-Z]|[+-]\d\d:?\d\d)\]?$/.test(value.replace(/ ?[ap]m$/i, ""));
  return {
    format,
    fields: Object.fromEntries(named),
    hasZone: fields.time?.some((column) => mostly(column, zoned)) ?? false,
    columns: columns
      .filter((column) => !column.isInJson || !isBlank(column))
      .map((column) => ({
        name: nameOf(column),
        examples: rows.map((row) => readAsUtf8((column.values[row] ?? "").slice(0, LONGEST_EXAMPLE))),
      })),
  };
}

function planOf(template: Template, fields: FieldColumns, view: LayoutView): LayoutPlan {
  const inJson = Object.values(fields)
    .flat()
    .filter(({ isInJson }) => isInJson);
  const jsonPaths = [...new Set(inJson.map(({ label = "" }) => label.toLowerCase()))];
  const positionOf = ({ isInJson, label = "", position }: Column): number =>
    isInJson ? template.cells.length + jsonPaths.indexOf(label.toLowerCase()) : position;
  const positions = Object.fromEntries(
    Object.entries(fields).map(([field, found]) => [field, found.map(positionOf)]),
  );
  return {
    template,
    jsonPaths,
    positions,
    peerHasPort: false,
    isStatusUnsure: false,
    movable: [],
    view,
  };
}

/** An unquoted user agent may hold commas, semicolons and spaces, so it takes whatever the other cells leave. */
function withFreeAgent(template: Template, agent: number | undefined): Template {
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

/** Undefined if the dates leave it open, and null if they have no numbers that could be either. */
function dateOrderOf({ date, time }: FieldColumns): DateOrder | undefined | null {
  const dates = (date?.length ? date : (time ?? [])).flatMap(presentIn);
  return dates.some((value) => /^\[?\d\d?[-/]\d\d?[-/]\d\d/.test(value))
    ? inferDateOrder(dates.map((value) => value.replace(/^\[|\]$/g, "")))
    : null;
}

/** A separator in an unquoted path or referrer moves a later peer into one of these cells, or into the user agent. */
function cellsAfterPeer(
  columns: Column[],
  { ip, userAgent, path = [], query = [], referrer = [] }: FieldColumns,
): number[] {
  const [peer, agent] = [ip?.[0]?.position ?? -1, userAgent?.[0]?.position ?? -1];
  const isExposed = [...path, ...query, ...referrer].some(
    (one) => !one.isQuoted && !one.isInJson && one.position < peer,
  );
  const between = columns.filter(
    (column) => column.position > peer && column.position < agent && !holdsAddresses(column),
  );
  return isExposed ? between.map(({ position }) => position) : [];
}

interface Candidate {
  template: Template;
  columns: Column[];
  known: GivenColumns | undefined;
  isHeaded: boolean;
}

function searchIn({ template, columns, known, isHeaded }: Candidate, custom: CustomFormat): LayoutSearch {
  const chosen = custom.choices.map((choices) => chosenColumns(columns, choices)).find(Boolean);
  const usable = columns.filter(({ label }) => !label || label !== known?.ignores);
  const { fields, peers, isStatusUnsure } = inferFields(usable, { ...known?.fields, ...chosen });
  const has = (field: LogField): boolean => (fields[field]?.length ?? 0) > 0;
  const isSeen = (field: LogField): boolean => fields[field]?.some((column) => !isBlank(column)) ?? false;
  const wrapped = isSeen("userAgent") && isSeen("ip") ? undefined : findWrappedLines(columns);
  if (wrapped) return { plan: planOf(template, { line: [wrapped] }, viewOf(INFERRED, [], {})) };
  const view = viewOf(
    chosen?.ip || (chosen && known) ? CUSTOM : (known?.format ?? INFERRED),
    columns,
    fields,
  );
  const agent = fields.userAgent?.[0];
  // An error log's line may have an address, a time and a crawler's name too.
  const hasSureAgent = agent && (agent.meaning || chosen?.userAgent || agent.values.some(looksLikeProduct));
  const isHit = has("ip") && has("time") && (hasSureAgent || (has("status") && has("path")));
  if (!isHit && !(known && has("ip"))) return { view };
  if (peers.length > 1) return { question: { about: "ip", answers: peers.map(nameOf), view } };
  const order = dateOrderOf(fields);
  const dateOrder = order ?? custom.dateOrder;
  if (order === undefined && !dateOrder)
    return { question: { about: "dates", answers: ["day-first", "month-first"], view } };
  const peerHasPort = known?.peerHasPort ?? fields.ip?.slice(0, 1).some(hasPorts) ?? false;
  // A record may have a firewall's key only when the firewall acted.
  if (!has("action") && agent?.isInJson) fields.action = ACTION_KEYS.map(unseenKey);
  const plan = planOf(isHeaded ? template : withFreeAgent(template, agent?.position), fields, view);
  const movable = cellsAfterPeer(columns, fields);
  const blankCells = columns.flatMap((column) =>
    !column.isInJson &&
    !column.label &&
    isBlank(column) &&
    !template.cells[column.position]?.isJson &&
    !fields.forwarded?.includes(column)
      ? column.position
      : [],
  );
  const isProvisional = !fields.userAgent?.some(({ values }) => values.some(looksLikeAgent));
  return {
    plan: {
      ...plan,
      peerHasPort,
      isStatusUnsure,
      movable,
      blankCells,
      isProvisional,
      view: { ...view, dateOrder },
    },
  };
}

function* headedCandidates(header: readonly Template[], sample: Sample): Generator<Candidate> {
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

function* splitCandidates(sample: Sample, separators: readonly string[]): Generator<Candidate> {
  const text = sample.lines[0]?.text ?? "";
  const prefix = LINE_PREFIX.exec(text)?.[0].length ?? 0;
  const format = TEXT_FORMATS.find(({ pattern }) => pattern.test(text));
  // A client can put any other separator in a line of a known format.
  for (const separator of format ? [format.mayHaveTabs && text.includes("\t") ? "\t" : " "] : separators) {
    const split = separator === " " || text.includes(separator) ? splitLine(text, separator) : undefined;
    if (!split) continue;
    const { cells } = split;
    const agent = cells.findIndex(({ value }) => value.includes(separator) && looksLikeAgent(value));
    const template = withFreeAgent(split, agent);
    const all = columnsOf(template, sample);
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

/** The layout of a sample's first line, as the other lines of its shape bear out. */
export function findLayout(
  sample: Sample,
  header: readonly Template[],
  custom: CustomFormat,
  separators = SEPARATORS,
): LayoutSearch {
  const headed = [...headedCandidates(header, sample)];
  let best: LayoutSearch = {};
  for (const candidate of headed.length > 0 ? headed : splitCandidates(sample, separators)) {
    // With a cell more or less than its header has, any column could be another's.
    if (header.length > 0 && !candidate.isHeaded && !candidate.known) continue;
    const search = searchIn(candidate, custom);
    if (search.question || search.plan?.view.fields.userAgent) return search;
    if (worthOf(search) > worthOf(best)) best = search;
  }
  return best;
}

function worthOf({ plan, view }: LayoutSearch): number {
  if (plan) return plan.positions.line ? 100 : 200;
  return view ? 1 + Object.keys(view.fields).length : 0;
}

export function describedLayout(
  { template, positions }: DescribedFormat,
  { dateOrder }: CustomFormat,
): LayoutPlan {
  const fields = Object.entries(positions).flatMap(([field, [first]]) =>
    first === undefined ? [] : [[field, template.cells[first]?.label]],
  );
  const view = { format: CUSTOM, fields: Object.fromEntries(fields), hasZone: true, dateOrder, columns: [] };
  return { template, jsonPaths: [], positions, peerHasPort: false, isStatusUnsure: false, movable: [], view };
}

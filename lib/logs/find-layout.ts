import { type DateOrder, inferDateOrder } from "../text/dates";
import { hasPorts, holdsAddresses } from "./address-columns";
import { type Column, isBlank, nameOf, presentIn, type Sample } from "./column";
import type { CustomFormat } from "./custom-format";
import { type FieldColumns, findWrappedLines, holdsRequests, inferFields } from "./field-columns";
import { CUSTOM, INFERRED, type LogField } from "./fields";
import { chosenColumns, unseenKey } from "./given-columns";
import type { LayoutPlan } from "./layout";
import { type Candidate, headedCandidates, splitCandidates, withFreeAgent } from "./layout-candidates";
import { type LayoutView, viewOf } from "./layout-view";
import { looksLikeAgent, looksLikeProduct } from "./looks";
import type { DescribedFormat } from "./server-format";
import { SEPARATORS } from "./split-line";
import type { Template } from "./template";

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
  return { template, jsonPaths, positions, view };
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

function blankCellsIn(columns: Column[], { cells }: Template, { forwarded }: FieldColumns): number[] {
  return columns
    .filter((column) => !column.label && isBlank(column) && !forwarded?.includes(column))
    .map(({ position }) => position)
    .filter((position) => !cells[position]?.isJson);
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
  const isProvisional = !fields.userAgent?.some(({ values }) => values.some(looksLikeAgent));
  return {
    plan: {
      ...plan,
      peerHasPort,
      isStatusUnsure,
      movable: cellsAfterPeer(columns, fields),
      blankCells: blankCellsIn(columns, template, fields),
      isProvisional,
      isAgentInRequest: agent !== undefined && holdsRequests(agent),
      view: { ...view, dateOrder },
    },
  };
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
  return { template, jsonPaths: [], positions, view };
}

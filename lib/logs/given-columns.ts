import { choosePeerInLead, holdsAddresses, isHeaderBesidePeer, isServerBeforePeer } from "./address-columns";
import { type Column, isBlank, mostly } from "./column";
import { CHOSEN_FIELDS, type ColumnChoices, NO_COLUMN } from "./custom-format";
import { agentScore, type FieldColumns, holdsRequests, holdsStatuses, mayHold } from "./field-columns";
import type { LogField } from "./fields";
import { LABELLED_FORMATS, TEXT_FORMATS } from "./known-formats";
import type { Piece } from "./split-line";

/** The columns that a known format or the user has fixed. The rest are inferred. */
export interface GivenColumns {
  format: string;
  fields: FieldColumns;
  peerHasPort?: boolean | undefined;
  ignores?: string | undefined;
}

function withLabel(columns: Column[], label: string): Column | undefined {
  return columns.find((column) => column.label?.toLowerCase() === label.toLowerCase());
}

/** A JSON key that no line of the sample has. Its position is set when the layout is made. */
export function unseenKey(label: string): Column {
  return { position: -1, label, meaning: undefined, isInJson: true, isQuoted: false, values: [] };
}

export function knownByLabels(columns: Column[]): GivenColumns | undefined {
  const filled = columns.filter((column) => column.label && (!column.isInJson || !isBlank(column)));
  const isJson = columns.some(({ isInJson }) => isInJson);
  const known = LABELLED_FORMATS.find(
    ({ sign, fields, isJsonOnly }) =>
      (!sign || filled.some(({ label = "" }) => sign.test(label))) &&
      ((sign && !isJsonOnly) || fields.ip?.split(" ").some((label) => withLabel(filled, label))),
  );
  if (!known || (known.isJsonOnly && !isJson)) return undefined;
  const fields: FieldColumns = {};
  for (const [field, labels] of Object.entries(known.fields) as [LogField, string][]) {
    const listed = labels
      .split(" ")
      .flatMap((label) => withLabel(columns, label) ?? (isJson ? unseenKey(label) : []));
    const fitting = listed.filter((column) => mayHold(column, field));
    if (field === "ip" || fitting.length > 0) fields[field] = fitting;
  }
  return { format: known.id, fields, ignores: known.ignores };
}

/** A host name or a masked address in the peer's place. A forwarded address must not be taken instead. */
function standsForPeer(value: string): boolean {
  return /[.:*]/.test(value) && !value.startsWith("unix:");
}

/** The cells before the time are a virtual host, forwarded addresses, the peer, the ident and the user. */
function peerOfCombined(columns: Column[], time: Column): Column | undefined {
  const lead = columns.filter(({ position }) => position < time.position);
  const named = lead.at(-3) ?? lead[0];
  const peer = choosePeerInLead(lead.slice(0, Math.max(1, lead.length - 2)));
  const isVirtualHost =
    named &&
    lead.length < 3 &&
    (lead.some(holdsAddresses) || (named.values.length > 1 && new Set(named.values).size === 1));
  return peer ?? (named && !isVirtualHost && mostly(named, standsForPeer) ? named : undefined);
}

export function knownByPattern(text: string, pieces: Piece[], columns: Column[]): GivenColumns | undefined {
  for (const { id, pattern, peerHasPort } of TEXT_FORMATS) {
    const groups = pattern.exec(text)?.indices?.groups;
    if (!groups) continue;
    const fields: FieldColumns = {};
    for (const [field, span] of Object.entries(groups)) {
      const position = span ? pieces.findLastIndex(({ start }) => start <= span[0]) : -1;
      const column = columns.find((one) => one.position === position);
      if (column) fields[field as LogField] = [column];
    }
    const taken = Object.values(fields).flat();
    const [agent, referrer] = [fields.userAgent?.[0], fields.referrer?.[0]];
    // The line may be split at another separator, or have other things in the usual places.
    if (new Set(taken).size < taken.length) return undefined;
    if (agent && agentScore(agent) === 0 && columns.some((column) => isAgents(column, column === referrer)))
      return undefined;
    if (!fields.ip) {
      const peer = fields.time?.[0] && peerOfCombined(columns, fields.time[0]);
      if (!peer || isHeaderBesidePeer(peer, columns) || isServerBeforePeer(peer, columns)) return undefined;
      fields.ip = [peer];
    }
    const [size] = fields.size ?? [];
    // With an upstream's status in front, the site's own stands in the size's place.
    if (
      size &&
      holdsStatuses(size) &&
      (size.position + 1 !== referrer?.position || !fields.status?.every(holdsStatuses))
    ) {
      const { status, size: _, ...others } = fields;
      return { format: id, fields: others };
    }
    return { format: id, fields, peerHasPort };
  }
  return undefined;
}

/** One client can fill its own referrer with a user agent, but not everyone's. */
function isAgents(column: Column, isReferrer: boolean): boolean {
  return agentScore(column) >= (isReferrer ? 4 : 2);
}

/** The user's choices, if they fit these columns. */
export function chosenColumns(columns: Column[], choices: ColumnChoices): FieldColumns | undefined {
  const isJson = columns.some(({ isInJson }) => isInJson);
  const fields: FieldColumns = {};
  for (const field of CHOSEN_FIELDS) {
    const name = choices[field];
    if (name === undefined) continue;
    const numbered = columns.find(({ position, isInJson }) => !isInJson && String(position + 1) === name);
    const column =
      withLabel(columns, name) ?? numbered ?? (isJson && !/^\d+$/.test(name) ? unseenKey(name) : undefined);
    if (!column && name !== NO_COLUMN) return undefined;
    fields[field] = column && name !== NO_COLUMN ? [column] : [];
  }
  const chosen = Object.values(fields).flat();
  const isSeen = chosen.length === 0 || chosen.some(({ position }) => position >= 0);
  // Choices that were meant for another log of the same audit must not be forced on this one.
  const [agent] = fields.userAgent ?? [];
  const fits =
    CHOSEN_FIELDS.every((field) => (fields[field] ?? []).every((column) => mayHold(column, field))) &&
    (fields.ip ?? []).every(holdsAddresses) &&
    (!agent ||
      agentScore(agent) > 0 ||
      holdsRequests(agent) ||
      !columns.some((column) => isAgents(column, false)));
  return isSeen && fits ? fields : undefined;
}

import type { DateOrder } from "../text/dates";
import { type Column, isBlank, mostly, nameOf } from "./column";
import type { FieldColumns } from "./field-columns";
import type { LogField } from "./fields";
import { looksLikeUnixTime } from "./looks";

/** How a layout is shown to the user, who may correct it. */
export interface LayoutView {
  /** A known format's id, `custom` or `inferred`. */
  format: string;
  /** For each field that was found, the label or number of its column. */
  fields: Partial<Record<LogField, string>>;
  /** Whether its times say their zone. Those that don't are taken as UTC. */
  hasZone: boolean;
  /** Set where its dates have the day and the month as numbers before the year. */
  dateOrder?: DateOrder | undefined;
  columns: { name: string; examples: string[] }[];
}

const SHOWN_ROWS = 3;
const LONGEST_EXAMPLE = 200;

export function viewOf(format: string, columns: Column[], fields: FieldColumns): LayoutView {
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
        examples: rows.map((row) => (column.values[row] ?? "").slice(0, LONGEST_EXAMPLE)),
      })),
  };
}

import { type ReactNode, useState } from "react";
import type { Preview } from "@/lib/audit/log-report";
import {
  CHOSEN_FIELDS,
  type ChosenField,
  type ColumnChoices,
  NO_COLUMN,
  writeChoices,
} from "@/lib/logs/custom-format";
import { CUSTOM, FIELD_TITLES, INFERRED } from "@/lib/logs/fields";
import { printable } from "@/lib/text/escape";
import { DataTable } from "../ui/DataTable";

interface Props {
  previews: readonly Preview[];
  /** Takes choices of columns, a line for each layout. */
  onChoose: (columns: string) => void;
}

const DATE_ORDERS = { "day-first": "The day comes first", "month-first": "The month comes first" };

/** Where the address is in question, the user must pick it. */
function choicesIn({ fields, question }: Preview): ColumnChoices {
  return question?.about === "ip" ? { ...fields, ip: undefined, forwarded: undefined } : fields;
}

function withField(choices: ColumnChoices, column: string, chosen: string): ColumnChoices {
  const freed = CHOSEN_FIELDS.filter((field) => choices[field] === column).map((field) => [field, NO_COLUMN]);
  return { ...choices, ...Object.fromEntries(freed), ...(chosen && { [chosen as ChosenField]: column }) };
}

function LayoutTable({
  preview,
  choices,
  onChange,
}: {
  preview: Preview;
  choices: ColumnChoices;
  onChange: (choices: ColumnChoices) => void;
}): ReactNode {
  return (
    <DataTable
      caption="The log's columns"
      rows={preview.columns}
      columns={[
        { title: "Column", cell: ({ name }) => <code className="wrap-anywhere">{printable(name)}</code> },
        {
          title: "Read as",
          cell: ({ name }) => (
            <select
              aria-label={`Column ${name}`}
              className="field w-36 py-1"
              value={CHOSEN_FIELDS.find((field) => choices[field] === name) ?? ""}
              onChange={({ target }): void => onChange(withField(choices, name, target.value))}
            >
              <option value="">Not used</option>
              {CHOSEN_FIELDS.map((field) => (
                <option key={field} value={field}>
                  {FIELD_TITLES[field]}
                </option>
              ))}
            </select>
          ),
        },
        {
          title: "Examples",
          cell: ({ examples }) =>
            [...new Set(examples)]
              .filter(Boolean)
              .slice(0, 2)
              .map((example) => (
                <code key={example} className="block min-w-48 wrap-anywhere">
                  {printable(example)}
                </code>
              )),
        },
      ]}
    />
  );
}

/** Shows how each layout was read, and lets the user confirm or correct it. */
export function ColumnPreview({ previews, onChoose }: Props): ReactNode {
  const [edits, setEdits] = useState<Record<number, ColumnChoices>>({});
  const choicesAt = (position: number): ColumnChoices =>
    edits[position] ?? choicesIn(previews[position] as Preview);
  const lines = previews.flatMap(({ format }, position) =>
    edits[position] || format === INFERRED || format === CUSTOM ? writeChoices(choicesAt(position)) : [],
  );
  const hasAddresses = previews.every((_, position) => (choicesAt(position).ip ?? NO_COLUMN) !== NO_COLUMN);
  const keptOrder = previews.find(({ dateOrder }) => dateOrder)?.dateOrder;
  const buttons = previews.some(({ question }) => question?.about === "dates")
    ? Object.entries(DATE_ORDERS)
    : [[keptOrder, "Use these columns"]];
  return (
    <div className="space-y-3">
      {previews.map((preview, position) => (
        <LayoutTable
          key={position}
          preview={preview}
          choices={choicesAt(position)}
          onChange={(choices): void => setEdits({ ...edits, [position]: choices })}
        />
      ))}
      <div className="flex flex-wrap items-center gap-3">
        {buttons.map(([order, title]) => (
          <button
            key={title}
            type="button"
            className="button"
            disabled={!hasAddresses}
            onClick={(): void => onChoose([...lines, ...(order ? [`dates=${order}`] : [])].join("\n"))}
          >
            {title}
          </button>
        ))}
        {!hasAddresses && (
          <span className="hint">Choose the column that holds the visitor's IP address.</span>
        )}
      </div>
    </div>
  );
}

import prettyBytes from "pretty-bytes";
import type { ReactNode } from "react";
import { printable } from "@/lib/text/escape";
import { formatCount, plural } from "@/lib/text/format";
import type { PickedFile } from "./picked-files";

interface Props {
  files: readonly PickedFile[];
  onChange: (files: PickedFile[]) => void;
}

const SHOWN = 8;
const LINK = "shrink-0 py-1 text-accent underline";

export function PickedFiles({ files, onChange }: Props): ReactNode {
  const total = files.reduce((sum, { size = 0 }) => sum + size, 0);
  return (
    <div className="text-sm">
      <p className="flex items-center justify-between gap-3">
        <span className="font-medium">
          {plural(files.length, "file")}, {prettyBytes(total)}
        </span>
        <button type="button" className={LINK} onClick={(): void => onChange([])}>
          Clear the files
        </button>
      </p>
      <ul aria-label="Chosen files">
        {files.slice(0, SHOWN).map((file, position) => (
          <li key={position} className="flex items-center justify-between gap-3">
            <span className="font-mono wrap-anywhere">{printable(file.name)}</span>
            <button
              type="button"
              className={LINK}
              onClick={(): void => onChange(files.filter((other) => other !== file))}
            >
              Remove<span className="sr-only"> {file.name}</span>
            </button>
          </li>
        ))}
      </ul>
      {files.length > SHOWN && <p className="hint">and {formatCount(files.length - SHOWN)} more</p>}
    </div>
  );
}

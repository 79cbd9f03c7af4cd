"use client";

import { type DragEvent, type ReactNode, useRef, useState } from "react";

interface Props {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  /** New files join those that were chosen before. */
  isAdding?: boolean;
  /** Finds the files of a drop, also within folders. With it, a folder can be picked too. */
  readDrop?: (event: DragEvent) => Promise<File[]>;
  /** Buttons to stand beside the file picker. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A form panel that also takes files, dropped on it or picked. */
export function FileDrop({
  onFiles,
  multiple = false,
  isAdding = false,
  readDrop,
  actions,
  children,
}: Props): ReactNode {
  const [over, setOver] = useState(false);
  const [tooMany, setTooMany] = useState(false);

  const input = useRef<HTMLInputElement>(null);

  function take(files: File[]): void {
    setTooMany(!multiple && files.length > 1);
    if (files.length === 1 || (multiple && files.length > 0)) onFiles(files);
  }

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type !== "drop") return;
    if (readDrop) void readDrop(event).then(take);
    else take([...event.dataTransfer.files]);
  }

  /** The input picks a folder for this one click. */
  function chooseFolder(): void {
    if (!input.current) return;
    input.current.webkitdirectory = true;
    input.current.dispatchEvent(new MouseEvent("click"));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the picker inside is the keyboard's way
    <div
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      className={`card space-y-4 ${over ? "border-accent bg-accent-wash" : "bg-panel"}`}
    >
      {children}
      <div className="flex flex-wrap items-center gap-3">
        {actions}
        <label className="button relative cursor-pointer outline-offset-2 outline-accent has-focus-visible:outline-2">
          {isAdding ? "Add files" : multiple ? "Choose files" : "Choose a file"}
          <input
            ref={input}
            type="file"
            onClick={({ currentTarget, isTrusted }): void => {
              if (isTrusted) currentTarget.webkitdirectory = false;
            }}
            multiple={multiple}
            className="sr-only"
            onChange={({ target }): void => {
              take([...(target.files ?? [])]);
              target.value = "";
              target.webkitdirectory = false;
            }}
          />
        </label>
        {readDrop && (
          <button type="button" className="button" onClick={chooseFolder}>
            {isAdding ? "Add a folder" : "Choose a folder"}
          </button>
        )}
        <span className="hint" aria-live="polite">
          {tooMany ? "Drop one file at a time." : `or drop ${multiple ? "them" : "it"} here`}
        </span>
      </div>
    </div>
  );
}

import { fromEvent } from "file-selector";
import type { DragEvent } from "react";
import type { LogFile } from "@/lib/audit/audit-thread";
import { isLitter } from "@/lib/logs/packing/litter";

export type PickedFile = LogFile<File>;

/** A picked folder's files know their path, and a dropped folder's are given one. */
export function pickedFile(file: File & { path?: string }): PickedFile {
  const name = (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, "");
  return { name, source: file, size: file.size, isFound: name !== file.name };
}

export async function droppedFiles(drop: DragEvent): Promise<File[]> {
  return (await fromEvent(drop)).filter((found) => found instanceof File);
}

/** Adds files to a pick. Two servers' logs may share a name, so only the very same file is left out. */
export function addToPick(pick: readonly PickedFile[], files: readonly File[]): PickedFile[] {
  const names = new Set(pick.map(({ name }) => name));
  const added = files.map(pickedFile).filter(({ name, source, size }) => {
    const isSame = (other: PickedFile): boolean =>
      other.name === name && other.size === size && other.source.lastModified === source.lastModified;
    return !isLitter(name) && !(names.has(name) && pick.some(isSame));
  });
  return [...pick, ...added];
}

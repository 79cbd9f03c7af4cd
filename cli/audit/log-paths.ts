import { accessSync, type BigIntStats, constants, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isLitter } from "@/lib/logs/packing/litter";
import { fileError } from "../input";

export interface LogPath {
  path: string;
  /** The user named a folder that holds it, and not the file itself. */
  isFromFolder: boolean;
}

interface Found extends LogPath {
  identity: string;
}

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Is the same for every path and link to one file. Some network drives number no files. */
function identityOf(path: string, { dev, ino }: BigIntStats): string {
  return ino === 0n ? path : `${dev}:${ino}`;
}

/** A link that leads nowhere has no stats, and holds no log. */
function statsInFolder(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ELOOP") return undefined;
    throw fileError(path, error);
  }
}

function filesUnder(folder: string, identity: string, visited: Set<string>, order: Intl.Collator): Found[] {
  if (visited.has(identity)) return [];
  visited.add(identity);
  const names = reading(folder, () => readdirSync(folder)).filter((name) => !isLitter(name));
  return names.sort(order.compare).flatMap((name) => {
    const path = join(folder, name);
    const stats = statsInFolder(path);
    if (stats?.isDirectory()) return filesUnder(path, identityOf(path, stats), visited, order);
    return stats?.isFile() ? { path, isFromFolder: true, identity: identityOf(path, stats) } : [];
  });
}

function filesAt(path: string): Found[] {
  if (path === "-") return [{ path, isFromFolder: false, identity: path }];
  const stats = reading(path, () => {
    accessSync(path, constants.R_OK);
    return statSync(path, { bigint: true });
  });
  const identity = identityOf(path, stats);
  if (!stats.isDirectory()) return [{ path, isFromFolder: false, identity }];
  const files = filesUnder(path, identity, new Set(), new Intl.Collator("en", { numeric: true }));
  if (files.length === 0) throw fileError(path, new Error("the folder holds no files"));
  return files;
}

/** The files to read, in the order given, with each folder replaced by all that it holds. Each file comes once. */
export function logPathsIn(given: string[]): LogPath[] {
  const paths = new Map<string, LogPath>();
  for (const { identity, path, isFromFolder } of given.flatMap(filesAt)) {
    const earlier = paths.get(identity);
    if (!earlier || (earlier.isFromFolder && !isFromFolder)) paths.set(identity, { path, isFromFolder });
  }
  return [...paths.values()];
}

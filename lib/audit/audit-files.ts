import type { Interned } from "../logs/interner";
import { joinReadings, type LogReading } from "../logs/log-reading";
import type { AuditThread, LogFile, LogPart, Part, ReadOptions } from "./audit-thread";
import { removeCopies } from "./copies";
import { isOtherFile } from "./file-problem";
import { columnsOfRuns, type Dictionaries, type HitTable, joinDictionaries, type RowRun } from "./hit-table";

/** An `AuditThread` in a worker. */
export interface RemoteThread<Source> {
  read(file: LogFile<Source>, part: Part, options: ReadOptions): Promise<LogPart[]>;
  dictionaries(): Promise<Dictionaries<Interned>>;
}

export interface AuditedLog {
  name: string;
  reading: LogReading;
  failure: string | undefined;
  /** Its earliest and latest time in seconds, if it has any. */
  first: number;
  last: number;
  hits: RowRun[];
  visits: RowRun[];
  /** It was found in a folder or an archive, and is no access log. */
  isOtherFile: boolean;
  /** The log that holds all of its hits too. */
  copyOf: string | undefined;
  /** How many of its crawler hits another log holds too. They were left out. */
  overlap?: { hits: number; name: string };
}

export interface Audit {
  table: HitTable;
  /** Also those that were left out of the table. */
  logs: Omit<AuditedLog, "hits" | "visits">[];
}

export function isCounted({ isOtherFile, copyOf }: Pick<AuditedLog, "isOtherFile" | "copyOf">): boolean {
  return !isOtherFile && copyOf === undefined;
}

type ThreadsPart = LogPart & { thread: number };

function logOf(parts: readonly ThreadsPart[], file: LogFile<unknown>): AuditedLog {
  const { name } = parts[0] as LogPart;
  const reading = joinReadings(parts.map((part) => part.reading));
  const failure = parts.find((part) => part.failure)?.failure;
  const runsOf = (kind: "hits" | "visits"): RowRun[] =>
    parts.flatMap((part) => part[kind].map((rows) => ({ thread: part.thread, rows })));
  return {
    name,
    reading,
    failure,
    first: Math.min(...parts.map(({ first }) => first)),
    last: Math.max(...parts.map(({ last }) => last)),
    hits: runsOf("hits"),
    visits: runsOf("visits"),
    isOtherFile: (file.isFound || name !== file.name) && !failure && isOtherFile(name, reading),
    copyOf: undefined,
  };
}

/** Shares the parts among this thread and the others, and joins what they record into one table. */
export async function auditFiles<Source>(
  files: readonly LogFile<Source>[],
  parts: readonly Part[],
  options: ReadOptions,
  own: AuditThread<Source>,
  others: readonly RemoteThread<Source>[],
): Promise<Audit> {
  const read = async (part: Part, thread: number): Promise<ThreadsPart[]> =>
    (await (others[thread - 1] ?? own).read(files[part.file] as LogFile<Source>, part, options)).map(
      (log) => ({
        ...log,
        thread,
      }),
    );
  const byFile = files.map((): ThreadsPart[][] => []);
  const firstParts = new Map(parts.map(({ file }, position) => [file, position] as const).reverse());
  const waiting = parts.entries();
  const work = async (thread: number): Promise<void> => {
    for (const [position, part] of waiting)
      (byFile[part.file] as ThreadsPart[][])[position - (firstParts.get(part.file) as number)] = await read(
        part,
        thread,
      );
  };
  const [dictionaries] = await Promise.all([
    Promise.all(others.map((other, position) => work(position + 1).then(() => other.dictionaries()))),
    work(0),
  ]);

  const logs: AuditedLog[] = [];
  for (const [position, file] of files.entries()) {
    const results = byFile[position] as ThreadsPart[][];
    // The parts after a second header were read by the first one's columns.
    const isSplitWell = results.length > 1 && !results.flat().some(({ reading }) => reading.hasLateHeader);
    const whole = results.length > 1 && !isSplitWell ? await read({ file: position }, 0) : results.flat();
    for (const log of isSplitWell ? [whole] : whole.map((one) => [one])) logs.push(logOf(log, file));
  }
  const maps = joinDictionaries(own.recorder.dictionaries, dictionaries);
  removeCopies(logs, maps);
  const counted = logs.filter(isCounted);
  return {
    table: {
      ...own.recorder.dictionaries,
      hits: columnsOfRuns(
        counted.flatMap(({ hits }) => hits),
        maps,
        "paths",
      ),
      visits: columnsOfRuns(
        counted.flatMap(({ visits }) => visits),
        maps,
        "agents",
      ),
    },
    logs: logs.map(({ hits, visits, ...log }) => log),
  };
}

import { transfer } from "comlink";
import { Agents } from "../logs/agents";
import type { CustomFormat } from "../logs/custom-format";
import type { Interned } from "../logs/interner";
import { BLOCK_BYTES, LineBlocks, SAMPLE_BYTES } from "../logs/line-blocks";
import { LogReader } from "../logs/log-reader";
import { createLogReading, type LogReading } from "../logs/log-reading";
import { type Chunks, type Codecs, logsIn } from "../logs/packing/unpack";
import { messageOf } from "../outcome";
import { claimFinderFor } from "../registry/crawlers";
import { HitRecorder, type Recording } from "./hit-recorder";
import { type Dictionaries, TooLargeError } from "./hit-table";

/** A file, named by something that can pass between threads: a path, or a browser's `File`. */
export interface LogFile<Source> {
  name: string;
  source: Source;
  /** Undefined for a pipe. */
  size: number | undefined;
  /** It was found in a folder, and so may be no access log. */
  isFound: boolean;
}

/** What differs between Node and browsers. */
export interface Platform<Source> {
  /** A chunk holds until the next is asked for. Without an end, it reads to the file's. */
  read(source: Source, start: number, end?: number): Chunks;
  slice(source: Source, start: number, end: number): Promise<Uint8Array>;
  codecs: Codecs;
  /** Node's buffers find a byte far faster than plain arrays do. */
  allocate(size: number): Uint8Array;
}

/** A whole file, or with `lines` the whole lines in a range of a plain one. */
export interface Part {
  file: number;
  lines?: { start: number; end: number | undefined };
}

export interface ReadOptions {
  format: CustomFormat;
  /** The operators whose claims are looked for. Undefined stands for all. */
  operators: readonly string[] | undefined;
}

/** What one part holds of one log. An archive is one part with many logs. */
export interface LogPart extends Recording {
  name: string;
  reading: LogReading;
  /** Why it could not be read to its end. */
  failure: string | undefined;
}

/** Reads parts of files, one at a time, into its own dictionaries. */
export class AuditThread<Source> {
  readonly recorder = new HitRecorder();
  private readonly buffer: Uint8Array;
  private bytesRead = 0;
  private agents: Agents | undefined;
  private latest: { file: number; reader: LogReader } | undefined;

  constructor(private readonly platform: Platform<Source>) {
    this.buffer = platform.allocate(BLOCK_BYTES);
  }

  progress(): number {
    return this.bytesRead;
  }

  /** A worker hands their memory over with no copy, and can read no more afterwards. */
  dictionaries(): Dictionaries<Interned> {
    const contentsOf = ({ pool, offsets, size }: Interned): Interned => ({ pool, offsets, size });
    const { senders, paths, agents } = this.recorder.dictionaries;
    return transfer(
      { senders: contentsOf(senders), paths: contentsOf(paths), agents: contentsOf(agents) },
      [senders, paths, agents].flatMap(({ pool, offsets }) => [pool.buffer, offsets.buffer]),
    );
  }

  async read(file: LogFile<Source>, part: Part, options: ReadOptions): Promise<LogPart[]> {
    const { platform } = this;
    const { name, source, size } = file;
    if (part.lines) {
      const chunks = this.counted(platform.read(source, part.lines.start, part.lines.end));
      return [await this.readLog(name, chunks, await this.readerFor(source, part, options))];
    }
    const packed = {
      name,
      size,
      chunks: (): Chunks => this.counted(platform.read(source, 0)),
      slice: (start: number, end: number): Promise<Uint8Array> => {
        this.bytesRead += end - start;
        return platform.slice(source, start, end);
      },
    };
    const logs: LogPart[] = [];
    try {
      for await (const log of logsIn(packed, platform.codecs))
        logs.push(await this.readLog(log.name, log.chunks, this.createReader(options)));
    } catch (error) {
      if (error instanceof TooLargeError) throw error;
      // A cut in an archive shows first in the log that it falls in.
      if (!logs.at(-1)?.failure)
        logs.push({ name, reading: createLogReading(), failure: messageOf(error), ...this.recorder.take() });
    }
    return logs;
  }

  private async *counted(chunks: Chunks): Chunks {
    for await (const chunk of chunks) {
      this.bytesRead += chunk.length;
      yield chunk;
    }
  }

  private createReader({ format, operators }: ReadOptions): LogReader {
    this.agents ??= new Agents(claimFinderFor(operators));
    return new LogReader(format, this.agents, this.recorder);
  }

  /** A thread that starts within a file first learns the layouts and the header at its head. */
  private async readerFor(source: Source, { file, lines }: Part, options: ReadOptions): Promise<LogReader> {
    if (this.latest?.file === file) return this.latest.reader;
    const reader = this.createReader(options);
    if (lines?.start) {
      const head = new LineBlocks(reader, this.buffer);
      head.push(await this.platform.slice(source, 0, Math.min(lines.start, SAMPLE_BYTES)));
      head.flush();
      reader.takeReading();
      this.recorder.take();
    }
    this.latest = { file, reader };
    return reader;
  }

  /** If reading fails, what came before is kept with the cause. */
  private async readLog(name: string, chunks: Chunks, reader: LogReader): Promise<LogPart> {
    const blocks = new LineBlocks(reader, this.buffer);
    let failure: string | undefined;
    try {
      for await (const chunk of chunks) {
        blocks.push(chunk);
        if (reader.hasGivenUp) break;
      }
      blocks.end();
    } catch (error) {
      if (error instanceof TooLargeError) throw error;
      failure = messageOf(error);
      blocks.flush();
    }
    return { name, reading: reader.takeReading(), failure, ...this.recorder.take() };
  }
}

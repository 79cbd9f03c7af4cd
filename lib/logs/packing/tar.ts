import { createTarDecoder } from "modern-tar";
import type { Chunks } from "./chunks";
import type { Member } from "./unpack";
import { UnpackError } from "./unpack-error";

const ignore = (): void => {};

/** Resolves once the streams have done all that they can without more input. */
const lull = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Returns a function that feeds the decoder until a read from it is answered. A web stream that fails drops what
 * it holds, so the decoder learns that the input has ended only when it has nothing left to give.
 */
function createFeeder(chunks: Chunks, writer: WritableStreamDefaultWriter<Uint8Array>) {
  const input = chunks[Symbol.asyncIterator]();
  let hasEnded = false;
  let failure: unknown;
  let isWriting = false;
  let wake = ignore;

  async function feed(): Promise<void> {
    try {
      const { done, value } = await input.next();
      hasEnded = Boolean(done);
      if (done) return;
      isWriting = true;
      const onWritten = (): void => {
        isWriting = false;
        wake();
      };
      writer.write(new Uint8Array(value)).then(onWritten, onWritten);
    } catch (error) {
      [hasEnded, failure] = [true, error];
    }
  }

  return async <Result>(read: Promise<Result>): Promise<Result> => {
    let isAnswered = false;
    const onAnswer = (): void => {
      isAnswered = true;
      wake();
    };
    const answered = read.then(onAnswer, onAnswer);
    while (!isAnswered && !hasEnded)
      await (isWriting ? new Promise<void>((resolve) => (wake = resolve)) : feed());
    if (!isAnswered) await Promise.race([answered, lull()]);
    if (!isAnswered) {
      failure ??= await writer.close().catch((error) => new UnpackError("cut", "tar", error));
      if (failure) throw failure;
    }
    return read.catch((error) => Promise.reject(failure ?? new UnpackError("broken", "tar", error)));
  };
}

export async function* tarMembers(chunks: Chunks): AsyncIterable<Member> {
  const { readable, writable } = createTarDecoder({ strict: true });
  const fed = createFeeder(chunks, writable.getWriter());
  async function* valuesOf<Value>(reader: ReadableStreamDefaultReader<Value>): AsyncIterable<Value> {
    for (let next = await fed(reader.read()); !next.done; next = await fed(reader.read())) yield next.value;
  }
  for await (const { header, body } of valuesOf(readable.getReader())) {
    const reader = body.getReader();
    if (header.type === "file") yield { path: header.name, chunks: valuesOf(reader) };
    // This skips what was left unread. If it fails, so does the read of the next entry.
    await reader.cancel().catch(ignore);
  }
}

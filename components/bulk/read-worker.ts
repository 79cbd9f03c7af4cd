import type { DateAnswer } from "@/lib/bulk/date-question";
import { BYTE_LIMIT, TOO_LARGE } from "@/lib/bulk/limits";
import { readList } from "@/lib/bulk/read-list";
import { failure, messageOf } from "@/lib/outcome";
import { decodeText } from "@/lib/text/decode";

export interface ReadJob {
  source: Blob;
  dates: DateAnswer | undefined;
}

addEventListener("message", async ({ data: { source, dates } }: MessageEvent<ReadJob>) => {
  try {
    if (source.size > BYTE_LIMIT) throw new Error(TOO_LARGE);
    postMessage(readList(decodeText(new Uint8Array(await source.arrayBuffer())), { dates }));
  } catch (error) {
    postMessage(failure(messageOf(error)));
  }
});

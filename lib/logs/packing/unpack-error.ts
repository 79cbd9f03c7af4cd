export const MOST_LAYERS = 6;
/** A zip file's index is at its end, so one that arrives as a stream has to be held whole. */
export const MOST_STREAMED_ZIP_MB = 64;
/** The zstd program's own limit. */
export const MOST_ZSTD_WINDOW_MB = 128;

const SENTENCES = {
  cut: (format: string): string => `The ${format} data is cut off.`,
  broken: (format: string): string => `The ${format} data is cut off, damaged or joined to other data.`,
  empty: (format: string): string => `The ${format} file holds no logs.`,
  "other-packing": (format: string): string =>
    `It is packed with ${format}. Unpack it first, or pack it with gzip, zstd, zip or tar.`,
  table: (format: string): string => `It is in ${format} format. Export it as CSV first.`,
  encrypted: (): string => "It is protected by a password. Unpack it first.",
  "too-deep": (): string => `It is packed more than ${MOST_LAYERS} times over. Unpack it first.`,
  "streamed-zip": (): string =>
    `A zip file over ${MOST_STREAMED_ZIP_MB} MB can't be read from a pipe or from inside another packed file. Give it as a file of its own.`,
  "zstd-window": (): string =>
    `It is packed with a zstd window of over ${MOST_ZSTD_WINDOW_MB} MB. Unpack it first, with zstd -d --long=31.`,
  "zstd-dictionary": (): string => "It is packed with a zstd dictionary. Unpack it first, with zstd -d -D.",
};

export class UnpackError extends Error {
  readonly code: keyof typeof SENTENCES;
  readonly format: string;

  constructor(code: keyof typeof SENTENCES, format: string, cause?: unknown) {
    super(SENTENCES[code](format), { cause });
    this.code = code;
    this.format = format;
  }
}

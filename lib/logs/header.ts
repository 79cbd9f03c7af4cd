import { meaningOf } from "./labels";
import { SEPARATORS } from "./split-line";
import type { Template } from "./template";

const LONGEST_HEADER = 8192;

function templateOf(labels: readonly string[], separator: string): Template {
  const cells = labels.map((label, position) => ({ before: position > 0 ? separator : "", label }));
  return { cells, after: "", separator };
}

function namesHits(labels: readonly string[]): boolean {
  const fields = new Set(labels.flatMap((label) => meaningOf(label)?.field ?? []));
  return labels.length >= 3 && fields.size >= 2 && (fields.has("ip") || fields.has("userAgent"));
}

/** The templates that the rows under a W3C `#Fields:` line or a row of headings may have. */
export function readHeader(text: string): Template[] | undefined {
  if (text.length > LONGEST_HEADER) return undefined;
  const fields = /^#\s*fields:?\s(.*)/i.exec(text)?.[1]?.trim().split(/\s+/);
  if (fields) return ["\t", " "].map((separator) => templateOf(fields, separator));
  if (/\d[.:]\d/.test(text)) return undefined;
  for (const separator of SEPARATORS) {
    const labels = text
      .replace(/^#\s*/, "")
      .split(separator === " " ? / +/ : separator)
      .map((heading) => heading.replace(/^[\s"']+|[\s"']+$/g, ""));
    // A title in words, such as "IP and agent by date", has spaces too.
    const isProse = separator === " " && labels.filter(meaningOf).length < 0.7 * labels.length;
    if (namesHits(labels) && !isProse) return [templateOf(labels, separator)];
  }
  return undefined;
}

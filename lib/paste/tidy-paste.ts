import { undoMailWraps } from "./mail-wraps";

const HTML = /^\s*<(?:!doctype|html|body|table|tr|div|p)\b/im;
/** A drawn table wraps a long cell into rows whose first cell is empty. */
const CELL_WRAP = /(?<! ) *│\n│ +│ /g;
const FORM_FIELDS = /^(?:\w+=[^\s&]*&)+\w+=[^\s&]*$/;

function withoutTags(html: string): string {
  return html
    .replace(/:?<\/t[dh]>\s*<t[dh]\b[^<>]*>/gi, "\t")
    .replace(/<(?:br ?\/?|\/(?:tr|p|div|li))>\n?/gi, "\n")
    .replace(/<\/?[a-z]+\d?(?:\s[^<>]*)?>/gi, "");
}

function asLabelledLines(form: string): string {
  return [...new URLSearchParams(form)]
    .map(([label, value]) => `${label}: ${value.replace(/\s+/g, " ")}`)
    .join("\n");
}

/** Blogs and word processors curl quotes and lengthen dashes. Beside straight quotes, curly ones are a client's. */
export function undoTypesetting(text: string): string {
  return text.includes('"') ? text : text.replace(/[“”„″]/g, '"').replace(/(?<=[ "])[–—](?=[ "])/g, "-");
}

/** Undoes what mail, chat and threat reports do to a text: encoding, quoting, markup and defanging. */
export function tidyPaste(pasted: string): string {
  const text = undoMailWraps(
    undoTypesetting(pasted)
      .replace(/\r\n?/g, "\n")
      .replace(/^(?:> ?)+/gm, ""),
  );
  if (FORM_FIELDS.test(text)) return asLabelledLines(text);
  return (HTML.test(text) ? withoutTags(text) : text)
    .normalize("NFKC")
    .replace(/\p{Cf}|\*\*|^```\w*$| »$/gmu, "")
    .replace(CELL_WRAP, " ")
    .replace(/(?<!\S)\*(\w[\w -]{0,30}:?)\*/g, "$1")
    .replace(/<(https?:\/\/[^\s<>|]+)(?:\|[^<>\n]*)?>/g, "$1")
    .replace(/ ?[[({](?:\.|dot)[\])}] ?|(?<=\d)(?:\\\.| dot )(?=\d)/gi, ".")
    .replace(/\[(::?|:\/\/)\](?!:\d+\b(?!:))/g, "$1")
    .replace(/\\\//g, "/")
    .replace(/[“”]/g, '"');
}

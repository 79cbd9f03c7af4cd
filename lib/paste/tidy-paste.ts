/** Undoes what mail, chat and threat reports do to a text: quoting, emphasis and defanging. */
export function tidyPaste(pasted: string): string {
  return pasted
    .normalize("NFKC")
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Cf}|\*\*|^```\w*$|^(?:> ?)+/gmu, "")
    .replace(/ ?[[({](?:\.|dot)[\])}] ?|(?<=\d)(?:\\\.| dot )(?=\d)/gi, ".")
    .replace(/\[(::?|:\/\/)\](?!:\d+\b(?!:))/g, "$1")
    .replace(/\\\//g, "/")
    .replace(/[“”]/g, '"');
}

const LITTER = /(^|[/\\])(__MACOSX|\._[^/\\]*|\.DS_Store|Thumbs\.db|desktop\.ini)([/\\]|$)/i;

/** Whether a name or path is of something that macOS or Windows leaves in folders and archives. */
export function isLitter(path: string): boolean {
  return LITTER.test(path);
}

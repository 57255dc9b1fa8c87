// What the files of a zip or a folder are, going by their paths.

import { ruleFileNameOf } from '../../rules/tree/rule-file-parts.ts';

/** Folders, hidden files, and what macOS and Windows leave in folders. */
export const CLUTTER = /[/\\]$|(^|[/\\])(\.[^./\\]|__MACOSX|Thumbs\.db$|desktop\.ini$)/i;
export const SCRIPT = /\.(lua|py|pl)$/i;
export const PATTERN_FILE = /\.(rle|mc|mcl|cells|life?)(\.gz)?$/i;
export const BOARD_FILE = /\.(csv|tsv|mat|npy|pbm|xbm)(\.gz)?$/i;
export const ZIP_FILE = /\.zip$/i;
const ABOUT = /(readme|licen[cs]e|copying)[^/\\]*$|\.(html?|md|docx?|pdf|icons)$/i;

export function mayBePattern(path: string): boolean {
  return !ruleFileNameOf(path) && !SCRIPT.test(path) && !ABOUT.test(path);
}

// A zip holds a pattern with the rule files that it needs, as Golly's do, or NumPy's arrays, as an `.npz` does.

import { quoted } from '../../base/errors.ts';
import type { Yielder } from '../../base/tasks.ts';
import { ruleFileNameOf, ruleFilesAmong } from '../../rules/tree/rule-file-parts.ts';
import { MOST_ARRAYS, type NamedArray, tooManyArrays } from '../arrays/largest-board.ts';
import { npyArray } from '../arrays/read-npy.ts';
import { MAX_RULE_FILE_BYTES } from '../limits.ts';
import { LoneRuleFileError, ruleFileTooLarge } from '../reading/attached-rules.ts';
import type { Draft } from '../reading/draft.ts';
import { badPattern } from '../refusals.ts';
import { plainText } from '../text/clean-text.ts';
import { entriesOf, unzip, type ZipEntry } from './unzip.ts';

/** Folders, hidden files, and what macOS and Windows leave in folders. */
const CLUTTER = /[/\\]$|(^|[/\\])(\.[^./\\]|__MACOSX|Thumbs\.db$|desktop\.ini$)/i;
const OFFICE_FILE = /^(\[Content_Types\]\.xml|mimetype)$/;
const SCRIPT = /\.(lua|py|pl)$/i;
const ABOUT = /(readme|licen[cs]e|copying)[^/\\]*$|\.(html?|md|docx?|pdf|icons)$/i;
/** Golly takes any other file for a pattern. Here likelier endings are tried first, so that a stray file is ignored. */
const PATTERN_NAMES = [
  /\.(rle|mc|mcl|cells|life?)(\.gz)?$/i,
  /\.(csv|tsv|mat|npy|pbm|xbm)(\.gz)?$/i,
  /(?<!\.txt)$/i,
  /$/,
];
const MOST_NAMES = 5;

function namesOf(entries: readonly ZipEntry[]): string {
  const names = entries.slice(0, MOST_NAMES).map(({ name }) => quoted(name.replace(/^.*[/\\]/, '')));
  const more = entries.length > MOST_NAMES ? [`${entries.length - MOST_NAMES} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names, ...more]);
}

/** Golly opens a zip's pattern if there is just one, and otherwise lists them. */
function patternAmong(entries: readonly ZipEntry[]): ZipEntry | undefined {
  const candidates = entries.filter(
    ({ name }) => !ruleFileNameOf(name) && !SCRIPT.test(name) && !ABOUT.test(name),
  );
  for (const pattern of PATTERN_NAMES) {
    const found = candidates.filter(({ name }) => pattern.test(name));
    if (found.length === 1) return found[0];
    if (found.length > 1)
      throw badPattern(
        `The zip has ${found.length} patterns: ${namesOf(found)}. Unpack it, and open one of them.`,
      );
  }
  return undefined;
}

/** The bytes of the zip's pattern, or its arrays. Its rule files go to the draft. */
export async function openZip(
  zip: Uint8Array,
  draft: Draft,
  yieldIfDue: Yielder,
): Promise<Uint8Array | NamedArray[]> {
  const entries = entriesOf(zip).filter(({ name }) => !CLUTTER.test(name));
  if (entries.some(({ name }) => OFFICE_FILE.test(name)))
    throw badPattern('This is a workbook or a document, not a pattern. Save the sheet as CSV.');
  if (entries.length > 0 && entries.every(({ name }) => name.endsWith('.npy'))) {
    if (entries.length > MOST_ARRAYS) throw tooManyArrays();
    const files = await unzip(zip, entries, yieldIfDue);
    return [...files].map(([name, bytes]) => npyArray(bytes, name.replace(/\.npy$/, '')));
  }

  const pattern = patternAmong(entries);
  const rules = entries.filter(({ name }) => ruleFileNameOf(name));
  const scripts = entries.filter(({ name }) => SCRIPT.test(name));
  const aboutScripts =
    scripts.length > 0 && `Scripts are not run here, so ${namesOf(scripts)} in the zip did nothing.`;
  if (rules.reduce((sum, { originalSize }) => sum + originalSize, 0) > MAX_RULE_FILE_BYTES)
    throw ruleFileTooLarge();
  const files = await unzip(zip, pattern ? [...rules, pattern] : rules, yieldIfDue);
  const ruleFiles = ruleFilesAmong(rules.map(({ name }) => [name, plainText(files.get(name)!)]));
  if (!pattern && ruleFiles.size > 0) throw new LoneRuleFileError([...ruleFiles.values()]);
  if (!pattern) throw badPattern(`The zip has no pattern. ${aboutScripts || ''}`.trimEnd());
  if (aboutScripts) draft.warn(aboutScripts);
  draft.zippedRuleFiles = ruleFiles;
  return files.get(pattern.name)!;
}

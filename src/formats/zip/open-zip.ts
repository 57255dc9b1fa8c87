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
import { BOARD_FILE, CLUTTER, mayBePattern, PATTERN_FILE, SCRIPT, ZIP_FILE } from './file-kinds.ts';
import { entriesOf, unzip, type ZipEntry } from './unzip.ts';

const OFFICE_FILE = /^(\[Content_Types\]\.xml|mimetype)$/;
/** More than come with a pattern, and more than anyone wants in the list of rules. */
const MOST_LOOSE_RULES = 8;
const MOST_NAMES = 5;

function namesOf(entries: readonly ZipEntry[]): string {
  const names = entries.slice(0, MOST_NAMES).map(({ name }) => quoted(name.replace(/^.*[/\\]/, '')));
  const more = entries.length > MOST_NAMES ? [`${entries.length - MOST_NAMES} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names, ...more]);
}

function listedIn(zip: Uint8Array): ZipEntry[] {
  return entriesOf(zip).filter(({ name }) => !CLUTTER.test(name));
}

/** Golly takes any other file for a pattern. Here likelier endings are tried first, so that a stray file is ignored. */
function patternsAmong(entries: readonly ZipEntry[]): ZipEntry[] {
  const candidates = entries.filter(({ name }) => mayBePattern(name));
  const byEnding = [PATTERN_FILE, BOARD_FILE, /(?<!\.txt)$/i, /$/].map((ending) =>
    candidates.filter(({ name }) => ending.test(name)),
  );
  return byEnding.find((found) => found.length > 0) ?? [];
}

/** Whether the zip has more than makes one world: several patterns, other zips, or a whole folder of rule files. */
export function holdsCollection(zip: Uint8Array): boolean {
  const entries = listedIn(zip);
  if (entries.some(({ name }) => OFFICE_FILE.test(name))) return false;
  if (entries.some(({ name }) => ZIP_FILE.test(name))) return true;
  const { length } = patternsAmong(entries);
  const rules = entries.filter(({ name }) => ruleFileNameOf(name));
  return length > 1 || (length === 0 && rules.length > MOST_LOOSE_RULES);
}

/** The bytes of the zip's pattern, or its arrays. Its rule files go to the draft. */
export async function openZip(
  zip: Uint8Array,
  draft: Draft,
  yieldIfDue: Yielder,
): Promise<Uint8Array | NamedArray[]> {
  const entries = listedIn(zip);
  if (entries.some(({ name }) => OFFICE_FILE.test(name)))
    throw badPattern('This is a workbook or a document, not a pattern. Save the sheet as CSV.');
  if (entries.length > 0 && entries.every(({ name }) => name.endsWith('.npy'))) {
    if (entries.length > MOST_ARRAYS) throw tooManyArrays();
    const files = await unzip(zip, entries, yieldIfDue);
    return [...files].map(([name, bytes]) => npyArray(bytes, name.replace(/\.npy$/, '')));
  }

  const patterns = patternsAmong(entries);
  // Golly opens a zip's pattern if there is just one, and otherwise lists them.
  if (patterns.length > 1)
    throw badPattern(
      `The zip has ${patterns.length} patterns: ${namesOf(patterns)}. Unpack it, and open one of them.`,
    );
  const pattern = patterns.at(0);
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

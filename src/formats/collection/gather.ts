// Finds the patterns and rule files among the files of folders and zips.

import { hasCode, messageOf, tooLarge } from '../../base/errors.ts';
import { stage, type Yielder } from '../../base/tasks.ts';
import { ruleFileNameOf, ruleFilesAmong } from '../../rules/tree/rule-file-parts.ts';
import { MAX_FILE_BYTES, MAX_RULE_FILE_BYTES, MEBIBYTE } from '../limits.ts';
import { ruleFileTooLarge } from '../reading/attached-rules.ts';
import { textOfRuleFile } from '../reading/rule-file-text.ts';
import { fileTooLarge } from '../refusals.ts';
import { BOARD_FILE, CLUTTER, mayBePattern, PATTERN_FILE, ZIP_FILE } from '../zip/file-kinds.ts';
import { damagedZip, entriesOf, unzip } from '../zip/unzip.ts';
import { folderOf, type Unreadable } from './collection.ts';

export interface FoundFile {
  /** With `/` between its folders. */
  readonly path: string;
  readonly content: Blob | Uint8Array;
}

export interface FoundRule {
  readonly name: string;
  readonly folder: string;
  readonly bytes: Uint8Array;
}

export interface Gathered {
  readonly patterns: FoundFile[];
  readonly ruleFiles: FoundRule[];
  readonly unreadable: Unreadable[];
  readonly others: number;
}

export const MOST_FILES = 100_000;
/** It also stops a zip that holds itself. */
const DEEPEST_ZIP = 4;
/** These are taken for patterns only where there is nothing likelier. */
const TEXT_FILE = /(^|\/)[^./]+$|\.(txt|dat|gol|l|json)(\.gz)?$/i;

export function tooManyFiles(): Error {
  return tooLarge(
    `A collection can have ${MOST_FILES.toLocaleString('en')} files. Add its folders one at a time.`,
  );
}

export function sizeOf({ content }: FoundFile): number {
  return content instanceof Blob ? content.size : content.length;
}

export async function bytesOf({ content }: FoundFile): Promise<Uint8Array> {
  return content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
}

function isLikelyPattern(path: string): boolean {
  return PATTERN_FILE.test(path) || BOARD_FILE.test(path) || /\.npz$/i.test(path);
}

function isLikelyOrZip(path: string): boolean {
  return isLikelyPattern(path) || ZIP_FILE.test(path);
}

function mayHoldPatterns(path: string): boolean {
  return isLikelyOrZip(path) || (TEXT_FILE.test(path) && mayBePattern(path));
}

/** The patterns and zips, as far as their names can tell. */
export function holdersOfPatterns(files: readonly File[]): File[] {
  const likely = files.filter(({ name }) => isLikelyOrZip(name));
  return likely.length > 0 ? likely : files.filter(({ name }) => mayHoldPatterns(name));
}

function isWanted(path: string): boolean {
  return mayHoldPatterns(path) || ruleFileNameOf(path) !== undefined;
}

class Gatherer {
  readonly files: FoundFile[] = [];
  readonly unreadable: Unreadable[] = [];
  others = 0;
  #count = 0;
  #bytes = 0;

  /** Takes in the files of a zip as if it were a folder. */
  async take(files: readonly FoundFile[], yieldIfDue: Yielder, depth = 0): Promise<void> {
    for (const [index, file] of files.entries()) {
      const { path } = file;
      const ofFile = stage(yieldIfDue, index / files.length, (index + 1) / files.length);
      await ofFile(0);
      if (!isWanted(path)) this.others++;
      else if (sizeOf(file) > MAX_FILE_BYTES) this.#leaveOutGiant(path, sizeOf(file));
      else if (ZIP_FILE.test(path)) await this.#takeZip(file, ofFile, depth + 1);
      else {
        // Those of a zip were counted before they were inflated.
        if (depth === 0) this.#admit(sizeOf(file));
        this.files.push(file);
      }
    }
  }

  leaveOut(path: string, error: unknown): void {
    if (hasCode(error, 'cancelled')) throw error;
    this.unreadable.push({ path, reason: messageOf(error) });
  }

  #leaveOutGiant(path: string, size: number): void {
    this.leaveOut(path, fileTooLarge(`it is ${Math.ceil(size / MEBIBYTE)} MiB`));
  }

  #admit(size: number): void {
    if (++this.#count > MOST_FILES) throw tooManyFiles();
    if ((this.#bytes += size) <= MAX_FILE_BYTES) return;
    throw tooLarge(
      `A collection can hold ${MAX_FILE_BYTES / MEBIBYTE} MiB, unpacked. Add its folders one at a time.`,
    );
  }

  async #takeZip(file: FoundFile, yieldIfDue: Yielder, depth: number): Promise<void> {
    if (depth > DEEPEST_ZIP) return this.leaveOut(file.path, 'It lies within too many zips.');
    const opened = await bytesOf(file)
      .then((zip) => ({ zip, entries: entriesOf(zip) }))
      .catch((error: unknown) => this.leaveOut(file.path, error));
    if (!opened) return;
    const pathOf = (name: string): string => `${file.path}/${name.replaceAll('\\', '/')}`;
    const wanted = opened.entries.filter(({ name, originalSize }) => {
      if (CLUTTER.test(name)) return false;
      if (!isWanted(pathOf(name))) this.others++;
      else if (originalSize > MAX_FILE_BYTES) this.#leaveOutGiant(pathOf(name), originalSize);
      else return true;
      return false;
    });
    for (const { originalSize } of wanted) this.#admit(originalSize);
    const inflated = await unzip(opened.zip, wanted, stage(yieldIfDue, 0, 0.9), () => undefined);
    for (const { name } of wanted) if (!inflated.has(name)) this.leaveOut(pathOf(name), damagedZip());
    const files = [...inflated].map(([name, content]) => ({ path: pathOf(name), content }));
    await this.take(files, stage(yieldIfDue, 0.9, 1), depth);
  }
}

/** A rule may be in several files, such as a .table and a .colors, which lie in one folder. */
async function ruleFilesOf(gatherer: Gatherer, yieldIfDue: Yielder): Promise<FoundRule[]> {
  const byFolder = new Map<string, [path: string, text: string][]>();
  for (const file of gatherer.files.filter(({ path }) => ruleFileNameOf(path))) {
    const folder = folderOf(file.path);
    try {
      if (sizeOf(file) > MAX_RULE_FILE_BYTES) throw ruleFileTooLarge();
      const text = textOfRuleFile(await bytesOf(file));
      if (!byFolder.has(folder)) byFolder.set(folder, []);
      byFolder.get(folder)!.push([file.path, text]);
    } catch (error) {
      gatherer.leaveOut(file.path, error);
    }
    await yieldIfDue(1);
  }
  const encoder = new TextEncoder();
  return [...byFolder].flatMap(([folder, texts]) =>
    [...ruleFilesAmong(texts)].map(([name, text]) => ({ name, folder, bytes: encoder.encode(text) })),
  );
}

export async function gather(files: readonly FoundFile[], yieldIfDue: Yielder): Promise<Gathered> {
  const gatherer = new Gatherer();
  // The folder that was chosen may itself be a hidden one.
  const shown = files.filter(({ path }) => !CLUTTER.test(path.replace(/^[^/]*\//, '')));
  await gatherer.take(shown, yieldIfDue);
  const ruleFiles = await ruleFilesOf(gatherer, yieldIfDue);
  const candidates = gatherer.files.filter(({ path }) => !ruleFileNameOf(path));
  const likely = candidates.filter(({ path }) => isLikelyPattern(path));
  const patterns = likely.length > 0 ? likely : candidates;
  const others = gatherer.others + candidates.length - patterns.length;
  return { patterns, ruleFiles, unreadable: gatherer.unreadable, others };
}

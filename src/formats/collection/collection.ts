// A collection is the patterns and rule files of a folder or a zip. Each file is read once, for what a gallery shows and
// searches, and is then kept as it came. `gather.ts` finds the files, and `read-collection.ts` has them read.

import { zipSync } from 'fflate';
import { withoutExtension } from '../file-name.ts';

/** A pattern, shrunk if need be. */
export interface Thumbnail {
  readonly width: number;
  readonly height: number;
  /** The x, the y and the state of each dot that is not empty. */
  readonly dots: Uint8Array;
}

/** What reading a file found out. Its texts are users' own: show them as text, never as markup. */
export interface Summary {
  readonly name: string;
  readonly author: string;
  readonly comments: string;
  /** Empty if the file names none. */
  readonly rule: string;
  /** Why the rule could not be run, if it could not. */
  readonly ruleFault?: 'missing' | 'unsupported';
  readonly states: number;
  /** Red, green and blue for each state, if the rule has colours of its own. */
  readonly colours?: Uint8Array;
  /** Of the box round the cells. They are rounded past 2⁵³. */
  readonly width: number;
  readonly height: number;
  /** A giant file is kept unread, and has none. */
  readonly thumbnail?: Thumbnail;
}

/** Where a file's bytes are in a collection's `contents`. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** By this the same file is known in another collection. A giant file is kept unread, and has none. */
  readonly checksum?: number;
}

export interface CollectedPattern extends Summary, Span {
  readonly path: string;
  /** Which of the collection's `ruleFiles` it is to be read with. */
  readonly ruleFile?: number;
}

export interface CollectedRule extends Span {
  readonly name: string;
}

export interface Unreadable {
  readonly path: string;
  readonly reason: string;
}

export interface Collection {
  readonly name: string;
  readonly patterns: readonly CollectedPattern[];
  readonly ruleFiles: readonly CollectedRule[];
  readonly unreadable: readonly Unreadable[];
  /** How many files held a pattern that is there in another format. */
  readonly twins: number;
  /** How many were neither patterns nor rule files. */
  readonly others: number;
  readonly contents: Blob;
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The file's name, without its folder or its ending. */
export function stemOf(path: string): string {
  return withoutExtension(path.slice(path.lastIndexOf('/') + 1));
}

/** A zip, in which a rule file serves the pattern beside it and changes no name's meaning elsewhere. */
export function withRuleFile(pattern: Uint8Array, ruleFile: Uint8Array): Uint8Array<ArrayBuffer> {
  return zipSync({ 'pattern.rle': pattern, 'own.rule': ruleFile }, { level: 0 }) as Uint8Array<ArrayBuffer>;
}

export function bytesIn({ contents }: Collection, { start, end }: Span): Promise<Uint8Array<ArrayBuffer>> {
  return contents
    .slice(start, end)
    .arrayBuffer()
    .then((buffer) => new Uint8Array(buffer));
}

/** The pattern as a file that any reader takes, with its rule file if the collection has that. */
export async function fileOf(collection: Collection, pattern: CollectedPattern): Promise<File> {
  const bytes = await bytesIn(collection, pattern);
  const rule = collection.ruleFiles[pattern.ruleFile ?? -1];
  return new File([rule ? withRuleFile(bytes, await bytesIn(collection, rule)) : bytes], pattern.name);
}

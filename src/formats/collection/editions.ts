// How a collection that is being added stands to those that are there already, so that nothing is there twice.

import type { Collection, Span } from './collection.ts';

export interface Standing<Present> {
  /** One that has every file of the newcomer, which is therefore not needed. */
  readonly holder?: Present;
  /** Those that the newcomer takes the place of. */
  readonly outdated: readonly Present[];
  /** The newcomer's, unlike that of any which stays. */
  readonly name: string;
}

/** Without the number that a browser gives a second download, or that `nameBeside` gives. */
function baseNameOf({ name }: Collection): string {
  return name.replace(/ ?\(\d+\)$/, '');
}

/** Many a folder is called "Patterns", so a name is not enough: most of the earlier one's paths must be there too. */
function isEditionOf(collection: Collection, earlier: Collection): boolean {
  if (baseNameOf(collection) !== baseNameOf(earlier)) return false;
  const pathsOf = ({ patterns, ruleFiles }: Collection): string[] =>
    patterns.length > 0 ? patterns.map(({ path }) => path) : ruleFiles.map(({ name }) => name);
  const paths = new Set(pathsOf(collection));
  const earlierPaths = pathsOf(earlier);
  return earlierPaths.filter((path) => paths.has(path)).length > earlierPaths.length / 2;
}

/** Whatever folders they are in, as a zip of a folder, or the folder above it, has the same files. */
function hasEveryFileOf(whole: Collection, part: Collection): boolean {
  const keyOf = ({ name, start, end, checksum }: Span & { name: string }): string =>
    `${end - start} ${checksum} ${name}`;
  const keys = new Set([...whole.patterns, ...whole.ruleFiles].map(keyOf));
  return [...part.patterns, ...part.ruleFiles].every((file) => keys.has(keyOf(file)));
}

export function standingOf<Present extends Collection>(
  newcomer: Collection,
  present: readonly Present[],
): Standing<Present> {
  const edition = present.find((other) => isEditionOf(newcomer, other));
  const holder = edition ? undefined : present.find((other) => hasEveryFileOf(other, newcomer));
  if (holder) return { holder, outdated: [], name: holder.name };
  const outdated = present.filter((other) => other === edition || hasEveryFileOf(newcomer, other));
  const staying = present.filter((other) => !outdated.includes(other));
  return { outdated, name: edition?.name ?? nameBeside(staying, newcomer) };
}

export function nameBeside(others: readonly Collection[], collection: Collection): string {
  let { name } = collection;
  for (let number = 2; others.some((other) => other.name === name); number++)
    name = `${baseNameOf(collection)} (${number})`;
  return name;
}

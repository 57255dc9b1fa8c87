// What IndexedDB holds for one world: a `SaveRecord` in the store `worlds`, under its id, and the chunks of its packs in
// `pieces`. A pack is written before the record that names it, so an interrupted save leaves the last one whole.

import * as v from 'valibot';
import { LifeError, messageOf } from '../base/errors.ts';
import { createYielder, type Yielder } from '../base/tasks.ts';
import { CellMap } from '../cells/cell-map.ts';
import { PackedCells, type Words, wordsToTiles } from '../cells/packed-cells.ts';
import { findShapedStart, isSoupStart, textOfStart } from '../cells/shaped-starts.ts';
import { holdsTree, wordsToTree } from '../cells/tree/packed-tree.ts';
import type { Quadtree } from '../cells/tree/quadtree.ts';
import type { Journal } from '../simulation/history/journal.ts';
import { type Edges, parseEdges } from '../topology/surfaces.ts';
import { sidesOf } from '../topology/topology.ts';
import { snapshotFromJson } from './snapshot-json.ts';
import { generationToJson, STORED_GENERATION } from './snapshot-schema.ts';
import { cellMapsOf, NEWEST_VERSION, type Snapshot } from './snapshot.ts';
import type { StoredCells } from './stored-cells.ts';

/** How much of a world is somebody's own: made from options alone, from a file or a link, or drawn on. */
export const SAVE_KINDS = ['generated', 'opened', 'edited'] as const;
export type SaveKind = (typeof SAVE_KINDS)[number];

export interface CellChunk {
  readonly words: Words;
  readonly checksum: number;
}

/** A large cell map or tree, kept apart from its record in pieces, so that it is written once and never all at once. */
export interface Pack {
  readonly pack: string;
  readonly pieces: number;
}

export type ChunkKey = [world: string, pack: string, index: number];

const WHOLE_NUMBER = v.pipe(v.number(), v.safeInteger());

/** What can be read of any record, even a damaged one or one from a newer release. Zero stands for unknown. */
const STAMP = v.object({ version: v.fallback(WHOLE_NUMBER, 0), savedAt: v.fallback(WHOLE_NUMBER, 0) });

const DESCRIPTION = v.object({
  kind: v.picklist(SAVE_KINDS),
  title: v.string(),
  size: v.string(),
  rule: v.string(),
  generation: v.union([WHOLE_NUMBER, STORED_GENERATION]),
  /** A `data:` address, or empty. */
  thumbnail: v.fallback(v.pipe(v.string(), v.startsWith('data:image/')), ''),
});

/** A record has its edges only in its JSON: in the base, and in each change of setup. */
const SETUP = v.object({ edges: v.string() });
const SETUPS = v.object({
  json: v.pipe(v.string(), v.parseJson(), v.object({ base: SETUP, changes: v.array(v.unknown()) })),
});

/** What the list of recent worlds shows. */
export interface Summary extends Readonly<v.InferOutput<typeof DESCRIPTION>> {
  readonly id: string;
  readonly savedAt: number;
}

export interface SaveRecord extends Omit<Summary, 'generation'> {
  readonly generation: number | string;
  readonly version: number;
  readonly json: string;
  readonly cells: readonly (CellChunk | Pack)[];
}

/** A record that cannot be read is listed all the same, and is deleted only by its owner. */
export type Listing =
  | (Summary & { readonly edges?: Edges; readonly fault?: undefined })
  | { readonly id: string; readonly savedAt: number; readonly fault: 'newer' | 'damaged' };

export interface LoadedWorld {
  readonly summary: Summary;
  readonly snapshot: Snapshot;
  /** Where its large cell maps already are. */
  readonly packs: WeakMap<StoredCells, CellChunk | Pack>;
}

/** FNV-1a, a word at a time. */
function checksumOf(words: Words): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < words.length; index++) hash = Math.imul(hash ^ words[index], 0x01000193);
  return hash >>> 0;
}

export function chunkOf(words: Words): CellChunk {
  return { words, checksum: checksumOf(words) };
}

export function describe(
  journal: Journal,
  kind: SaveKind,
): Pick<SaveRecord, 'title' | 'size' | 'rule' | 'generation'> {
  const { origin, base, changes, generation } = journal;
  const { setup } = changes.at(-1) ?? base;
  const unnamed = origin.loaded
    ? 'Pattern'
    : isSoupStart(origin.start)
      ? (textOfStart(origin.start) ?? `${findShapedStart(origin.start)?.label ?? 'Soup'} ${origin.seed}`)
      : kind === 'generated' && changes.length === 0
        ? 'Empty world'
        : 'Drawing';
  return {
    title: origin.info.name?.slice(0, 100) || unnamed,
    size: sidesOf(setup).join('x'),
    rule: setup.rule.name,
    generation: generationToJson(generation),
  };
}

function edgesOf(stored: unknown): Edges | undefined {
  const { success, output } = v.safeParse(SETUPS, stored);
  if (!success) return undefined;
  const { base, changes } = output.json;
  return parseEdges((changes.findLast((change) => v.is(SETUP, change)) ?? base).edges);
}

export function listingOf(id: string, stored: unknown): Listing {
  const { version, savedAt } = v.parse(STAMP, { ...(stored as object) });
  if (version > NEWEST_VERSION) return { id, savedAt, fault: 'newer' };
  const { success, output } = v.safeParse(DESCRIPTION, stored);
  return success && version >= 1 ? { id, savedAt, ...output } : { id, savedAt, fault: 'damaged' };
}

/** This parses the record's whole JSON, which starting up and evicting need not do. */
export function listingWithEdgesOf(id: string, stored: unknown): Listing {
  const listing = listingOf(id, stored);
  return listing.fault ? listing : { ...listing, edges: edgesOf(stored) };
}

function checkedWordsOf({ words, checksum }: CellChunk): Words {
  if (checksumOf(words) !== checksum) throw new Error('its cells fail their checksum');
  return words;
}

async function readCellMap(parts: readonly CellChunk[], yieldIfDue: Yielder): Promise<CellMap> {
  const map = new CellMap();
  for (const part of parts) {
    wordsToTiles(checkedWordsOf(part), map);
    await yieldIfDue(0);
  }
  return map;
}

async function readTree(parts: readonly CellChunk[], yieldIfDue: Yielder): Promise<Quadtree> {
  const joined = new Uint32Array(parts.reduce((sum, { words }) => sum + words.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(checkedWordsOf(part), at);
    at += part.words.length;
    await yieldIfDue(0);
  }
  return wordsToTree(joined);
}

/** `pieces` are all that are stored for this world, by pack. */
export async function readSave(
  id: string,
  stored: unknown,
  pieces: ReadonlyMap<string, readonly CellChunk[]>,
): Promise<LoadedWorld> {
  const summary = listingOf(id, stored);
  if (summary.fault === 'newer')
    throw new LifeError(
      'storage-failed',
      'The saved world is from a newer version of Torus Life. It is left as it is.',
    );
  try {
    if (summary.fault) throw new Error('its description is garbled');
    const { json, cells } = stored as SaveRecord;
    const cellMaps: StoredCells[] = [];
    const yieldIfDue = createYielder();
    for (const entry of cells) {
      const parts = 'pack' in entry ? (pieces.get(entry.pack) ?? []) : [entry];
      if ('pack' in entry && parts.length !== entry.pieces) throw new Error('some of its cells are missing');
      if (parts.length > 0 && holdsTree(parts[0].words)) {
        cellMaps.push(await readTree(parts, yieldIfDue));
        continue;
      }
      const map = await readCellMap(parts, yieldIfDue);
      // Thousands of small edits must not all be whole tiles at once.
      cellMaps.push('pack' in entry ? map : new PackedCells(map));
    }
    const snapshot = snapshotFromJson(json, cellMaps);
    const packs = new WeakMap(cellMapsOf(snapshot.journal).map((map, index) => [map, cells[index]]));
    return { summary, snapshot, packs };
  } catch (cause) {
    const message = `The saved world is damaged: ${messageOf(cause).replace(/\.$/, '')}.`;
    throw new LifeError('storage-failed', message, { cause });
  }
}

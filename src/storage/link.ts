// A world in a link's fragment: `#world=`, a version, a dot, and base64url of a zlib stream, with no padding.
// Inflated, it is a snapshot's JSON in UTF-8 and then each cell map or tree, each after its length in bytes as a
// little-endian 32-bit number.

import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { hasCode, LifeError, messageOf } from '../base/errors.ts';
import { createYielder } from '../base/tasks.ts';
import { CellMap } from '../cells/cell-map.ts';
import { PackedCells, wordsToTiles } from '../cells/packed-cells.ts';
import { holdsTree, wordsToTree } from '../cells/tree/packed-tree.ts';
import { concatenate, inflate, viewOf } from '../formats/text/bytes.ts';
import type { Pose } from '../render/camera.ts';
import type { Change, Journal } from '../simulation/history/journal.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { checkStates } from '../simulation/start/placement.ts';
import { sameTopology } from '../topology/topology.ts';
import { isSoup } from '../world/universe.ts';
import { snapshotFromJson, snapshotToJson } from './snapshot-json.ts';
import { cellMapsOf, LINK_PREFIX, NEWEST_VERSION, type Snapshot, snapshotOf } from './snapshot.ts';
import { bytesOfStored, storedCellsOf, wordsOf } from './stored-cells.ts';

/** How much a fragment may hold, which depends on how it travels. */
export interface Room {
  readonly characters: number;
  readonly inflatedBytes: number;
  readonly cellBytes: number;
  /** More than a fragment that fits can have, as each edit holds at least one tile. */
  readonly parts: number;
  /** More live cells than this hardly ever fit, except as a tree, so they are not even read. */
  readonly population: number;
  /** Whether it has all that a save has: the way from the beginning, what lies ahead of a rewind, and the graph. */
  readonly keepsTimeline?: boolean;
}

/** Browsers take far more, but mail and chat programs cut long links. */
export const IN_AN_ADDRESS: Room = {
  characters: 16_000,
  inflatedBytes: 4 * 2 ** 20,
  cellBytes: 64 * 2 ** 20,
  parts: 10_000,
  population: 2 ** 20,
};

export const IN_A_PAGE: Room = {
  characters: 64 * 2 ** 20,
  inflatedBytes: 256 * 2 ** 20,
  cellBytes: 512 * 2 ** 20,
  parts: 100_000,
  population: 2 ** 27,
  keepsTimeline: true,
};

/** Each change of setup can make a new engine, and changes within one generation cannot be cancelled. */
const MOST_SETUP_CHANGES_AT_ONCE = 16;
/** A slider that is dragged in play changes the rule at every tick. */
const MOST_SETUP_CHANGES = 2000;
/** Cell updates that the CPU engine replays in some seconds. */
const QUICK_REPLAY = 1e11;

function hasFewSetupChanges({ changes }: Journal): boolean {
  const times = changes.filter(({ flips }) => !flips).map(({ generation }) => generation);
  return (
    times.length <= MOST_SETUP_CHANGES &&
    times.every((time, at) => time !== times[at + MOST_SETUP_CHANGES_AT_ONCE])
  );
}

/** A slider that is dragged in a pause goes through rules that never run. */
function withoutUnusedRules(journal: Journal): Journal {
  const changes: Change[] = [];
  for (const next of journal.changes) {
    const last = changes.at(-1);
    const before = (changes.at(-2) ?? journal.base).setup;
    const isOvertaken = last && !last.flips && !next.flips && last.generation === next.generation;
    // Even a rule that never runs drops the states that it lacks.
    const dropsNothing =
      last && last.setup.rule.states >= Math.min(before.rule.states, next.setup.rule.states);
    if (isOvertaken && dropsNothing && sameTopology(before, last.setup) && sameTopology(before, next.setup))
      changes.pop();
    changes.push(next);
  }
  return { ...journal, changes };
}

/** Gives nothing if the world is past what a link can hold. */
export async function snapshotToFragment(
  snapshot: Snapshot,
  room: Room = IN_AN_ADDRESS,
): Promise<string | undefined> {
  const cellMaps = cellMapsOf(snapshot.journal);
  const bytes = cellMaps.reduce(
    (sum, cells) => sum + (cells instanceof PackedCells ? cells.unpackedBytes : bytesOfStored(cells)),
    0,
  );
  if (bytes > room.cellBytes || !hasFewSetupChanges(snapshot.journal)) return undefined;
  const parts = [new TextEncoder().encode(snapshotToJson(snapshot)), ...cellMaps.map(wordsOf)];
  const plain = new Blob(parts.flatMap((part) => [Uint32Array.of(part.byteLength), part]));
  if (plain.size > room.inflatedBytes) return undefined;
  const packed = await new Response(
    plain.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  if (packed.byteLength > room.characters) return undefined;
  const fragment = `${LINK_PREFIX}${NEWEST_VERSION}.${toBase64url(new Uint8Array(packed))}`;
  return fragment.length <= room.characters ? fragment : undefined;
}

async function bytesOf(text: string, room: Room): Promise<Uint8Array> {
  const yieldIfDue = createYielder();
  const read = async (): ReturnType<typeof inflate> =>
    inflate(fromBase64url(text), 'deflate', room.inflatedBytes, yieldIfDue);
  const { parts, length } = await read().catch(() => {
    throw new Error('it has been cut short or altered. Was all of it copied?');
  });
  if (length > room.inflatedBytes) throw new Error('it holds more than a link may');
  return concatenate(parts, yieldIfDue);
}

function unpack(plain: Uint8Array, room: Room): Snapshot {
  const parts: ArrayBuffer[] = [];
  for (let at = 0; at < plain.byteLength; at += 4 + parts.at(-1)!.byteLength) {
    if (parts.length === room.parts) throw new Error('it holds more edits than a link may');
    const length = viewOf(plain).getUint32(at, true);
    parts.push(new Uint8Array(plain.subarray(at + 4, at + 4 + length)).buffer);
  }
  let cellBytes = 0;
  const reserve = (bytes: number): void => {
    if ((cellBytes += bytes) > room.cellBytes) throw new Error('it holds more cells than a link may');
  };
  const cellMaps = parts.slice(1).map((part) => {
    const words = new Uint32Array(part);
    return holdsTree(words) ? wordsToTree(words) : wordsToTiles(words, new CellMap(), reserve);
  });
  const { journal, settings, pose } = snapshotFromJson(new TextDecoder().decode(parts[0]), cellMaps);
  if (!hasFewSetupChanges(journal)) throw new Error('it changes its size or rule too often');
  const cells = storedCellsOf(journal.base.contents);
  if (cells) checkStates(cells, journal.base.setup.rule);
  return {
    journal: room.keepsTimeline
      ? journal
      : { ...journal, shortcut: undefined, future: undefined, populations: undefined },
    settings: { speed: settings.speed, appearance: settings.appearance, chosen: settings.chosen },
    pose,
  };
}

/** Links come from anyone, so time and memory are bounded and every field is checked. */
export async function snapshotFromFragment(fragment: string, room: Room = IN_AN_ADDRESS): Promise<Snapshot> {
  // A sentence's full stop or bracket is often copied with a link.
  const [, version, text = ''] = /^(\d+)\.([\w-]*)/.exec(fragment.slice(LINK_PREFIX.length)) ?? [];
  if (Number(version) > NEWEST_VERSION)
    throw new LifeError(
      'invalid-pattern',
      'This link was made by a newer version of Torus Life, and cannot be opened here.',
    );
  try {
    if (text.length > room.characters) throw new Error('it is longer than a link may be');
    return unpack(await bytesOf(text, room), room);
  } catch (cause) {
    const reason = hasCode(cause, 'unsupported-rule') ? 'cannot be opened' : 'is damaged';
    const message = `This link ${reason}: ${messageOf(cause)}`;
    throw new LifeError('invalid-pattern', /[.?]$/.test(message) ? message : `${message}.`, { cause });
  }
}

async function journalOfPresent(simulation: ShownSimulation, room: Room): Promise<Journal | undefined> {
  const { population, engine } = await simulation.status();
  if (population > room.population && engine !== 'hashlife') return undefined;
  return simulation.read.withPattern('Making a link', async (pattern) => {
    const { generation } = pattern;
    const contents = 'tree' in pattern ? pattern.tree : { cells: pattern.cells, origin: pattern.origin };
    return {
      origin: { ...simulation.origin, loaded: true },
      base: { generation, setup: simulation.setup, contents },
      changes: [],
      generation,
    };
  });
}

export interface Link {
  readonly fragment: string;
  readonly generation: bigint;
  /** Whether it holds a beginning to replay, and not the cells as they are. */
  readonly isRecipe: boolean;
  /** The world fits, but not with its pattern's comments. */
  readonly lacksComments?: true;
}

/** A soup travels as its seed and a drawing as its cells, but either takes the other way if that serves better. */
export async function makeLink(
  simulation: ShownSimulation,
  pose: Pose,
  room: Room = IN_AN_ADDRESS,
): Promise<Link | undefined> {
  await simulation.idle();
  const recipe = withoutUnusedRules(simulation.journal('beginning'));
  const { contents } = recipe.base;
  const work =
    isSoup(contents) && contents.density > 0
      ? contents.size.width * contents.size.height * Number(recipe.generation)
      : Infinity;
  const { custom, ...looks } = simulation.appearance;
  const appearance = looks.theme === 'custom' ? { ...looks, custom } : looks;
  const settings = { speed: simulation.playback.settings.speed, appearance, chosen: simulation.chosen };

  if (room.keepsTimeline) {
    const saved = snapshotOf(simulation).journal;
    const journal = work <= QUICK_REPLAY ? { ...saved, shortcut: undefined } : saved;
    const fragment = await snapshotToFragment({ journal, settings, pose }, room);
    if (fragment) return { fragment, generation: journal.generation, isRecipe: true };
  }
  let bare: Link | undefined;
  for (const isRecipe of work <= QUICK_REPLAY ? [true, false] : [false, true]) {
    const journal = isRecipe ? recipe : await journalOfPresent(simulation, room);
    if (!journal) continue;
    const { origin, generation } = journal;
    const { info } = origin;
    for (const lacksComments of info.comments.length > 0 ? [false, true] : [false]) {
      const sent = { ...origin, info: lacksComments ? { ...info, comments: [] } : info };
      const fragment = await snapshotToFragment(
        { journal: { ...journal, origin: sent }, settings, pose },
        room,
      );
      if (!fragment) continue;
      if (!lacksComments) return { fragment, generation, isRecipe };
      bare ??= { fragment, generation, isRecipe, lacksComments };
    }
  }
  return bare;
}

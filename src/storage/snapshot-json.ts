// A snapshot as JSON, with its cell maps kept apart, for saves and links alike. `snapshot-schema.ts` has its shape.

import * as v from 'valibot';
import { parseGoal } from '../analysis/stop/stop-conditions.ts';
import { formatSize, MAX_SIDE, type Point, sameSize } from '../base/geometry.ts';
import { CellMap } from '../cells/cell-map.ts';
import { PackedCells } from '../cells/packed-cells.ts';
import { findShapedStart } from '../cells/shaped-starts.ts';
import { planesFor, planesOf, tileRect } from '../cells/tiles.ts';
import { isQuadtree, type Quadtree } from '../cells/tree/quadtree.ts';
import { highestStateOf } from '../cells/tree/tree-measures.ts';
import { ruleFileOf } from '../rules/rule.ts';
import type { Change, Journal } from '../simulation/history/journal.ts';
import type { PopulationCount } from '../simulation/history/population-series.ts';
import { type Options, parseOptions } from '../simulation/options.ts';
import { boundedSizeOf, centred, isUnbounded, unboundedAxesOf } from '../topology/topology.ts';
import { type Contents, isSoup, type PlacedSoup, type WorldSetup } from '../world/universe.ts';
import { readAppearance } from './appearance-json.ts';
import { fromVersion3 } from './migration.ts';
import {
  jsonWithGenerations,
  STORED_SNAPSHOT,
  type StoredChange,
  type StoredSnapshot,
} from './snapshot-schema.ts';
import type { Snapshot, StoredSettings } from './snapshot.ts';
import { type StoredCells, unpacked } from './stored-cells.ts';

/** A rule file is added to `ruleFiles` once, however many setups use it, and they hold its place in that list. */
function setupToJson({ size, rule, edges }: WorldSetup, ruleFiles: string[]): object {
  const file = ruleFileOf(rule);
  if (file && !ruleFiles.includes(file)) ruleFiles.push(file);
  const stored = { width: Math.min(size.width, MAX_SIDE), height: Math.min(size.height, MAX_SIDE) };
  return { size: formatSize(stored), rule: file ? ruleFiles.indexOf(file) : rule.source, edges };
}

function contentsToJson(contents: Contents): object {
  if (isQuadtree(contents)) return { tree: true };
  if (!isSoup(contents)) return { origin: contents.origin };
  // In one order, however it was made, so that the same world always gives the same link.
  const { seed, density, shape, size } = contents;
  return { soup: { seed, density, shape, size: formatSize(size) } };
}

/** In a bounded world an edit is counted from the corner, and is only its generation. */
function changeToJson({ generation, setup, flips, origin, shift }: Change, ruleFiles: string[]): unknown {
  if (flips) return isUnbounded(setup) ? { generation, origin } : generation;
  return { generation, ...setupToJson(setup, ruleFiles), shift };
}

/** A difference is short, but near a value past 2⁵³ it would be rounded, so there the value itself is given, as text. */
function stepToJson(before: number, value: number): number | string {
  return Number.isSafeInteger(before) && Number.isSafeInteger(value) ? value - before : String(value);
}

function afterStep(before: number, step: number | string): number {
  return typeof step === 'string' ? Number(step) : before + step;
}

/** Each count as two steps from the one before. */
function populationsToJson(counts: readonly PopulationCount[]): (number | string)[] {
  return counts.flatMap(({ generation, population }, index) => [
    stepToJson(counts[index - 1]?.generation ?? 0, generation),
    stepToJson(counts[index - 1]?.population ?? 0, population),
  ]);
}

function readPopulations(steps: readonly (number | string)[]): PopulationCount[] {
  const counts: PopulationCount[] = [];
  for (let at = 0, generation = 0, population = 0; at + 1 < steps.length; at += 2) {
    generation = afterStep(generation, steps[at]);
    population = afterStep(population, steps[at + 1]);
    counts.push({ generation, population });
  }
  return counts;
}

/** The cells that go with it are `cellMapsOf(journal)`. */
export function snapshotToJson({ journal, settings, pose }: Snapshot): string {
  const { origin, base, changes, shortcut, generation, future, populations } = journal;
  const { chosen } = settings;
  const ruleFiles: string[] = [];
  const listToJson = (list: readonly Change[]): unknown[] =>
    list.map((change) => changeToJson(change, ruleFiles));
  const stored = {
    origin,
    base: {
      generation: base.generation,
      ...setupToJson(base.setup, ruleFiles),
      ...contentsToJson(base.contents),
    },
    changes: listToJson(changes),
    shortcut: shortcut && {
      changes: shortcut.changes,
      generation: shortcut.generation,
      ...contentsToJson(shortcut.contents),
    },
    generation,
    future: future && { changes: listToJson(future.changes), furthest: future.furthest },
    populations: populations && populationsToJson(populations),
    settings: { ...settings, chosen: { ...chosen, size: chosen.size && formatSize(chosen.size) } },
    pose,
    ruleFiles: ruleFiles.length > 0 ? ruleFiles : undefined,
  };
  return jsonWithGenerations(stored);
}

/** Fields that are also options are checked as options. */
function asOptions<Given extends Partial<Record<keyof Options, unknown>>>(
  given: Given,
): Pick<Options, keyof Given & keyof Options> {
  return parseOptions(given as object) as Options;
}

function expect(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

function readSoup(
  { shape: start, ...stored }: NonNullable<StoredSnapshot['base']['soup']>,
  setup: WorldSetup,
): PlacedSoup {
  const soup = asOptions(stored);
  expect(
    soup.size && sameSize(boundedSizeOf(setup, soup.size), boundedSizeOf(setup)),
    'its soup does not fit its world',
  );
  if (start === undefined) return soup;
  const shape = asOptions({ start }).start;
  expect(findShapedStart(shape), `its soup cannot have the shape ${shape}`);
  return { ...soup, shape };
}

/** Engines rely on a tile having no more planes than its rule, and no cells beyond the world's edge. */
function checkFit(cells: CellMap, { size, rule }: WorldSetup): void {
  for (const [key, tile] of cells.tiles) {
    const { x, y, width, height } = tileRect(key);
    const overhangs = x + width > size.width || y + height > size.height;
    const box = (overhangs && new CellMap([[key, tile]]).bounds()) || { x, y, width: 1, height: 1 };
    expect(
      box.x + box.width <= size.width && box.y + box.height <= size.height,
      'it has cells outside its world',
    );
    expect(planesOf(tile) <= planesFor(rule.states), 'it has states that its rule lacks');
  }
}

/** Along a bounded side, cells are counted from the world's corner whatever was stored. */
function originIn(setup: WorldSetup, stored: Point = { x: 0, y: 0 }): Point {
  const { x, y } = unboundedAxesOf(setup);
  return { x: x ? stored.x : setup.corner.x, y: y ? stored.y : setup.corner.y };
}

type StoredSetup = Pick<StoredSnapshot['base'], 'size' | 'rule' | 'edges'>;

function readJournal(stored: StoredSnapshot, cellMaps: readonly StoredCells[]): Journal {
  const { generation, shortcut, future, populations } = stored;
  const mapsLeft = cellMaps.toReversed();
  const takeCells = (setup: WorldSetup): CellMap => {
    const next = mapsLeft.pop();
    expect(next && !isQuadtree(next), 'some of its cells are missing');
    const cells = unpacked(next);
    checkFit(cells, setup);
    return cells;
  };
  const takeTree = (setup: WorldSetup): Quadtree => {
    const tree = mapsLeft.pop();
    expect(tree && isQuadtree(tree), 'some of its cells are missing');
    const { x, y } = unboundedAxesOf(setup);
    expect(x && y, 'it has a tree in a world with edges');
    expect(highestStateOf(tree) < setup.rule.states, 'it has states that its rule lacks');
    return tree;
  };
  const readContents = (
    { soup, tree, origin }: Pick<StoredSnapshot['base'], 'soup' | 'tree' | 'origin'>,
    setup: WorldSetup,
  ): Contents => {
    if (soup) return readSoup(soup, setup);
    return tree ? takeTree(setup) : { origin: originIn(setup, origin), cells: takeCells(setup) };
  };
  const readSetup = ({ size, rule, edges }: StoredSetup): WorldSetup =>
    centred(
      asOptions({ size, edges, rule: typeof rule === 'number' ? (stored.ruleFiles[rule] ?? null) : rule }),
    );
  const inOrder = (...generations: bigint[]): void =>
    expect(
      generations.every((each, index) => index === 0 || each >= generations[index - 1]),
      'its generations are out of order',
    );
  /** The changes that follow `first`, and come no later than `latest`. */
  const readChanges = (first: Change, changes: readonly StoredChange[], latest: bigint): Change[] => {
    let before = first;
    inOrder(before.generation, latest);
    return changes.map((change) => {
      const { setup } = before;
      inOrder(before.generation, change.generation, latest);
      return (before =
        'edges' in change
          ? { generation: change.generation, setup: readSetup(change), shift: change.shift }
          : {
              generation: change.generation,
              setup,
              origin: originIn(setup, change.origin),
              flips: new PackedCells(takeCells(setup)),
            });
    });
  };

  // In the order of the cell maps.
  const first = { generation: stored.base.generation, setup: readSetup(stored.base) };
  const base = { ...first, contents: readContents(stored.base, first.setup) };
  const changes = readChanges(first, stored.changes, generation);
  const line = [first, ...changes];
  const { start, density, seed, home: _home, ...origin } = stored.origin;
  if (shortcut) {
    expect(line[shortcut.changes], 'its shortcut is past its last change');
    inOrder(
      line[shortcut.changes].generation,
      shortcut.generation,
      changes[shortcut.changes]?.generation ?? generation,
    );
  }
  return {
    origin: { ...asOptions({ start, density, seed }), ...origin },
    base,
    changes,
    generation,
    ...(shortcut && {
      shortcut: {
        changes: shortcut.changes,
        generation: shortcut.generation,
        contents: readContents(shortcut, line[shortcut.changes].setup),
      },
    }),
    ...(populations && { populations: readPopulations(populations) }),
    ...(future && {
      future: {
        changes: readChanges({ generation, setup: line.at(-1)!.setup }, future.changes, future.furthest),
        furthest: future.furthest,
      },
    }),
  };
}

function readSettings(stored: StoredSnapshot['settings']): StoredSettings {
  const { speed, appearance, chosen, engine, goal, reseed } = stored;
  const shared = {
    ...asOptions({ speed }),
    appearance: readAppearance(appearance),
    chosen: parseOptions(chosen),
  };
  if (engine === undefined) return shared;
  return {
    ...shared,
    ...asOptions({ engine }),
    goal: Object.keys(goal).length === 0 ? {} : parseGoal(goal),
    reseed,
  };
}

/** Trusts nothing. The message of what it throws says what is wrong. */
export function snapshotFromJson(json: string, cellMaps: readonly StoredCells[]): Snapshot {
  const { output, issues } = v.safeParse(STORED_SNAPSHOT, JSON.parse(json), { abortEarly: true });
  if (issues) throw new Error(`its ${v.getDotPath(issues[0]) ?? 'world'} is missing or makes no sense`);
  const read = output as StoredSnapshot;
  const stored = read.settings.chosen ? read : fromVersion3(read);
  return {
    journal: readJournal(stored, cellMaps),
    settings: readSettings(stored.settings),
    pose: stored.pose,
  };
}

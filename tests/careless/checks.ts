// What must hold after every move of the careless user.

import type { Page } from 'puppeteer';
import { expect } from 'vitest';
import { cornerOf } from '../../src/base/geometry.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { unboundedAxesOf } from '../../src/topology/topology.ts';
import { hurry } from '../support/page-clock.ts';
import { readSaves } from '../support/saves.ts';
import type { Witness } from './witness.ts';

export type SeenWorld = NonNullable<Awaited<ReturnType<Witness['world']>>>;

const MOST_CELLS = 20_000;
/** Neighbours that the reference may look at in one check: about half a second's worth. */
const MOST_WORK = 3e7;
const UNHURRIED_LOOKS = 4;

const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 15_000, interval: 20 });
const numberIn = (text = '') => Number(text.replace(/[,%]/g, ''));

async function untruthsIn(page: Page) {
  const { status, setup, origin, soup, shown, playButton, complaints } = await page.evaluate(() =>
    witness.claims(),
  );
  const { x, y } = unboundedAxesOf(setup);
  const says = (label: string, holds: (text: string) => boolean) =>
    shown[label] === undefined || holds(shown[label])
      ? []
      : [`${label} shows ${shown[label]} of ${JSON.stringify({ status, origin })}`];
  return [
    ...complaints.filter((text) =>
      /went wrong|could not start(?!\. Check the connection)|undefined|NaN|\[object/.test(text),
    ),
    ...says('generation', (text) => numberIn(text) === status.generation),
    ...says('population', (text) => numberIn(text) === status.population),
    ...says('speed', (text) => /^(paused|leaping)$/.test(text) !== status.playing),
    ...says('Size', (text) => text === `${x ? '∞' : status.width} × ${y ? '∞' : status.height}`),
    ...says('Rule string', (text) => text === status.rule),
    ...says('Soup seed', (text) => numberIn(text) === origin.seed),
    ...says('Soup density', (text) => Math.abs(numberIn(text) / 100 - (soup || origin.density)) < 1e-4),
    ...(playButton === (status.playing ? 'Pause' : 'Play') ? [] : [`The button says ${playButton}`]),
  ];
}

/** At `max` the readout rests for long. Only then is the clock hurried, as that also ends flights and brings on saves. */
export function checkClaims(page: Page) {
  let looks = 0;
  return soon(async () => {
    if (++looks > UNHURRIED_LOOKS) await hurry(page);
    return untruthsIn(page);
  }).toEqual([]);
}

export const listed = (cells: number[][]) => cells.map(String).sort().join(' ');

/** The cells of `world` at a later generation by the reference engine, unless that is too much work. */
function cellsAt(generation: number, world: SeenWorld) {
  const [rule, unbounded] = [parseRule(world.rule), unboundedAxesOf(world)];
  const margin = (generation - world.generation) * rule.range;
  const spanOf = (axis: 'x' | 'y', side: number) => {
    if (!unbounded[axis]) return [cornerOf(world.size)[axis], side];
    const places = world.cells.length > 0 ? world.cells.map((cell) => cell[axis === 'x' ? 0 : 1]) : [0];
    return [Math.min(...places) - margin, Math.max(...places) - Math.min(...places) + 1 + 2 * margin];
  };
  const [[left, width], [top, height]] = [spanOf('x', world.size.width), spanOf('y', world.size.height)];
  if (width * height * Math.max(1, generation - world.generation) * (2 * rule.range + 1) ** 2 > MOST_WORK)
    return undefined;
  let board = { width, height, cells: new Uint8Array(width * height) as Uint8Array };
  for (const [x, y, state] of world.cells) board.cells[(y - top) * width + x - left] = state;
  for (let now = world.generation; now < generation; now++) board = nextBoard(board, rule, world.edges, now);
  return [...board.cells].flatMap((state, at) =>
    state ? [[left + (at % width), top + Math.floor(at / width), state]] : [],
  );
}

export class Checker {
  /** How many times the reference has been asked, and how many edits there have been. */
  readonly counts = { comparisons: 0, edits: 0 };
  readonly #seen: SeenWorld[] = [];
  readonly #drawings = new Set<number>();

  /** However the world got to two generations of one era, by play, rewind or undo, the reference must join them. */
  async checkCells(page: Page) {
    const world = await page.evaluate((most) => witness.world(most), MOST_CELLS);
    if (!world) return undefined;
    const distance = (other: SeenWorld) => Math.abs(other.generation - world.generation);
    const [nearest] = this.#seen
      .filter(({ era }) => era === world.era)
      .sort((a, b) => distance(a) - distance(b));
    this.#seen.push(world);
    if (!nearest) return world;
    const [earlier, later] = [nearest, world].sort((a, b) => a.generation - b.generation);
    const expected = distance(nearest) === 0 ? earlier.cells : cellsAt(later.generation, earlier);
    if (!expected) return world;
    this.counts.comparisons++;
    expect(
      listed(later.cells) === listed(expected),
      `The cells from ${earlier.generation} to ${later.generation} under ${world.rule} on ${world.edges}`,
    ).toBe(true);
    return world;
  }

  /** Every edit is on the timeline, one Undo away or in Recent worlds, unless its owner has deleted it. */
  async checkDrawings(page: Page, hasDeleted: boolean) {
    const lost = async () => {
      const { drawn, undone, atHand } = await page.evaluate(() => witness.edits());
      this.counts.edits += drawn.length;
      for (const edit of drawn) this.#drawings.add(edit);
      for (const edit of undone) this.#drawings.delete(edit);
      const away = [...this.#drawings].filter((edit) => !atHand.includes(edit));
      if (away.length === 0) return [];
      const saved = (await readSaves(page)).worlds.flatMap(({ cells }) =>
        cells.map(({ checksum }) => checksum),
      );
      return away.filter((edit) => !saved.includes(edit));
    };
    if (hasDeleted) this.#drawings.clear();
    await soon(lost).toEqual([]);
  }
}

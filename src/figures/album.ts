// The boards of a figure, taken from a world one generation at a time. They are kept until all are in, because only then
// is it known how large a frame the open plane needs, and how long the captions get.

import { LifeError, tooLarge } from '../base/errors.ts';
import { contains, enclosing, grown, intersect, type Rect, relativeTo } from '../base/geometry.ts';
import { formatGeneration, formatLargeSize } from '../base/large-numbers.ts';
import type { Rule } from '../rules/rule.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { inverseOf, mapCell } from '../topology/isometry.ts';
import { splitAtSeams } from '../topology/regions.ts';
import { frameOf, FURTHEST, isUnbounded, type Topology, unboundedAxesOf } from '../topology/topology.ts';
import type { Glance } from '../world/universe.ts';
import { type Layout, layOut } from './layout.ts';
import type { FigureStyle, Framing } from './plan.ts';

/** A cell takes a byte while it is kept. */
const MOST_CELLS = 2 ** 29;
/** Of all a GIF's frames together. They take about half a minute. */
const MOST_GIF_PIXELS = 2 ** 31;
/** An engine gives four bytes or more for each cell, so a large board is read in bands. */
const CELLS_IN_A_BAND = 2 ** 22;
const ONE_CELL: Rect = { x: 0, y: 0, width: 1, height: 1 };
const WITHIN_REACH = grown(ONE_CELL, FURTHEST);

/** One generation. Every cell beyond `box` is dead. */
export interface Shot {
  readonly generation: bigint;
  readonly rule: Rule;
  /** Of the cells that are shown. */
  readonly population: number;
  readonly box: Rect;
  /** Row by row. */
  readonly states: Uint8Array;
}

/** Life gets a dead cell to spare on each side, where the world has one. An empty plane has nothing to show. */
function boxToShow(world: Topology, framing: Framing, life: Rect | undefined): Rect | undefined {
  if (typeof framing === 'object') return framing;
  const frame = frameOf(world);
  if (framing === 'world' && !isUnbounded(world)) return frame;
  if (!life) return undefined;
  if (!contains(WITHIN_REACH, life))
    throw tooLarge('The cells are too far out for a figure: the limit is 2⁵¹ from the middle.');
  const around = intersect(grown(life, 1), frame)!;
  if (framing === 'life') return around;
  const unbounded = unboundedAxesOf(world);
  const { x, width } = unbounded.x ? around : frame;
  const { y, height } = unbounded.y ? around : frame;
  return { x, y, width, height };
}

/** Fills `states` with the cells of a box as they are seen, across any seams, and counts those that are not dead. */
async function readStates(glance: Glance, box: Rect, states: Uint8Array): Promise<number> {
  let population = 0;
  for (const { inWorld, toWorld } of splitAtSeams(glance.setup, box)) {
    const fromWorld = inverseOf(toWorld);
    const rightwards = fromWorld.xx + fromWorld.yx * box.width;
    const downwards = fromWorld.xy + fromWorld.yy * box.width;
    const rows = Math.ceil(CELLS_IN_A_BAND / inWorld.width);
    for (let top = 0; top < inWorld.height; top += rows) {
      const band = { ...inWorld, y: inWorld.y + top, height: Math.min(rows, inWorld.height - top) };
      const { values, width, origin } = await glance.blocks(band, 0);
      const source = relativeTo(origin, band);
      const target = relativeTo(box, mapCell(fromWorld, band));
      for (let y = 0; y < band.height; y++) {
        const start = (source.y + y) * width + source.x;
        let to = target.y * box.width + target.x + y * downwards;
        for (let from = start; from < start + band.width; from++, to += rightwards) {
          states[to] = values[from];
          population += (states[to] + 255) >> 8;
        }
      }
    }
  }
  return population;
}

export class Album {
  readonly shots: Shot[] = [];
  readonly #framing: Framing;
  readonly #plannedCount: number;
  #area: Rect | undefined;
  #cellCount = 0;
  #lengths: readonly [number, number] = [1, 1];

  /** With the number of shots to come, a figure that will be too large is refused at the first that shows it. */
  constructor(framing: Framing, plannedCount: number) {
    this.#framing = framing;
    this.#plannedCount = plannedCount;
  }

  /** The one frame that holds every shot. */
  get area(): Rect {
    return this.#area ?? grown(ONE_CELL, 1);
  }

  layOut(style: FigureStyle): Layout {
    return this.#layOut(style, this.area, this.shots[0].rule, this.shots.length);
  }

  /** A frame that does not depend on the cells can be refused before a long run. */
  async checkAhead(simulation: Simulation, style: FigureStyle): Promise<void> {
    if (!this.#followsLifeIn(simulation.setup)) await this.#checkedBox(simulation, style);
  }

  /** Takes the world as it is. Nothing else may move it meanwhile. */
  async add(simulation: Simulation, style: FigureStyle): Promise<void> {
    const shown = await this.#checkedBox(simulation, style);
    const box = shown ?? { ...ONE_CELL, width: 0, height: 0 };
    const states = new Uint8Array(box.width * box.height);
    let population: number | undefined = shown ? undefined : 0;
    if (shown)
      await simulation.read.glance(
        async (glance) => void (population = await readStates(glance, box, states)),
        true,
      );
    if (population === undefined) throw new LifeError('device-lost', 'The graphics device was lost.');
    const { generation, setup } = simulation;
    const shot = { generation, rule: setup.rule, population, box, states };
    const [first, second] = numbersOf(shot).map(({ length }, at) => Math.max(length, this.#lengths[at]));
    this.#lengths = [first, second];
    this.#area = shown ? enclosing(shown, this.#area ?? shown) : this.#area;
    this.#cellCount += states.length;
    this.shots.push(shot);
  }

  #followsLifeIn(world: Topology): boolean {
    return this.#framing === 'life' || (this.#framing === 'world' && isUnbounded(world));
  }

  /** The box to read now, unless it shows that the figure will be too large. */
  async #checkedBox(simulation: Simulation, style: FigureStyle): Promise<Rect | undefined> {
    const { setup } = simulation;
    const needsLife = this.#followsLifeIn(setup);
    const box = boxToShow(setup, this.#framing, needsLife ? await simulation.read.bounds() : undefined);
    if (!box) return undefined;
    this.#layOut(style, enclosing(box, this.#area ?? box), setup.rule, this.#plannedCount);
    const shotsToCome = needsLife ? 1 : this.#plannedCount - this.shots.length;
    if (this.#cellCount + shotsToCome * box.width * box.height > MOST_CELLS)
      throw tooLarge(
        `${formatGeneration(this.#plannedCount)} boards of ${formatLargeSize(box)} are too many: the limit is ${Math.floor(MOST_CELLS / 1e6)} million cells in all. Show fewer generations, or show a part of the world.`,
      );
    return box;
  }

  #layOut(style: FigureStyle, size: Rect, { neighbourhood }: Rule, count: number): Layout {
    const isHexagonal = neighbourhood === 'hexagonal';
    const layout = layOut({ size, isHexagonal, count, lengths: this.#lengths }, style);
    if (style.format === 'gif' && count * layout.width * layout.height > MOST_GIF_PIXELS)
      throw tooLarge(
        `${formatGeneration(count)} frames of ${layout.width} by ${layout.height} pixels are too many: the limit is ${Math.floor(MOST_GIF_PIXELS / 1e6).toLocaleString('en')} million pixels in all. Show fewer generations, or use fewer pixels to a cell.`,
      );
    return layout;
  }
}

/** The generation and the population, as a caption has them: exact, in characters that the font has. */
export function numbersOf({ generation, population }: Shot): string[] {
  return [generation, population].map((number) => number.toLocaleString('en'));
}

/** The states of one of the frame's rows, and the frame's column at which they begin. */
export function rowOf({ box, states }: Shot, area: Rect, row: number): { start: number; states: Uint8Array } {
  const y = area.y + row - box.y;
  const isInBox = y >= 0 && y < box.height;
  return {
    start: box.x - area.x,
    states: isInBox ? states.subarray(y * box.width, (y + 1) * box.width) : states.subarray(0, 0),
  };
}

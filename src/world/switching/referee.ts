// Which is quicker for a world, a grid or HashLife? Nothing but running them can tell, and the answer changes as chaos
// dies down or flares up. So each is timed at its work, and the one that is not at work is given a try now and then, at a
// small share of the cost. This file has only the arithmetic.

import { contains, grown, MAX_SIDE, type Rect } from '../../base/geometry.ts';
import { planesFor, TILE_SIDE } from '../../cells/tiles.ts';
import type { Device } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import type { Rule } from '../../rules/rule.ts';
import { FURTHEST } from '../../topology/topology.ts';

/** Of the time that a grid takes, this share may go on trials of HashLife. */
const TRIAL_SHARE = 0.1;
/** A grid that is this far from the end of its work shares the time equally. */
const LONG_WAY_MS = 60_000;
/** A trial may be paid for with time that the grid has yet to take, up to this much. */
const LARGEST_LOAN_MS = 400;
/** Each trial that is lost doubles the next, as HashLife may need long to learn a pattern. */
const LONGEST_TRIAL_MS = 8000;
const SHORTEST_TRIAL_MS = 40;
const TRIAL_MS_FOR_A_TILE = 1;
/** HashLife is left alone for this long at first, and twice as long after each time that it has lost its place. */
const FIRST_PATIENCE_MS = 400;
const PATIENCE_MS_FOR_A_TILE = 1;
/** An engine takes over only if it is this much quicker, so that two that are alike do not take turns. */
export const MARGIN = 1.5;

/** A grid of up to this side is never too empty. A larger one must have life in this share of its tiles. */
const SMALL_GRID = 8192;
const LEAST_FILLED_SHARE = 1 / 16;

/** Whether a grid holds that life without wasting memory on empty space. */
export function suitsGrid(life: Rect | undefined, tiles: number): boolean {
  if (!life) return true;
  const area = life.width * life.height;
  return (
    contains(grown({ x: 0, y: 0, width: 0, height: 0 }, FURTHEST), life) &&
    Math.max(life.width, life.height) <= MAX_SIDE - 4 * TILE_SIDE &&
    (area <= SMALL_GRID ** 2 || tiles * TILE_SIDE ** 2 >= LEAST_FILLED_SHARE * area)
  );
}

/** The order of what a generation costs a grid. It only says when a grid is worth trying, which is then timed. */
export function guessGridMs(device: Device, rule: Rule, tiles: number): number {
  const isGpu = device.engineName !== 'cpu' && !device.emulated;
  const eachTile = (isGpu ? 0.0002 : 0.002) * planesFor(rule.states) * (rule.kind === 'tree' ? 8 : 1);
  return 0.005 + tiles * eachTile;
}

/** Work that an engine has done, and how long it took. */
export interface Stint {
  readonly generations: number;
  readonly milliseconds: number;
}

export class Referee {
  /** The grid's latest, for each generation. */
  gridMs = Infinity;
  /** What trials may take. After a loan it is below 0. */
  #creditMs = 0;
  #nextTrialMs = 0;
  #lostTrials = 0;
  #patienceMs = FIRST_PATIENCE_MS;
  #hashed: Stint = { generations: 0, milliseconds: 0 };

  /** The grid has done some work, with `left` generations still to go. Says how long a trial could now be. */
  noteGrid({ generations, milliseconds }: Stint, left: number, pace: Pace): number {
    this.gridMs = milliseconds / generations;
    const leftMs = left * this.gridMs;
    // A watched world may be far behind its speed for ever, so its trials must become rare.
    const longWayShare = pace === 'jump' ? 1 : Math.max(TRIAL_SHARE, 0.5 ** this.#lostTrials);
    this.#creditMs = Math.min(
      LONGEST_TRIAL_MS,
      this.#creditMs + milliseconds * (leftMs > LONG_WAY_MS ? longWayShare : TRIAL_SHARE),
    );
    const allowed = this.#creditMs + Math.min(LARGEST_LOAN_MS, TRIAL_SHARE * leftMs);
    return allowed >= Math.max(SHORTEST_TRIAL_MS, this.#nextTrialMs) ? allowed : 0;
  }

  /** Whether there is time to learn anything about so many tiles. If not, the next trial waits until there is. */
  canAfford(allowedMs: number, tiles: number): boolean {
    this.#nextTrialMs = Math.min(LONGEST_TRIAL_MS, Math.max(this.#nextTrialMs, tiles * TRIAL_MS_FOR_A_TILE));
    return allowedMs >= this.#nextTrialMs;
  }

  noteLostTrial(milliseconds: number): void {
    this.#lostTrials++;
    this.#creditMs -= milliseconds;
    this.#nextTrialMs = Math.min(LONGEST_TRIAL_MS, 2 * milliseconds);
  }

  /** HashLife has been hard at work. Once it has had long enough, this gives all that it has done since last time. */
  noteHashLife({ generations, milliseconds }: Stint): Stint | undefined {
    const before = this.#hashed;
    const all = {
      generations: before.generations + generations,
      milliseconds: before.milliseconds + milliseconds,
    };
    const isDue = all.milliseconds >= this.#patienceMs;
    this.#hashed = isDue ? { generations: 0, milliseconds: 0 } : all;
    return isDue ? all : undefined;
  }

  /** Whether a grid that costs so much a generation should have the world. A leap that is under way counts as done. */
  favoursGrid({ generations, milliseconds }: Stint, pending: number, gridMs: number, tiles: number): boolean {
    const isSlower = milliseconds / (generations + pending) > MARGIN * gridMs;
    const wouldPay = milliseconds >= tiles * PATIENCE_MS_FOR_A_TILE;
    if (isSlower) this.#patienceMs *= 2;
    if (isSlower && wouldPay) this.noteLostTrial(milliseconds / 2);
    return isSlower && wouldPay;
  }
}

import { enclosing, type Rect } from '../../base/geometry.ts';
import type { Rule } from '../../rules/rule.ts';
import { boxOf, type Cells, moved, shapeKey, without } from './cells.ts';
import { isDisturbed, type Watch } from './disturbance.ts';
import { SHORTEST_WATCH } from './limits.ts';
import { type Orbit, Plane } from './plane.ts';
import { islandsOf, separate } from './separate.ts';
import { speciesOf } from './species.ts';
import type { Species } from './types.ts';

/** One copy of an object. */
export interface Specimen {
  readonly species: Species;
  readonly cells: Cells;
  /** How far it moves in a period, as a cell. */
  readonly shift: number;
}

/** The objects that a shape consists of, with the shape's first cell at (0, 0). */
export interface Layout extends Watch {
  readonly specimens: readonly Specimen[];
  /** The period of the whole, if it stays in one place. */
  readonly stationaryPeriod: number | undefined;
}

/** A young soup has no end of shapes, so the memory of them is emptied when it holds this many cells. */
const REMEMBERED_CELLS = 1_000_000;

/** The slowest spaceship that is picked out from beside something else. */
const LONGEST_PASSING_PERIOD = 16;

/** The generations in which a spaceship's body grows back its detached sparks. */
const REGROWTH = 2;

export function placed(specimens: readonly Specimen[], anchor: number): Specimen[] {
  return specimens.map(({ species, cells, shift }) => ({ species, cells: moved(cells, anchor), shift }));
}

/** Says what shapes are when left alone on the open plane, and runs each distinct shape only once. */
export class Classifier {
  readonly plane: Plane;
  readonly #layouts = new Map<string, Layout | null>();
  #rememberedCells = 0;

  constructor(rule: Rule, generation: number) {
    this.plane = new Plane(rule, generation);
  }

  /** Gives nothing for a shape that is not wholly made of objects. */
  layoutOf(cells: Cells): Layout | undefined {
    const key = shapeKey(cells);
    let layout = this.#layouts.get(key);
    if (layout === undefined) {
      layout = this.#classify(moved(cells, 0 - cells[0])) ?? null;
      this.#rememberedCells += cells.length;
      if (this.#rememberedCells > REMEMBERED_CELLS) {
        this.#layouts.clear();
        this.#rememberedCells = 0;
      }
      this.#layouts.set(key, layout);
    }
    return layout ?? undefined;
  }

  #classify(cells: Cells): Layout | undefined {
    const orbit = this.plane.orbitOf(cells);
    if (!orbit) return this.#withPassingShip(cells);
    const period = orbit.frames.length;
    const specimens = this.#specimensOf(orbit);
    if (!specimens) return undefined;
    const watch = this.#watchOf(cells, Math.max(period, SHORTEST_WATCH));
    return { ...watch, specimens, stationaryPeriod: orbit.shift === 0 ? period : undefined };
  }

  #specimensOf(orbit: Orbit): Specimen[] | undefined {
    const parts = separate(orbit, this.plane);
    if (parts === 'undecided') return undefined;
    if (parts === 'whole')
      return [{ species: speciesOf(orbit, this.plane), cells: orbit.frames[0], shift: orbit.shift }];
    const specimens: Specimen[] = [];
    for (const part of parts) {
      const layout = this.layoutOf(part);
      if (!layout) return undefined;
      specimens.push(...placed(layout.specimens, part[0]));
    }
    return specimens;
  }

  /** A spaceship and what it is flying past never repeat together, but each does alone. */
  #withPassingShip(cells: Cells): Layout | undefined {
    const islands = islandsOf(cells);
    for (const island of islands.length > 1 ? islands : []) {
      const ship = this.#shipWithBody(island);
      const rest = ship && without(cells, ship);
      if (!rest || rest.length === 0 || rest.length + ship.length !== cells.length) continue;
      const [first, second] = [this.layoutOf(ship), this.layoutOf(rest)];
      if (!first || !second) return undefined;
      const watch = this.#watchOf(cells, Math.max(first.generations, second.generations));
      if (isDisturbed(ship, rest, watch, this.plane)) return undefined;
      const specimens = [...placed(first.specimens, ship[0]), ...placed(second.specimens, rest[0])];
      return { ...watch, specimens, stationaryPeriod: undefined };
    }
    return undefined;
  }

  /** The whole spaceship that an island turns into, as it would look now. */
  #shipWithBody(island: Cells): Cells | undefined {
    const later = this.plane.advance(island, 0, REGROWTH);
    const orbit = later.length > 0 ? this.plane.orbitOf(later, LONGEST_PASSING_PERIOD) : undefined;
    if (!orbit || orbit.shift === 0) return undefined;
    const periods = Math.ceil(REGROWTH / orbit.frames.length);
    return moved(orbit.frames[periods * orbit.frames.length - REGROWTH], -periods * orbit.shift);
  }

  #watchOf(cells: Cells, generations: number): Watch {
    let envelope: Rect = boxOf(cells);
    for (let time = 0; time < generations; time++) {
      cells = this.plane.step(cells, time);
      if (cells.length > 0) envelope = enclosing(envelope, boxOf(cells));
    }
    return { generations, envelope };
  }
}

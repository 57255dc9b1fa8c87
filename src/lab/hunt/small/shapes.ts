import { boxOf, pointOf, sorted } from '../../../analysis/census/cells.ts';
import { Classifier, placed, type Specimen } from '../../../analysis/census/classifier.ts';
import { enclosing } from '../../../base/geometry.ts';
import type { Ship } from '../../../analysis/stop/recorded-parts.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import type { ClusterFinder } from './cluster-finder.ts';

/** One period of something that moves as a whole. */
export interface Flight extends Ship {
  readonly populations: readonly number[];
}

/** What the census says of a cluster. Places are counted from the first of its cells that was met. */
export interface Shape {
  readonly cells: Int32Array;
  /** There are none if it is not made of objects. */
  readonly specimens: readonly Specimen[] | undefined;
  readonly flight: Flight | undefined;
}

/** Some rules have no end of shapes, so all are forgotten when they have this many cells. */
const REMEMBERED_CELLS = 250_000;

function hashOf({ cells, count }: ClusterFinder): number {
  let hash = count;
  for (let index = 1; index < count; index++)
    hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + cells[index] - cells[0];
  // Such a key needs no memory of its own.
  return hash >> 2;
}

/** Names a cluster at once if it has been met before, and otherwise by the census's classifier. */
export class Shapes {
  readonly classifier: Classifier;
  readonly #known = new Map<number, Shape>();
  #rememberedCells = 0;

  constructor(rule: BinaryRule) {
    this.classifier = new Classifier(rule, 0);
  }

  recall(cluster: ClusterFinder): Shape | undefined {
    const { cells, count } = cluster;
    const shape = this.#known.get(hashOf(cluster));
    if (shape?.cells.length !== count) return undefined;
    for (let index = 1; index < count; index++)
      if (shape.cells[index] !== cells[index] - cells[0]) return undefined;
    return shape;
  }

  learn(cluster: ClusterFinder): Shape {
    const cells = cluster.cells.slice(0, cluster.count).map((cell) => cell - cluster.cells[0]);
    const inOrder = sorted([...cells]);
    const layout = cells.length > 0 ? this.classifier.layoutOf(inOrder) : undefined;
    const orbit = layout && !layout.stationaryPeriod ? this.classifier.plane.orbitOf(inOrder) : undefined;
    const shape = {
      cells,
      specimens: layout && placed(layout.specimens, inOrder[0]),
      flight: orbit && {
        period: orbit.frames.length,
        shift: pointOf(orbit.shift),
        box: orbit.frames.map(boxOf).reduce(enclosing),
        populations: orbit.frames.map(({ length }) => length),
      },
    };
    if ((this.#rememberedCells += cells.length) > REMEMBERED_CELLS) {
      this.#known.clear();
      this.#rememberedCells = 0;
    }
    this.#known.set(hashOf(cluster), shape);
    return shape;
  }
}

/** Shapes at places and times, in lists that are used again for each soup. */
export class Sightings {
  readonly shapes: Shape[] = [];
  /** Where each one's first cell was. */
  readonly anchors: number[] = [];
  readonly generations: number[] = [];
  count = 0;

  add(shape: Shape, anchor: number, generation: number): void {
    this.shapes[this.count] = shape;
    this.anchors[this.count] = anchor;
    this.generations[this.count++] = generation;
  }
}

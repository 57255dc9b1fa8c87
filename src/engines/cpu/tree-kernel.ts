// A tree rule as WebAssembly SIMD, on 128 cells at once. Where all that they can see is in quiet states, they are
// copied. Elsewhere a small tree is run as gates, and a large one is left to `tree-walker.ts`.

import type { Point } from '../../base/geometry.ts';
import { planeBitsOf, planesFor } from '../../cells/tiles.ts';
import type { TreeRule } from '../../rules/rule.ts';
import { quietStatesOf } from '../../rules/tree/quiet-states.ts';
import { ALL, BitLogic, type Bits, NONE } from './bit-logic.ts';
import type { CellMemory } from './cell-memory.ts';
import { assemble, type Code, ifAnyBit, nextVector, op, repeat, type Kernel } from './wasm.ts';

/**
 * Advances a line, `vectors` × 16 bytes long. `source` is the address of the line above, less one byte, so that every
 * load has a positive offset. A kernel without gates only copies, and writes at `restless` a line with a bit set for
 * each cell that may change.
 */
export type StepLine = (source: number, target: number, restless: number, vectors: number) => void;

const [SOURCE, TARGET, RESTLESS, VECTORS, FIRST_VECTOR_LOCAL] = [0, 1, 2, 3, 4];
/** Past this many, walking the tree for each cell that may change costs less. */
const MOST_GATES = 2000;
const MIDDLE = { x: 0, y: 0 };

class TreePrinter extends BitLogic {
  readonly #rule: TreeRule;
  readonly #layout: CellMemory;
  readonly #states: number[];
  readonly planes: number[];

  constructor(rule: TreeRule, layout: CellMemory) {
    super(FIRST_VECTOR_LOCAL);
    this.#rule = rule;
    this.#layout = layout;
    this.#states = [...Array(rule.states).keys()];
    this.planes = [...Array(planesFor(rule.states)).keys()];
  }

  planeAt({ x, y }: Point, plane: number): Bits {
    const { lineBytes, planeBytes } = this.#layout;
    return this.load(SOURCE, plane * planeBytes + (y + 1) * lineBytes + x + 1);
  }

  /** The cells whose neighbour at `input` is in a wanted state. Each plane in turn divides the `candidates`. */
  cellsIn(input: Point, isWanted: (state: number) => boolean, candidates = this.#states, plane = 0): Bits {
    if (candidates.every(isWanted)) return ALL;
    if (!candidates.some(isWanted)) return NONE;
    const [clear, set] = [0, 1].map((bit) =>
      candidates.filter((state) => ((planeBitsOf(state) >> plane) & 1) === bit),
    );
    const among = (states: number[]): Bits => this.cellsIn(input, isWanted, states, plane + 1);
    if (set.length === 0 || clear.length === 0) return among(candidates);
    return this.select(this.planeAt(input, plane), among(set), among(clear));
  }

  /** Every cell goes down the tree at once: a node is given the cells that reach it. Nothing, if that takes too many gates. */
  nextPlanes(): Bits[] | undefined {
    const { inputs, nodes, states, trees } = this.#rule;
    if (trees > 1) return undefined;
    let reached = new Map([[0, ALL]]);
    for (const input of inputs) {
      const next = new Map<number, Bits>();
      for (const [node, cells] of reached) {
        for (const child of new Set(nodes.subarray(node, node + states))) {
          const going = this.and(
            cells,
            this.cellsIn(input, (state) => nodes[node + state] === child),
          );
          next.set(child, this.or(next.get(child) ?? NONE, going));
          if (this.size > MOST_GATES) return undefined;
        }
      }
      reached = next;
    }
    return this.planes.map((plane) =>
      [...reached].reduce(
        (bits, [state, cells]) => ((planeBitsOf(state) >> plane) & 1 ? this.or(bits, cells) : bits),
        NONE,
      ),
    );
  }

  /** The code that computes these planes, if it has not been taken already, and stores them. */
  write(planes: readonly Bits[]): Code {
    planes.forEach((bits, plane) => this.store(TARGET, plane * this.#layout.planeBytes, bits));
    return this.take();
  }
}

export function printTreeKernel(rule: TreeRule, layout: CellMemory): { module: Kernel; hasGates: boolean } {
  // The gates load their cells afresh. Sharing would keep dozens of vectors in store on the quiet path.
  const [gates, printer] = [new TreePrinter(rule, layout), new TreePrinter(rule, layout)];
  const next = gates.nextPlanes();
  const quiet = new Set(quietStatesOf(rule));
  // Gates need only know whether any cell is restless, and the vectors on both sides of one hold all its cells.
  const isFlanked = ({ x, y }: Point): boolean =>
    x === 0 && rule.inputs.filter((other) => other.y === y).length === 3;
  const restless = rule.inputs
    .filter((input) => !(next && isFlanked(input)))
    .map((input) => printer.cellsIn(input, (state) => !quiet.has(state)))
    .reduce((a, b) => printer.or(a, b));
  const findRestless = printer.take();
  const copy = printer.write(printer.planes.map((plane) => printer.planeAt(MIDDLE, plane)));
  const step = next
    ? [...printer.get(restless), ...ifAnyBit(gates.write(next), copy)]
    : [...copy, ...op.get(RESTLESS), ...printer.get(restless), ...op.store(0)];
  const body = findRestless.concat(step, nextVector(SOURCE, TARGET, RESTLESS));
  return {
    module: assemble(FIRST_VECTOR_LOCAL, Math.max(printer.size, gates.size), repeat(VECTORS, body)),
    hasGates: !!next,
  };
}

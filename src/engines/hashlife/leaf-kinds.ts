// The bottom of the tree, where cells are really computed. There are two kinds, as rules are of two kinds.
//
// A circuit is cheap for many cells at once, so its leaves are 16×16 bits in each plane. A table is walked for each cell,
// so its leaves are 4×4 bytes, and the hash table spares it all the work that it can.

import { planesFor } from '../../cells/tiles.ts';
import { LEAF_LEVEL, LEAF_SIDE } from '../../cells/tree/quadtree.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { type BinaryRule, NEXT_TREE, type TreeRule } from '../../rules/rule.ts';
import { BitLogic, type Bits } from '../cpu/bit-logic.ts';
import { type CellsAt, printNextRow } from '../cpu/step-kernel.ts';
import { type Code, op, VECTOR_BYTES } from '../cpu/wasm.ts';
import { type Declare, i32, indexOf, jump, loop, set, v128, when } from '../cpu/expressions.ts';
import { KEY, RULE_TREE, SCRATCH } from './layout.ts';

export interface LeafKind {
  readonly level: number;
  /** The vectors in a leaf's key. */
  readonly vectors: number;
  /** What goes at `RULE_TREE`. */
  readonly ruleTree: Uint32Array;
  /**
   * Prints the work of taking four leaves some generations on, from none to half a leaf's side. It leaves the key of
   * their middle in `middle`.
   */
  print(declare: Declare, leaves: readonly Code[], generations: Code, middle: readonly Code[]): Code[];
}

const BANDS = 8;

/** Interleaves the low or the high halves of two vectors, in pieces of that many bytes. */
function zip(logic: BitLogic, a: Bits, b: Bits, bytes: number, half: number): Bits {
  const source = (byte: number): number => {
    const piece = Math.floor(byte / bytes);
    return (piece % 2) * VECTOR_BYTES + half * 8 + (piece >> 1) * bytes + (byte % bytes);
  };
  return logic.gate(op.shuffle(source), a, b);
}

/** Turns 8×8 numbers of 16 bits about their diagonal. Of what is not used, the compiler keeps nothing. */
function transposed(logic: BitLogic, vectors: readonly Bits[]): Bits[] {
  const round = (from: readonly Bits[]): Bits[] =>
    from.map((_, index) => zip(logic, from[index >> 1], from[(index >> 1) + BANDS / 2], 2, index % 2));
  return round(round(round(vectors)));
}

/**
 * The 32×32 cells of four leaves are eight vectors. Vector n has rows n, n + 8, n + 16 and n + 24, so the rows above and
 * below are simply the vectors before and after. The rim goes wrong by one cell a generation, and never reaches the middle.
 */
function circuitLeaves(rule: BinaryRule): LeafKind {
  const [circuit] = compileRule(rule);
  const planes = [...Array(planesFor(rule.states)).keys()];
  const print: LeafKind['print'] = (declare, leaves, generations, middle) => {
    const cells = planes.map(() => Array.from({ length: BANDS }, () => declare('v128')));
    /** Prints some logic, and then gives its values to those locals. */
    const assign = (locals: readonly Code[], printValues: (logic: BitLogic) => Bits[]): Code[] => {
      const logic = new BitLogic(indexOf(declare('v128')));
      const values = printValues(logic);
      for (let count = 1; count < logic.size; count++) declare('v128');
      const taking = locals.toReversed().map((local) => set(local, []));
      return [logic.take(), ...values.map((value) => logic.get(value)), ...taking];
    };

    const gather = assign(cells.flat(), (logic) =>
      planes.flatMap((plane) => {
        const eightRows = (leaf: number, half: number): Bits =>
          logic.load(indexOf(leaves[leaf]), KEY + (2 * plane + half) * VECTOR_BYTES);
        const halves = [0, 2].flatMap((west) =>
          [0, 1].flatMap((half) => [eightRows(west, half), eightRows(west + 1, half)]),
        );
        return transposed(logic, halves);
      }),
    );
    const step = assign(cells.flat(), (logic) => {
      const cellsAt: CellsAt = (row, across, plane) => {
        const band = indexOf(cells[plane].at(row % BANDS)!);
        const lanes = Math.floor(row / BANDS);
        const turn = op.shuffle((byte) => (byte + 4 * lanes + VECTOR_BYTES) % VECTOR_BYTES);
        const rows = lanes === 0 ? band : logic.gate(turn, band, band);
        const shift = across < 0 ? op.shiftLeft32 : op.shiftRight32;
        return across === 0 ? rows : logic.gate([...op.integer(1), ...shift], rows);
      };
      const next = cells[0].map((_, row) => printNextRow(logic, circuit, cellsAt, row - 1));
      return planes.flatMap((plane) => next.map((row) => row[plane]));
    });
    const takeMiddle = assign(middle, (logic) =>
      cells.flatMap((bands) => {
        const shifted = bands.map((band) =>
          logic.gate([...op.integer(LEAF_SIDE / 2), ...op.shiftRight32], indexOf(band)),
        );
        const [, , upper, , lower] = transposed(logic, shifted);
        return [upper, lower];
      }),
    );
    const countDown = set(generations, i32.subtract(generations, 1));
    return [...gather, when(generations, [loop(...step, countDown, jump(0, generations))]), ...takeMiddle];
  };
  return { level: LEAF_LEVEL, vectors: 2 * planes.length, ruleTree: new Uint32Array(0), print };
}

const GRID_SIDE = 8;
const GRID_BYTES = GRID_SIDE ** 2;

/** The 8×8 cells of four leaves are laid out in `SCRATCH`, and each generation after the one before. */
function tableLeaves({ inputs, nodes, trees }: TreeRule): LeafKind {
  const print: LeafKind['print'] = (declare, leaves, generations, [middle]) => {
    const [grid, row, at] = [declare('i32'), declare('i32'), declare('i32')];
    const gather = [0, 1, 2, 3].map((index) => {
      const [west, east] = [0, 1].map((side) => v128.load(leaves[(index & 2) + side], KEY));
      const upper = 2 * (index % 2);
      return v128.store(
        0,
        SCRATCH + index * VECTOR_BYTES,
        v128.pick(west, east, [upper, upper + 4, upper + 1, upper + 5]),
      );
    });
    const stepCell = (x: number): Code[] => {
      const walk = inputs.map((input) => {
        const state = i32.loadByte(row, SCRATCH + (input.y + 1) * GRID_SIDE + x + input.x);
        return set(at, i32.load(i32.shiftLeft(i32.add(at, state), 2), RULE_TREE));
      });
      const walkAll = [
        set(at, NEXT_TREE),
        loop(set(at, i32.subtract(at, NEXT_TREE)), ...walk, jump(0, i32.atLeast(at, NEXT_TREE))),
      ];
      return [
        ...(trees > 1 ? walkAll : [set(at, 0), ...walk]),
        i32.storeByte(row, SCRATCH + GRID_BYTES + GRID_SIDE + x, at),
      ];
    };
    /** Computes all but a rim of that width, in the next grid. `row` is the line above the one in hand. */
    const stepWithin = (rim: number): Code[] => [
      set(row, i32.add(grid, (rim - 1) * GRID_SIDE)),
      loop(
        ...Array.from({ length: GRID_SIDE - 2 * rim }, (_, x) => stepCell(rim + x)).flat(),
        set(row, i32.add(row, GRID_SIDE)),
        jump(0, i32.less(row, i32.add(grid, (GRID_SIDE - rim - 1) * GRID_SIDE))),
      ),
      set(grid, i32.add(grid, GRID_BYTES)),
    ];
    const middleRows = [2, 3, 4, 5].map((y) => i32.load(grid, SCRATCH + y * GRID_SIDE + 2));
    return [
      ...gather,
      when(i32.equal(generations, 2), stepWithin(1)),
      when(generations, stepWithin(2)),
      set(middle, v128.of(...middleRows)),
    ];
  };
  return { level: 2, vectors: 1, ruleTree: nodes, print };
}

export function leafKindOf(rule: BinaryRule | TreeRule): LeafKind {
  return rule.kind === 'binary' ? circuitLeaves(rule) : tableLeaves(rule);
}

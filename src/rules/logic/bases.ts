// The places from which the compiler sets out. Which suits a rule best is found by trying them.

import { CENTRE, liveNeighbours } from '../neighbourhoods.ts';
import type { Neighbourhood } from '../rule.ts';
import { above, below, gate, middle, type Wire } from './wires.ts';

export interface Basis {
  /** Signals that together settle the rule's outcome. */
  readonly variables: readonly Wire[];
  /** The row signals that a circuit from this basis may come to use. */
  readonly inputs: readonly Wire[];
}

const ROWS = [above, middle, below];
const CELLS = ROWS.flatMap((row) => [row.left, row.centre, row.right]);
const EVERY_SIGNAL = ROWS.flatMap((row) => Object.values(row));
const ROW_SUMS = [
  ...ROWS.flatMap((row) => [row.ones, row.twos]),
  middle.centre,
  middle.sideOnes,
  middle.sideTwos,
];

function fullAdder(a: Wire, b: Wire, c: Wire): [sum: Wire, carry: Wire] {
  const partial = gate('xor', a, b);
  return [gate('xor', partial, c), gate('or', gate('and', a, b), gate('and', partial, c))];
}

/** Adds the rows above and below to a sum from the middle row, of its sides or of all three cells. */
function mooreBases(middleOnes: Wire, middleTwos: Wire): Basis[] {
  const [ones, carry] = fullAdder(above.ones, below.ones, middleOnes);
  const [twos, fours] = fullAdder(above.twos, below.twos, middleTwos);
  const oddTwos = gate('xor', carry, twos);
  // The count is ones + 2 × (carry + twos) + 4 × fours. Finishing the addition seldom pays for its gates.
  return [
    [oddTwos, fours, carry],
    [oddTwos, fours, twos],
    [oddTwos, gate('xor', fours, gate('and', carry, twos)), fours],
  ].map((upper) => ({ variables: [middle.centre, ones, ...upper], inputs: ROW_SUMS }));
}

function hexagonalBases(): Basis[] {
  const [upperOnes, upperTwos] = fullAdder(above.left, above.centre, below.centre);
  const [ones, carry] = fullAdder(upperOnes, below.right, middle.sideOnes);
  const [twos, fours] = fullAdder(upperTwos, middle.sideTwos, carry);
  return [{ variables: [middle.centre, ones, twos, fours], inputs: EVERY_SIGNAL }];
}

function vonNeumannBases(): Basis[] {
  const [ones, carry] = fullAdder(above.centre, below.centre, middle.sideOnes);
  return [{ variables: [middle.centre, ones, carry, middle.sideTwos], inputs: EVERY_SIGNAL }];
}

function dependsOnlyOn(table: Uint8Array, keyOf: (index: number) => number): boolean {
  const outcomes: number[] = [];
  return table.every((lives, index) => (outcomes[keyOf(index)] ??= lives) === lives);
}

/** Chosen from the table alone, so a rule compiles as well whatever notation it came in. */
export function basesFor(table: Uint8Array): Basis[] {
  const counts = (neighbourhood: Neighbourhood): boolean =>
    dependsOnlyOn(table, (index) => (index & CENTRE) + liveNeighbours(index, neighbourhood));
  if (counts('vonNeumann')) return vonNeumannBases();
  if (counts('hexagonal')) return hexagonalBases();
  if (counts('moore')) {
    return [...mooreBases(middle.sideOnes, middle.sideTwos), ...mooreBases(middle.ones, middle.twos)];
  }

  const cells = CELLS.filter((_, place) => !dependsOnlyOn(table, (index) => index & ~(256 >> place)));
  const sidesAdded = ROWS.flatMap((row) => [row.sideOnes, row.sideTwos, row.centre, row.left]);
  const rowsAdded = ROWS.flatMap((row) => [row.ones, row.twos, row.centre, row.left]);
  return [cells, sidesAdded, rowsAdded].map((variables) => ({ variables, inputs: EVERY_SIGNAL }));
}

// The places from which the compiler sets out: ways to add up a neighbourhood. Which of them suits a rule is
// found by trying.

import { CENTRE, liveNeighbours } from '../../binary/neighbourhoods.ts';
import type { Neighbourhood } from '../../rule.ts';
import { above, below, gate, middle, type Wire } from './wires.ts';

export interface Basis {
  /** Signals that together settle the rule's outcome. A draft splits on earlier groups first. */
  readonly variables: readonly (readonly Wire[])[];
  /** The row signals that a circuit from this basis may come to use. */
  readonly inputs: readonly Wire[];
}

const ROWS = [above, middle, below];
const EVERY_SIGNAL = ROWS.flatMap((row) => Object.values(row));
const ROW_SUMS = [
  ...ROWS.flatMap((row) => [row.ones, row.twos]),
  middle.centre,
  middle.sideOnes,
  middle.sideTwos,
];

function halfAdder(a: Wire, b: Wire): [sum: Wire, carry: Wire] {
  return [gate('xor', a, b), gate('and', a, b)];
}

function fullAdder(a: Wire, b: Wire, c: Wire): [sum: Wire, carry: Wire] {
  const [partial, firstCarry] = halfAdder(a, b);
  const [sum, secondCarry] = halfAdder(partial, c);
  return [sum, gate('or', firstCarry, secondCarry)];
}

/**
 * Counts three bits in four gates, one fewer than a full adder: whether their sum is odd, and whether they are
 * not all the same. The carry would be the XOR of the two, but a rule can often do without it.
 */
function tally(a: Wire, b: Wire, c: Wire): [odd: Wire, mixed: Wire] {
  const differ = gate('xor', a, b);
  return [gate('xor', differ, c), gate('or', differ, gate('xor', b, c))];
}

/** The eight neighbours number ones + 2 × (carry + twos) + 4 × fours. Adding further seldom pays. */
function adderVariables(): Wire[][] {
  const [ones, carry] = fullAdder(above.ones, below.ones, middle.sideOnes);
  const [twos, fours] = fullAdder(above.twos, below.twos, middle.sideTwos);
  const [oddTwos, bothTwos] = halfAdder(carry, twos);
  return [
    [ones, oddTwos, fours, carry],
    [ones, oddTwos, fours, twos],
    [ones, oddTwos, gate('xor', fours, bothTwos), fours],
  ];
}

/** The sum of the rows above and below and some of the middle row, with as little worked out as possible. */
function tallyVariables([odd, mixed]: readonly Wire[], middleTwos: Wire): Wire[][] {
  const [oneOuterTwo, bothOuterTwos] = halfAdder(above.twos, below.twos);
  const parity = gate('xor', gate('xor', mixed, middleTwos), oneOuterTwo);
  return [
    [odd, parity, oneOuterTwo, bothOuterTwos, middle.twos, middle.sideTwos],
    [odd, mixed, ...tally(above.twos, below.twos, middleTwos)],
  ];
}

function mooreBases(): Basis[] {
  return [
    ...adderVariables(),
    ...tallyVariables(tally(above.ones, below.ones, middle.sideOnes), middle.sideTwos),
    // In this order, one row's XOR of middle and below is the next row's of above and middle, and can be done once.
    ...tallyVariables(tally(above.ones, middle.ones, below.ones), middle.twos),
  ].map((sum) => ({ variables: [[middle.centre, ...sum]], inputs: ROW_SUMS }));
}

function hexagonalBases(): Basis[] {
  const [upperOnes, upperTwos] = fullAdder(above.left, above.centre, below.centre);
  const [ones, carry] = fullAdder(upperOnes, below.right, middle.sideOnes);
  return [fullAdder, tally].map((add) => ({
    variables: [[middle.centre, ones, ...add(upperTwos, middle.sideTwos, carry)]],
    inputs: EVERY_SIGNAL,
  }));
}

function vonNeumannBases(): Basis[] {
  return [fullAdder, tally].map((add) => ({
    variables: [[middle.centre, middle.sideTwos, ...add(above.centre, below.centre, middle.sideOnes)]],
    inputs: EVERY_SIGNAL,
  }));
}

/** For rules that care which neighbours are alive. Most of those that people use still go mainly by the count. */
function arrangementBases(cells: readonly Wire[]): Basis[] {
  const [, , count] = adderVariables();
  const symmetric = ROWS.flatMap((row) => [row.sideOnes, row.sideTwos, row.centre]);
  const lefts = ROWS.map((row) => row.left);
  return [[cells], [symmetric, lefts], [[middle.centre, ...count], symmetric, lefts]].map((variables) => ({
    variables,
    inputs: EVERY_SIGNAL,
  }));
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
  if (counts('moore')) return mooreBases();
  const cells = ROWS.flatMap((row) => [row.left, row.centre, row.right]);
  return arrangementBases(
    cells.filter((_, place) => !dependsOnlyOn(table, (index) => index & ~(256 >> place))),
  );
}

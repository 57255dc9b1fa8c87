// The batch kernel as WebAssembly SIMD. A byte is one cell of eight worlds, and a vector is 16 cells side by side, so
// loading one byte to the left or right finds the neighbours. Eight small worlds stay in the processor's first cache.

import { type RuleCode, SURVIVAL_SHIFT } from '../../rules/binary/life-like.ts';
import type { Circuit } from '../../rules/circuit/circuit.ts';
import { ALL, BitLogic, type Bits, NONE } from '../cpu/bit-logic.ts';
import { type BandLayout, printNextRow } from '../cpu/step-kernel.ts';
import { assemble, type Code, increase, op, repeat, VECTOR_BYTES, type Kernel } from '../cpu/wasm.ts';
import type { Counterpart } from './lanes.ts';

/**
 * Advances a column one vector wide. `source` is the address of the line above it, less one byte. `rule` holds
 * `ruleTerms`, a vector each. Differences are ORed into a vector at `flags` for each comparison, within `mask`.
 */
export type StepColumn = (
  source: number,
  target: number,
  kept: number,
  lines: number,
  rule: number,
  flags: number,
  mask: number,
) => void;

const [SOURCE, TARGET, KEPT, LINES, RULE, FLAGS, MASK, PARAMETERS] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The live cells of a 3×3 block in binary, lowest digit first, and its middle cell. */
interface BlockSum {
  readonly digits: readonly Bits[];
  readonly middle: Bits;
}

/** Which bit of a rule's code decides a block. Where that cannot occur, its twin with the other middle cell does. */
function codeBitOf(total: number, middle: number): number {
  return total === 9 || (middle === 1 && total > 0) ? SURVIVAL_SHIFT + total - 1 : total;
}

export const RULE_TERMS = 20;

/**
 * A rule as a polynomial in XOR and AND, which takes two instructions a term where a choice takes three. Term
 * `2 × total + middle` multiplies the digits and the middle cell whose bits are set in that number.
 */
export function ruleTerms(words: Uint32Array): number[] {
  const terms = Array.from({ length: RULE_TERMS }, (_, term) => words[codeBitOf(term >> 1, term & 1)]);
  for (let bit = 1; bit < RULE_TERMS; bit *= 2)
    for (let term = 0; term < RULE_TERMS; term++) if (term & bit) terms[term] ^= terms[term ^ bit];
  return terms;
}

function underRuleAsData(logic: BitLogic, { digits, middle }: BlockSum): Bits {
  const factors = [middle, ...digits];
  const sum = (first: number, level: number): Bits => {
    // The first two terms are 0, as no rule that is run has B0.
    if (first >= RULE_TERMS || (first < 2 && level === 0)) return NONE;
    if (level === 0) return logic.load(RULE, first * VECTOR_BYTES);
    const withFactor = logic.and(factors[level - 1], sum(first + 2 ** (level - 1), level - 1));
    return logic.xor(sum(first, level - 1), withFactor);
  };
  return sum(0, factors.length);
}

/** A tree of choices, most of which fold away. */
function underSharedRule(logic: BitLogic, { digits, middle }: BlockSum, code: number): Bits {
  const lives = (total: number, isAlive: number): Bits =>
    (code >> codeBitOf(total, isAlive)) & 1 ? ALL : NONE;
  const ofTotal = (total: number): Bits => logic.select(middle, lives(total, 1), lives(total, 0));
  const choose = (total: number, digit: number): Bits => {
    if (digit >= 0)
      return logic.select(digits[digit], choose(total + 2 ** digit, digit - 1), choose(total, digit - 1));
    return total < 2 ? logic.select(digits[3], ofTotal(total + 8), ofTotal(total)) : ofTotal(total);
  };
  return choose(0, 2);
}

function addThree(logic: BitLogic, a: Bits, b: Bits, c: Bits): [sum: Bits, carry: Bits] {
  const either = logic.xor(a, b);
  return [logic.xor(either, c), logic.or(logic.and(a, b), logic.and(either, c))];
}

/** The cells of a plane in one of the three lines that a result needs. Both `line` and `x` go from 0 to 2. */
type CellAt = (line: number, x: number, plane?: number) => Bits;

/** How a kernel works out each line. What it carries lasts from one line to the next, so that each line is summed once. */
interface LineLogic {
  readonly carriedCount: number;
  readonly firstCarried: (logic: BitLogic, cellAt: CellAt) => Bits[];
  readonly next: (
    logic: BitLogic,
    cellAt: CellAt,
    carried: readonly Bits[],
  ) => { planes: Bits[]; carried: Bits[] };
}

function countingNeighbours(sharedRule: RuleCode | undefined): LineLogic {
  const sumOf = (logic: BitLogic, cellAt: CellAt, line: number): Bits[] =>
    addThree(logic, cellAt(line, 0), cellAt(line, 2), cellAt(line, 1));
  return {
    carriedCount: 5,
    firstCarried(logic, cellAt) {
      // The logic keeps what it has loaded. Loading the rule within the loop would only spill it to the stack each time.
      if (sharedRule === undefined)
        for (let term = 2; term < RULE_TERMS; term++) logic.load(RULE, term * VECTOR_BYTES);
      return [...sumOf(logic, cellAt, 0), ...sumOf(logic, cellAt, 1), cellAt(1, 1)];
    },
    next(logic, cellAt, [onesAbove, twosAbove, onesHere, twosHere, middle]) {
      const [onesBelow, twosBelow] = sumOf(logic, cellAt, 2);
      const [ones, carriedTwos] = addThree(logic, onesAbove, onesHere, onesBelow);
      const [twos, fours] = addThree(logic, twosAbove, twosHere, twosBelow);
      const carriedFours = logic.and(twos, carriedTwos);
      const digits = [
        ones,
        logic.xor(twos, carriedTwos),
        logic.xor(fours, carriedFours),
        logic.and(fours, carriedFours),
      ];
      const block = { digits, middle };
      const lives =
        sharedRule === undefined ? underRuleAsData(logic, block) : underSharedRule(logic, block, sharedRule);
      return { planes: [lives], carried: [onesHere, twosHere, onesBelow, twosBelow, cellAt(2, 1)] };
    },
  };
}

function runningCircuit(circuit: Circuit): LineLogic {
  return {
    carriedCount: 0,
    firstCarried: () => [],
    next: (logic, cellAt) => ({
      planes: printNextRow(logic, circuit, (line, across, plane) => cellAt(line, across + 1, plane), 0),
      carried: [],
    }),
  };
}

/** With `sharedRule`, which all eight lanes run, the kernel is made for that rule alone. */
export function printLaneKernel(
  { lineBytes, planeBytes }: Omit<BandLayout, 'lines'>,
  comparisons: readonly Counterpart[],
  sharedRule?: RuleCode | Circuit,
): Kernel {
  const lines = typeof sharedRule === 'object' ? runningCircuit(sharedRule) : countingNeighbours(sharedRule);
  const carried = Array.from(
    { length: lines.carriedCount + comparisons.length },
    (_, index) => PARAMETERS + index,
  );
  const differences = carried.slice(lines.carriedCount);
  const logic = new BitLogic(PARAMETERS + carried.length);
  const cellAt: CellAt = (line, x, plane = 0) =>
    logic.load(SOURCE, plane * planeBytes + line * lineBytes + x);
  const carry = (values: Bits[]): Code => [
    ...logic.take(),
    ...values.flatMap((bits, index) => [...logic.get(bits), ...op.set(carried[index])]),
  ];
  const before = carry(lines.firstCarried(logic, cellAt));

  const next = lines.next(logic, cellAt, carried);
  const otherOf: Record<Counterpart, (plane: number) => Bits> = {
    twoBefore: (plane) => logic.load(TARGET, plane * planeBytes),
    kept: (plane) => logic.load(KEPT, plane * planeBytes),
    partner: (plane) => logic.shiftedDown(next.planes[plane]),
  };
  const differing = comparisons.map((name, index) =>
    next.planes.reduce(
      (any, bits, plane) => logic.or(any, logic.xor(bits, otherOf[name](plane))),
      differences[index],
    ),
  );
  next.planes.forEach((bits, plane) => logic.store(TARGET, plane * planeBytes, bits));
  const eachLine = [
    ...carry([...next.carried, ...differing]),
    ...[SOURCE, TARGET, KEPT].flatMap((address) => increase(address, op.integer(lineBytes))),
  ];

  differences.forEach((bits, index) => {
    const [offset, inWorld] = [index * VECTOR_BYTES, logic.and(bits, logic.load(MASK, 0))];
    logic.store(FLAGS, offset, logic.or(logic.load(FLAGS, offset), inWorld));
  });
  return assemble(PARAMETERS, carried.length + logic.size, [
    ...before,
    ...repeat(LINES, eachLine),
    ...logic.take(),
  ]);
}

// History and Super rules, such as B3/S23History. Cells in odd states are alive and follow a two-state rule, and the
// rest of the state records where life has been, and what the pattern's author marked. A History rule is a Super rule
// with only its first seven states.

import { CENTRE, NEIGHBOUR_MASKS } from '../binary/neighbourhoods.ts';
import type { BinaryRule, TreeRule } from '../rule.ts';
import { inputsAt, treeOfSummaries, treeRule } from './tree-builder.ts';

export const MARKED_STATES = { History: 7, Super: 26 } as const;
export const BOUNDARY_STATE = 6;

export interface MarkedName {
  readonly baseText: string;
  readonly marks: keyof typeof MARKED_STATES;
}

/** Each state's name, and Golly's colour for it. */
// prettier-ignore
const STATES: readonly (readonly [name: string, colour: number])[] = [
  ['off', 0x000000], ['on', 0x00ff00], ['history', 0x000080], ['marked on', 0xd8ffd8], ['marked off', 0xff0000],
  ['start on', 0xffff00], ['boundary', 0x606060], ['marked on 2', 0xff69b4], ['marked off 2', 0x800080],
  ['on 2', 0x00bfff], ['history 2', 0x004080], ['on 3', 0x40e0d0], ['history 3', 0x008040],
  ['no trail', 0xffffff], ['brief label', 0xff6347], ['no trail 2', 0xfa8072], ['fading label', 0xdb7093],
  ['no trail 3', 0xffa500], ['cycling label', 0xf5deb3], ['no trail 4', 0x00ffff], ['cycling label 2', 0xc0c0c0],
  ['no trail 5', 0xc0ff80], ['cycling label 3', 0xffb6c1], ['no trail 6', 0x00ff7f], ['hidden label', 0x010101],
  ['no trail 7', 0xff007f],
];

/** A set of states, with a bit for each. */
type States = number;

function setOf(...states: number[]): States {
  return states.reduce((set, state) => set | (1 << state), 0);
}

const NO_TRAIL = setOf(13, 15, 17, 19, 21, 23, 25);
const OWN_TRAIL = setOf(9, 11);
const ALIVE = setOf(1, 3, 5, 7) | OWN_TRAIL | NO_TRAIL;
/** A marked place keeps its mark through birth and death. */
const BORN_AS = new Map([
  [4, 3],
  [BOUNDARY_STATE, BOUNDARY_STATE],
  [8, 7],
]);
/** A label becomes another when it sees one of these states. */
const LABEL_CHANGES = new Map<number, readonly [seeing: States, next: number]>([
  [16, [ALIVE | setOf(14), 14]],
  [18, [setOf(22), 22]],
  [20, [setOf(18), 18]],
  [22, [setOf(20), 20]],
  [24, [ALIVE | setOf(14, 18), 18]],
]);
/** The dead states that make a difference to a neighbour. */
const FELT = setOf(BOUNDARY_STATE, 14, 18, 20, 22);

/** The state of a newborn cell. It takes after its live neighbours if they agree, and a marked one goes along. */
function heirOf(parents: States): number {
  const isOne = (set: States, among: States): boolean => set !== 0 && !(set & (set - 1)) && !(set & ~among);
  const besidesFirstMark = parents & ~setOf(3);
  const besidesSecondMark = parents & ~setOf(7);
  if (isOne(besidesFirstMark, NO_TRAIL)) return Math.log2(besidesFirstMark);
  if (isOne(besidesSecondMark, OWN_TRAIL)) return Math.log2(besidesSecondMark);
  return parents !== 0 && !(besidesSecondMark & ~NO_TRAIL) ? 13 : 1;
}

/** Adds a neighbour to a set. Parents that can no longer agree give way to the simplest with the same heir. */
function withNeighbour(seen: States, state: number): States {
  if (state % 2 === 0) return seen | (setOf(state) & FELT);
  const parents = (seen & ALIVE) | setOf(state);
  const heir = heirOf(parents);
  // State 13 is also the heir of its own kind, and of the second mark alone, which may yet go along with another.
  const isMixed = heir === 13 && parents !== setOf(7) && (parents & ~setOf(3)) !== setOf(13);
  const simplest = heir === 1 && parents !== setOf(3) ? setOf(1) : isMixed ? setOf(7, 13) : parents;
  return (seen & FELT) | simplest;
}

function nextState(state: number, wouldLive: boolean, neighbours: States): number {
  // A boundary kills and wipes what is beside it, but does not stop a birth on a trail or on the first mark.
  const isWiped = (neighbours & setOf(BOUNDARY_STATE)) !== 0;
  if (isWiped && (state === 7 || state === 8 || state >= 13)) return 0;
  if (state % 2 === 1) {
    if (wouldLive && !isWiped) return state;
    return state >= 13 ? 0 : state === 5 ? 4 : state + 1;
  }
  if (wouldLive) return BORN_AS.get(state) ?? heirOf(neighbours & ALIVE);
  const [seeing, next] = LABEL_CHANGES.get(state) ?? [0, state];
  return state === 14 ? 0 : neighbours & seeing ? next : state;
}

/** The middle cell comes last, so that all its states share the work of reading the neighbours. */
const INPUTS = inputsAt('NW N NE W E SW S SE C');
const BITS = INPUTS.map(({ x, y }) => 1 << (4 - 3 * y - x));
const ARRANGEMENTS = 512;

/**
 * For each input, and each arrangement of the live cells up to it, the first arrangement that the base rule cannot
 * tell from it, whatever follows. Under Life that leaves a few counts, and keeps the summaries few.
 */
function simplestArrangements({ table }: BinaryRule): number[][] {
  const all = Array.from(table.keys());
  return BITS.map((_, input) => {
    const unread = BITS.slice(input + 1).reduce((mask, bit) => mask | bit, 0);
    const rests = all.filter((rest) => !(rest & ~unread));
    const futures = all.map((read) =>
      read & unread ? '' : rests.map((rest) => table[read | rest]).join(''),
    );
    return futures.map((future) => futures.indexOf(future));
  });
}

/** The two parts of a name such as `LifeHistory`, if it has that form. */
export function splitMarks(text: string): MarkedName | undefined {
  const [, baseText, suffix] = /^(.+)(history|super)$/i.exec(text) ?? [];
  return baseText ? { baseText, marks: /super/i.test(suffix) ? 'Super' : 'History' } : undefined;
}

export function markedRule(base: BinaryRule, marks: MarkedName['marks']): TreeRule {
  const states = STATES.slice(0, MARKED_STATES[marks]);
  const simplest = simplestArrangements(base);
  // A summary is the set of the neighbours' states, above the nine bits of an arrangement.
  const tree = treeOfSummaries(states.length, INPUTS, (summary, state, input) => {
    const bit = BITS[input];
    const seen = Math.floor(summary / ARRANGEMENTS);
    const arrangement = (summary % ARRANGEMENTS) | (state % 2 === 1 ? bit : 0);
    if (bit === CENTRE) return nextState(state, base.table[arrangement] === 1, seen);
    const neighbours = bit & NEIGHBOUR_MASKS[base.neighbourhood] ? withNeighbour(seen, state) : seen;
    return neighbours * ARRANGEMENTS + simplest[input][arrangement];
  });
  return treeRule(tree, {
    name: base.name + marks,
    neighbourhood: base.neighbourhood,
    colours: new Uint8Array(states.flatMap(([, colour]) => [colour >> 16, colour >> 8, colour])),
    stateNames: states.map(([name]) => name),
    base,
  });
}

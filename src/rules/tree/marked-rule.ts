// History rules, such as B3/S23History. Cells in odd states are alive and follow a two-state rule, and the rest of the
// state records where life has been, and what the pattern's author marked.

import { CENTRE, NEIGHBOUR_MASKS } from '../binary/neighbourhoods.ts';
import type { BinaryRule, TreeRule } from '../rule.ts';
import { inputsAt, treeOfSummaries, treeRule } from './tree-builder.ts';

const STATE_NAMES = ['off', 'on', 'history', 'marked on', 'marked off', 'start on', 'boundary'];
const COLOURS = [0, 0, 0, 0, 255, 0, 0, 0, 128, 216, 255, 216, 255, 0, 0, 255, 255, 0, 96, 96, 96];
const BOUNDARY = 6;
/** By state, the next state of a cell that will be alive, and of one that will not. */
const IF_ALIVE = [1, 1, 1, 3, 3, 5, BOUNDARY];
const IF_DEAD = [0, 2, 2, 4, 4, 4, BOUNDARY];

/** The middle cell comes last, so that all its states share the work of reading the neighbours. */
const INPUTS = inputsAt('NW N NE W E SW S SE C');
/** A summary holds this bit above the nine of a neighbourhood. */
const TOUCHES_BOUNDARY = 512;

export function historyRule(base: BinaryRule): TreeRule {
  const tree = treeOfSummaries(STATE_NAMES.length, INPUTS, (summary, state, input) => {
    const { x, y } = INPUTS[input];
    const bit = 1 << (4 - 3 * y - x);
    const seen = state & 1 ? summary | bit : summary;
    if (bit !== CENTRE)
      return state === BOUNDARY && bit & NEIGHBOUR_MASKS[base.neighbourhood] ? seen | TOUCHES_BOUNDARY : seen;
    // A boundary kills the live cells beside it, but does not stop a birth.
    const isKilled = seen & TOUCHES_BOUNDARY && state & 1;
    return (base.table[seen % TOUCHES_BOUNDARY] && !isKilled ? IF_ALIVE : IF_DEAD)[state];
  });
  return treeRule(tree, {
    name: `${base.name}History`,
    neighbourhood: base.neighbourhood,
    colours: new Uint8Array(COLOURS),
    stateNames: STATE_NAMES,
    base,
  });
}

import { basesFor } from './bases.ts';
import { decompose } from './decompose.ts';
import { Dice } from './dice.ts';
import { Walk } from './rewire.ts';
import { truthOf } from './truth.ts';
import { costOf, type Wire, wiresOf } from './wires.ts';

export const S = { drafts: 1500, walks: 8, work: 400000 };

/** A small circuit for a table that has no B0 and is 1 somewhere. With no `effort`, the best first draft. */
export function searchCircuit(table: Uint8Array, effort: number): Wire {
  const goal = { on: truthOf((index) => table[index]), off: truthOf((index) => 1 - table[index]) };
  const dice = new Dice();
  const bases = basesFor(table);
  const drafts = [];
  let spent = 0;
  do {
    for (const { variables, inputs } of bases) {
      const output = decompose(goal, variables, dice);
      const cost = costOf(wiresOf(output));
      drafts.push({ output, inputs, cost });
      spent += cost;
    }
  } while (spent < S.drafts * effort);
  drafts.sort((a, b) => a.cost - b.cost);

  let walks = drafts.slice(0, S.walks).map(({ output, inputs }) => new Walk(output, inputs, dice));
  const rounds = Math.log2(S.walks) + 1;
  for (let round = 0; round < rounds; round++) {
    for (const walk of walks) walk.run((S.work * effort) / rounds / walks.length);
    walks = walks.sort((a, b) => a.bestCost - b.bestCost).slice(0, Math.ceil(walks.length / 2));
  }
  return walks[0].best;
}

// Rules written as lists of neighbour counts: Life-like, Hensel and Generations, on any of the three grids.

import { invalidRule } from '../refusals.ts';
import { binaryRule, type Neighbourhood, type BinaryRule } from '../rule.ts';
import { henselLetterOf, henselLetters } from './hensel.ts';
import { CENTRE, liveNeighbours, neighbourCount, tableOf } from './neighbourhoods.ts';

export const GRID_SUFFIXES: Readonly<Record<Neighbourhood, string>> = {
  moore: '',
  hexagonal: 'H',
  vonNeumann: 'V',
};

/** For each listed neighbour count, the Hensel letters that it holds for, or 'all'. */
type Conditions = Map<number, readonly string[] | 'all'>;

interface RuleFields {
  readonly birth: string;
  readonly survival: string;
  readonly states?: string;
}

/** Finds the birth list, the survival list and the number of states, whichever way they are labelled. */
function splitFields(text: string, body: string): RuleFields {
  const parts = body.split(/[/_]/);
  let states: string | undefined;
  const leading = /^[cg](\d+)(.*)$/.exec(parts[0]);
  if (leading) {
    states = leading[1];
    if (leading[2] === '') parts.shift();
    else parts[0] = leading[2];
  } else if (parts.length === 3 || (parts.length === 2 && /^[cg]\d/.test(parts[1]))) {
    states = parts.pop()?.replace(/^[cg]/, '');
  }

  const labelled = parts.length === 1 && /^[bs]/.test(parts[0]);
  const lists = labelled ? parts[0].split(/(?=[bs])/) : parts;
  if (lists.length > 2 || (lists.length < 2 && !labelled)) {
    throw invalidRule(text, 'a rule lists births and survivals, as in B3/S23');
  }
  const [first, second = ''] = lists;
  // With no label at all, survival comes first.
  const birthFirst = first.startsWith('b') || second.startsWith('s');
  const [birth, survival] = birthFirst ? [first, second] : [second, first];
  return { birth: birth.replace(/^b/, ''), survival: survival.replace(/^s/, ''), states };
}

function readConditions(text: string, list: string, neighbourhood: Neighbourhood): Conditions {
  const term = /(\d)(-?)([aceijknqrtwyz]*)/g;
  const stray = list.replace(term, '');
  if (stray !== '') throw invalidRule(text, `"${stray[0]}" is out of place`);

  // Golly reads S1-5 as S15, which is hardly what was meant.
  const range = /\d-\d/.exec(list)?.[0];
  if (range) throw invalidRule(text, `"${range}" looks like a range; list every count instead`);

  // As in Golly, a count that is repeated pools its letters.
  const pooled = new Map<number, string>();
  for (const [, digit, minus, letters] of list.matchAll(term)) {
    const count = Number(digit);
    const most = neighbourCount(neighbourhood);
    if (count > most) throw invalidRule(text, `a cell has ${most} neighbours, so it cannot count ${count}`);
    for (const letter of letters) {
      if (neighbourhood !== 'moore') throw invalidRule(text, 'Hensel letters need all 8 neighbours');
      if (!henselLetters(count).includes(letter)) {
        throw invalidRule(text, `Hensel notation has no ${count}${letter}`);
      }
    }
    pooled.set(count, (pooled.get(count) ?? '') + (letters && minus + letters));
  }

  const conditions: Conditions = new Map();
  for (const [count, given] of pooled) {
    const all = henselLetters(count);
    const chosen = all.filter((letter) => given.includes(letter) !== given.includes('-'));
    if (given === '' || chosen.length === all.length) conditions.set(count, 'all');
    else if (chosen.length > 0) conditions.set(count, chosen);
  }
  return conditions;
}

/** Golly's spelling: counts rising, letters in order, and a minus only where that is shorter. */
function spell(conditions: Conditions): string {
  return [...conditions]
    .sort(([a], [b]) => a - b)
    .map(([count, chosen]) => {
      if (chosen === 'all') return `${count}`;
      const others = henselLetters(count).filter((letter) => !chosen.includes(letter));
      return others.length + 1 < chosen.length ? `${count}-${others.join('')}` : `${count}${chosen.join('')}`;
    })
    .join('');
}

/** An isotropic two-state rule as births and survivals among eight neighbours, however it was written. */
export function henselNameOf({ table }: BinaryRule): string {
  const [birth, survival] = [0, CENTRE].map((centre) => {
    const terms = [...table.keys()]
      .filter((index) => table[index] && (index & CENTRE) === centre)
      .map((index) => liveNeighbours(index, 'moore') + henselLetterOf(index));
    return spell(readConditions('', terms.join(''), 'moore'));
  });
  return `B${birth}/S${survival}`;
}

export function readStates(text: string, digits: string | undefined): number {
  const states = /^\d+$/.test(digits ?? '2') ? Number(digits ?? 2) : 0;
  if (states < 2 || states > 256) throw invalidRule(text, 'the number of states must be from 2 to 256');
  return states;
}

/** Reads `compact`, which is `text` without its spaces. */
export function parseCountNotation(text: string, compact: string): BinaryRule {
  // The grid's letter ends the rule, though some programs put the number of states after it.
  const body = compact.toLowerCase().replace(/([hv])(\/[cg]?\d+)$/, '$2$1');
  const neighbourhood = body.endsWith('h') ? 'hexagonal' : body.endsWith('v') ? 'vonNeumann' : 'moore';
  const fields = splitFields(text, body.replace(/[hv]$/, ''));
  const birth = readConditions(text, fields.birth, neighbourhood);
  const survival = readConditions(text, fields.survival, neighbourhood);
  const states = readStates(text, fields.states);

  const table = tableOf((index) => {
    const letters = (index & CENTRE ? survival : birth).get(liveNeighbours(index, neighbourhood)) ?? [];
    return letters === 'all' || letters.includes(henselLetterOf(index));
  });
  const lists =
    fields.states === undefined
      ? `B${spell(birth)}/S${spell(survival)}`
      : `${spell(survival)}/${spell(birth)}/${states}`;
  return binaryRule({ name: lists + GRID_SUFFIXES[neighbourhood], table, states, neighbourhood });
}

/** For code that runs in a worker, which would otherwise have to download `parseRule` and every notation. */
export const CONWAYS_LIFE: BinaryRule = parseCountNotation('B3/S23', 'B3/S23');

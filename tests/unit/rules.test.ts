import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import type { Board } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { findPattern } from '../../src/patterns/built-in.ts';
import { NAMED_RULES } from '../../src/rules/named-rules.ts';
import { OTHER_NAMES } from '../../src/rules/other-names.ts';
import { parseRule, parseRuleOfPattern } from '../../src/rules/parse-rule.ts';
import { phaseTables } from '../../src/rules/binary/phases.ts';
import { neighbourCount } from '../../src/rules/binary/neighbourhoods.ts';
import { countsOf, isIsotropic, ruleFromCounts } from '../../src/rules/binary/properties.ts';
import { randomRuleText, RULE_FAMILIES, seededRandom } from '../support/random-rules.ts';

const LIFE_AS_MAP =
  'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA';

function refusalOf(text: string): LifeError | undefined {
  try {
    parseRule(text);
    return undefined;
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

function soup(side: number, density: number): Board {
  const random = seededRandom(1);
  return {
    width: side,
    height: side,
    cells: Uint8Array.from({ length: side * side }, () => +(random() < density)),
  };
}

describe('parseRule', () => {
  it.each([
    [' B3 / S23\n', 'B3/S23'],
    ['B3_S23', 'B3/S23'],
    ['life', 'B3/S23'],
    ['Conway’s Life', 'B3/S23'],
    ['LifeHistory', 'B3/S23History'],
    ['LifeSuper', 'B3/S23Super'],
    ['high-life', 'B36/S23'],
    ['DAY AND NIGHT', 'B3678/S34678'],
    ['day&night', 'B3678/S34678'],
    ['3-4 Life', 'B34/S34'],
    ['BriansBrain', '/2/3'],
    ['brians-brain', '/2/3'],
    ['life_without_death', 'B3/S012345678'],
    ['Faders', '2/2/25'],
    ['Spirals', '2/234/5'],
    ['Conway++', 'B3/S234c'],
    ['conway--', 'B3/S2-ei3'],
    ['Vote 4/5', 'B4678/S35678'],
    ['HoneyLifeHistory', 'B38/S238History'],
    ['B2/S/C3', '/2/3'],
    ['S345/B2/G4', '345/2/4'],
    ['B2S345/C4', '345/2/4'],
    ['g4b2s345', '345/2/4'],
    ['C4/B2/S345', '345/2/4'],
    ['B34/S12/C3H', '12/34/3H'],
    ['B34/S12H/3', '12/34/3H'],
    ['B2-a/S3i/C256', '3i/2-a/256'],
  ])('reads %j as %s', (text, name) => {
    expect(parseRule(text)).toEqual(parseRule(name));
    expect(parseRule(text).name).toBe(name);
  });

  it('reads a MAP as the table that it spells', () => {
    expect(parseRule(LIFE_AS_MAP).table).toEqual(parseRule('B3/S23').table);
    expect(parseRule('MAPARYXfhZofugWaH7oaIDogA').neighbourhood).toBe('hexagonal');
    expect(parseRule('MAPARYXfg/7')).toMatchObject({ neighbourhood: 'vonNeumann', states: 7 });
  });

  it.each([
    ['', /empty/],
    ['B9/S23', /8 neighbours/],
    ['B7/S2H', /6 neighbours/],
    ['B5/S2V', /4 neighbours/],
    ['B1a/S', /no 1a/],
    ['B2a/S2V', /Hensel/],
    ['B3/S23!', /"!"/],
    ['B3/B3', /"b"/],
    ['B2a-c/S', /"-"/],
    ['23', /births and survivals/],
    ['2/3/4/5', /births and survivals/],
    ['23/3/1', /2 to 256/],
    ['23/3/257', /2 to 256/],
    ['23/3/', /2 to 256/],
    ['MAPAAAA', /86, 22 or 6/],
    ['B3/S23:T8,8', /size and edges/],
  ])('calls %j nonsense', (text, cause) => {
    expect(refusalOf(text)).toMatchObject({ code: 'invalid-rule', message: expect.stringMatching(cause) });
    expect(refusalOf(text)?.message).toContain(`"${text}"`);
  });

  it.each([
    ['Codd', /rule table/],
    ['Wireworld++', /Wireworld\+\+\.rule/],
    ['Life-', /Life-\.rule/],
    ['Conway+', /Conway\+\.rule/],
    ['See-ds', /rule table/],
    ['Life.', /rule table/],
    ['Banks-I', /rule table/],
    ['Sand-Margolus-emulated', /rule table/],
    ['JvN29', /von Neumann/],
    ['W111', /odd Wolfram rule/],
    ['B2o/S2m34H', /isotropic hexagonal/],
    ['B4/S345L', /triangular/],
    ['M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15', /Margolus/],
    ['LifeInvestigator', /Investigator/],
    ['B0/S23History', /without B0/],
    ['CoddHistory', /CoddHistory\.rule/],
    ['23/03/3', /Generations rule with B0/],
    ['MAPgRYXfg/3', /Generations rule with B0/],
  ])('refuses %s by its family', (text, family) => {
    expect(refusalOf(text)).toMatchObject({
      code: 'unsupported-rule',
      message: expect.stringMatching(family),
    });
    expect(refusalOf(text)?.message).toContain(text);
  });

  it('quotes only the start of a huge text', () => {
    expect(refusalOf('B3'.repeat(1e6))?.message).toMatch(/^.{0,200}too long/);
  });

  it('reads a damaged rule as one that its own name gives back, or refuses it', () => {
    const random = seededRandom(3);
    const noise = 'BS/-_09aHVC=:. ';
    for (let round = 0; round < 1400; round++) {
      const text = randomRuleText(random, RULE_FAMILIES[round % RULE_FAMILIES.length]);
      const at = Math.floor(random() * text.length);
      const damaged = text.slice(0, at) + noise[round % noise.length] + text.slice(at + Math.round(random()));
      if (refusalOf(damaged)) continue;
      const rule = parseRule(damaged);
      const again = parseRule(rule.name);
      expect({ ...again, table: again.table.join() }, damaged).toEqual({ ...rule, table: rule.table.join() });
    }
  });
});

describe('phaseTables', () => {
  it.each([
    ['B3/S23', 1],
    ['B0123478/S01234678', 1],
    ['B017/S01', 2],
    ['B01/S6H', 1],
    ['B01/S3V', 2],
  ])('runs %s as the reference does, with %i table(s)', (text, count) => {
    const rule = parseRule(text);
    const tables = phaseTables(rule);
    expect(tables.map((table) => table[0])).toEqual(Array(count).fill(0));
    const board = soup(64, 0.5);
    for (const generation of [0, 1]) {
      const plain = { ...rule, table: tables[generation % count] };
      expect(nextBoard(board, plain, 'dead', generation)).toEqual(nextBoard(board, rule, 'dead', generation));
    }
  });
});

describe('properties', () => {
  it('knows which rules have the symmetries of the square', () => {
    const rules = ['B3/S23', 'B2-a/S12', 'B1/S1V', LIFE_AS_MAP, 'B2/S34H', 'MAPQAAAAA'];
    expect(rules.map((text) => isIsotropic(parseRule(text)))).toEqual([true, true, true, true, false, false]);
  });

  it('finds counts only where nothing else matters', () => {
    expect(countsOf(parseRule(LIFE_AS_MAP))).toEqual({ birth: [3], survival: [2, 3] });
    expect(countsOf(parseRule('06/25/4H'))).toEqual({ birth: [2, 5], survival: [0, 6] });
    expect(countsOf(parseRule('B2-a/S12'))).toBeUndefined();
  });

  it.each(['B3/S23', 'B/S', 'B017/S01', 'B2/S34H', '04/1/9V'])('rebuilds %s from its counts', (text) => {
    const rule = parseRule(text);
    expect(ruleFromCounts({ ...rule, ...countsOf(rule)! })).toEqual(rule);
  });

  it('drops the counts that a smaller neighbourhood cannot reach', () => {
    expect(neighbourCount('hexagonal')).toBe(6);
    expect(
      ruleFromCounts({ birth: [7, 2], survival: [8, 6], states: 2, neighbourhood: 'hexagonal' }).name,
    ).toBe('B2/S6H');
  });
});

describe('named rules', () => {
  it('mean one rule each, under every other name too', () => {
    for (const [name, text] of OTHER_NAMES) expect(parseRule(name).id, name).toBe(parseRule(text).id);
  });

  it("agree with the tables in Golly's manual", () => {
    const manual = ['QuickLife', 'Generations', 'Larger_than_Life']
      .map((page) => readFileSync(`/usr/share/golly/Help/Algorithms/${page}.html`, 'latin1'))
      .join();
    const rows = [...manual.matchAll(/"rule:([^"]+)"[^[\n]*\n?[^[\n]*\[(.+?)(?: or |\])/g)];
    expect(rows.length).toBeGreaterThan(25);
    const differing = rows.filter(([, text, name]) => parseRule(name).id !== parseRule(text).id);
    // The page on Larger than Life has its own spelling of Life, and another Gnarl than the well-known B1/S1.
    expect(differing.map(([, , name]) => name)).toEqual(['Life', 'Gnarl']);
  });

  it('are refused in a file if MCell and LifeViewer mean different rules by them', () => {
    expect(() => parseRuleOfPattern('Bugs')).toThrow(/R5,C0.* in MCell, and B3567\/S15678 in LifeViewer/);
    expect(() => parseRuleOfPattern('majority')).toThrow(/B45678\/S5678/);
    expect(parseRuleOfPattern("Bosco's Rule").id).toBe(parseRule('Bugs').id);
  });

  it.each(NAMED_RULES)(
    '$name is found by name, and its start comes to life',
    ({ name, rule: text, start }) => {
      const rule = parseRule(name);
      expect(rule.name).toBe(text);
      if (!('density' in start)) return expect(findPattern(start.start)?.rule).toBe(text);
      // The reference is too slow for these, which `range-rules.test.ts` runs on the CPU engine.
      if (rule.kind === 'range') return;
      const boards = [soup(96, start.density)];
      for (let generation = 0; generation < 40; generation++)
        boards.push(nextBoard(boards[generation], rule, 'torus', generation));
      expect(
        boards[40].cells.filter((state, index) => state !== boards[38].cells[index]).length,
      ).toBeGreaterThan(20);
    },
  );
});

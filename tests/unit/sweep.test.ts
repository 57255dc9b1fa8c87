import { describe, expect, test } from 'vitest';
import { spreadOf } from '../../src/lab/sweep/spread.ts';
import { sweepToCsv } from '../../src/lab/sweep/sweep-table.ts';
import { SweepTable, type SweepRow } from '../../src/lab/sweep/sweep-table.ts';
import { sweep } from '../../src/index.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { planSweep } from '../../src/lab/sweep/sweep-plan.ts';
import { plotOf } from '../../src/ui/lab/sweep/sweep-plot.ts';

const RUN = { rule: 'B3/S23', width: 8, height: 8, edges: 'torus', density: 0.5, seed: 1, limit: 100 };

describe('a sweep', () => {
  test('gives the same rows in batches as one world at a time on the reference', async () => {
    const options = {
      rule: ['Life', 'Dalmatian'],
      size: '9x7,6',
      density: '0,0.4',
      seed: '5..7',
      generations: 24,
    };
    const rows = await sweep({ ...options, engine: 'cpu' });
    expect(rows).toEqual(await sweep({ ...options, engine: 'reference' }));
    expect(rows.slice(0, 4).map(({ density, seed }) => `${density} ${seed}`)).toEqual([
      '0 5',
      '0 6',
      '0 7',
      '0.4 5',
    ]);
    expect(new Set(rows.map(({ lifespan }) => lifespan === undefined)).size).toBe(2);
  });

  test.each([
    ['B3/S2-i34q', 'torus'],
    ['B2/S34H', 'dead'],
    ['B01245678/S0123-a5678', 'torus'],
    ['B01-c/S2', 'torus'],
    ['/2/3', 'torus'],
    ['345/2/4', 'dead'],
    ['23/3/256', 'torus'],
    ['R2,C0,S6-9,B7-8,NM', 'torus'],
    ['Life', 'klein'],
  ])('gives the rows of the reference under %s with %s edges', async (rule, edges) => {
    const options = { rule, edges, size: '17x6', density: '0.2,0.5', seed: '1..7', generations: 300 };
    const rows = await sweep({ ...options, engine: 'cpu' });
    expect(rows).toEqual(await sweep({ ...options, engine: 'reference' }));
    expect(rows.some(({ lifespan }) => lifespan)).toBe(true);
  });

  test.each(['cpu', 'reference'])(
    'gives a run up exactly when its repeat is past the limit, on %s',
    async (engine) => {
      const options = { size: 12, density: 0.4, seed: 3, engine };
      const [{ lifespan, period }] = await sweep(options);
      expect(await sweep({ ...options, generations: lifespan! + period! })).toMatchObject([
        { lifespan, period },
      ]);
      expect((await sweep({ ...options, generations: lifespan! + period! - 1 }))[0]).not.toHaveProperty(
        'lifespan',
      );
    },
  );

  test('takes other families, and the grid of a rule', async () => {
    const rows = await sweep({ rule: ['/2/3:T6,6', 'B3/S23:K6*,6'], density: 1, seed: 1, engine: 'cpu' });
    expect(rows).toMatchObject([
      { rule: '/2/3', width: 6, lifespan: 2, period: 1, population: 0 },
      { edges: 'klein', lifespan: 1, period: 1, finalDensity: 0 },
    ]);
  });

  test.each(['torus', 'klein'])('counts no History mark as alive, on a %s', async (edges) => {
    const options = { size: 12, edges, density: 0.4, seed: '1..3', engine: 'cpu' };
    const rows = await sweep({ ...options, rule: 'Life' });
    expect(await sweep({ ...options, rule: 'LifeHistory' })).toEqual(
      rows.map((row) => ({ ...row, rule: 'B3/S23History' })),
    );
  });

  test.each(['torus', 'klein'])('has handed over its rows when it is cancelled, on a %s', async (edges) => {
    const [cancel, rows] = [new AbortController(), [] as SweepRow[]];
    const onRow = (row: SweepRow) => rows.push(row) === 3 && cancel.abort();
    const options = { size: 16, edges, seed: '1..20000', engine: 'cpu' };
    await expect(sweep(options, { signal: cancel.signal, onRow })).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(rows).toHaveLength(3);
  });

  test.each([
    [{ edges: 'open' }, /no final cycle/],
    [{ rule: 'B3/S23:T0,20' }, /no final cycle/],
    [{ seed: '9..1' }, /lower one/],
    [{ seed: '1..' }, /range of whole numbers/],
    [{ seed: '0..4294967295' }, /77,309,411,328 runs/],
    [{ size: 65536 }, /4096x4096/],
    [{ size: '8x9', edges: 'sphere' }, /square/],
    [{ density: '0.1,,0.2' }, /density/],
    [{ density: [0.1, 2] }, /from 0 to 1/],
    [{ generations: 0 }, /limit/],
    [{ rule: [] }, /rule/],
    [{ start: 'acorn' }, /no option called "start"/],
  ])('refuses %j', (options, message) => expect(() => planSweep(options)).toThrow(message));
});

test('the CSV keeps a rule as one field of text', () => {
  const rules = ['R5,C0,M1,S34..58,B34..45,NM', '2/13/21', '-Mine', '345/2/4'];
  const lines = sweepToCsv(rules.map((rule) => ({ ...RUN, rule }))).split('\n');
  expect(lines.slice(1, -1)).toEqual(
    [`"${rules[0]}"`, 'B13/S2/C21', "'-Mine", '345/2/4'].map((rule) => `${rule},8,8,0.5,1,,,,,torus,100`),
  );
  expect(parseRule('B13/S2/C21').name).toBe('2/13/21');
});

test('runs at the limit rank as the longest, and are marked in the plot', () => {
  const table = new SweepTable(planSweep({ size: 8, density: 0.5, seed: '1..5', generations: 100 }));
  const [[group]] = table.groups;
  for (const [seed, lifespan] of [10, 30, 0, 20, 0].entries())
    table.add(group, seed + 1, lifespan ? { lifespan, period: lifespan / 10, population: 4 } : undefined);
  expect(spreadOf(group.rows, 'lifespan')).toEqual({
    lower: 20,
    median: 30,
    upper: undefined,
    atLimit: 2,
  });
  expect(spreadOf(group.rows, 'period')).toEqual({ lower: 1.5, median: 2, upper: 2.5, atLimit: 2 });
  const { series, caption } = plotOf(table, 'lifespan', false);
  expect(series).toMatchObject([
    { y: [10, 30, 20] },
    { y: [100, 100], isCrossed: true },
    { kind: 'line', y: [30, 30] },
  ]);
  expect(caption).toContain('2 runs reached the limit');
  expect(plotOf(table, 'period', false).caption).toContain('left out');
});

import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { AtlasTable } from '../../src/lab/atlas/atlas-table.ts';
import { fileTextOf, resumeFrom, unfinishedName } from '../../src/lab/csv-table.ts';
import { batchOf } from '../../src/lab/hunt/batches.ts';
import { readRecord } from '../../src/lab/hunt/record.ts';
import { noFindings, RunningCensus } from '../../src/lab/hunt/running-census.ts';
import { whileSaving } from '../../src/lab/saving.ts';
import { readSweep } from '../../src/lab/sweep/record.ts';
import { SweepTable } from '../../src/lab/sweep/sweep-table.ts';
import { planAtlas } from '../../src/lab/atlas/atlas-plan.ts';
import { atlas, hunt, sweep } from '../../src/index.ts';
import { planSweep } from '../../src/lab/sweep/sweep-plan.ts';
import { runSweep } from '../../src/lab/sweep/run-sweep.ts';

const fixture = (name: string) => readFileSync(`tests/fixtures/storage/${name}`, 'utf8');
const SWEPT = {
  rule: ['Life', 'R2,C0,M1,S6..10,B7..8,NM'],
  size: 12,
  density: [0.3, 0.5],
  seed: '1..3',
  generations: 40,
};

describe('a hunt', () => {
  const resume = fixture('hunt-1.json');
  const record = readRecord(resume, 'The fixture');
  const soupWith = (seed: number, kinds: number) =>
    batchOf(seed, [
      {
        seed,
        generation: 120,
        objects: Array.from({ length: kinds }, (_, index) => ({
          ...record.objects[0],
          apgcode: `xs9_${seed}z${index}`,
        })),
        unidentified: { regions: 0, examples: [] },
      },
    ]);

  test('goes on with the settings of its record, and refuses seeds that it has passed', async () => {
    const { settings, nextSeed } = await hunt({ seed: '1..4', rule: 'LifeHistory' }, { resume, workers: 0 });
    expect([settings, nextSeed]).toEqual([record.settings, 5]);
    await expect(hunt({ seed: '1..2' }, { resume })).rejects.toThrow('has seeds 1..3 in one census');
    await expect(hunt({ rule: 'Life:T32,32' }, { resume })).rejects.toThrow('size 48x48, not 32x32');
  });

  test.each([
    [resume.slice(0, 99), 'is damaged or is no hunt'],
    ['null', 'is no hunt'],
    [fixture('sweep-1.json'), 'is no hunt'],
    [{ ...record, version: 3 }, 'is from a newer version of Torus Life'],
    [{ ...record, nextSeed: 5 }, 'is damaged or has been edited'],
    [{ ...record, checksum: undefined }, 'is damaged or has been edited'],
  ])('says why a record is refused (%#)', (stored, reason) =>
    expect(() => readRecord(stored, 'It')).toThrow(`It ${reason}, and is left as it is.`),
  );

  test('gives every kind a row, and stops when its record is full', () => {
    const census = new RunningCensus(noFindings(record.settings, 1));
    census.add(soupWith(1, 20_001));
    expect(census.findings().objects).toHaveLength(20_001);

    const cramped = new RunningCensus(noFindings(record.settings, 1), 1000);
    cramped.add(soupWith(1, 10));
    expect(() => cramped.add(soupWith(2, 1))).toThrow('10 kinds, and its record can hold no more');
    expect(cramped.nextSeed).toBe(2);
  });
});

describe('an unfinished table', () => {
  test('of a sweep runs only what it lacks, from a file or from the page’s record', async () => {
    const fromFile = new SweepTable(planSweep(SWEPT));
    resumeFrom(fromFile, fixture('sweep-1.unfinished.csv'), 'The file');
    const whole = await sweep(SWEPT);
    for (const table of [fromFile, readSweep(fixture('sweep-1.json'), 'The record')]) {
      const onRow = vi.fn();
      await runSweep(table, { onRow });
      expect(onRow).toHaveBeenCalledTimes(4);
      expect(table.rows()).toEqual(whole);
      expect(table.add(table.groups[0][0], 1, undefined)).toBeUndefined();
      expect(fileTextOf(table)).toMatch(/^rule,/);
    }
  });

  test('of an atlas comes back as it was', () => {
    const table = new AtlasTable(planAtlas());
    resumeFrom(table, fixture('atlas-1.unfinished.csv'), 'The file');
    expect(fileTextOf(table)).toBe(fixture('atlas-1.unfinished.csv'));
  });

  test.each([
    [{ generations: 41 }, '', '', 'other options'],
    [{}, ',0.3,1,', ',0.3,2,', 'has been edited'],
    [{}, 'sweep 1', 'sweep 2', 'newer version'],
    [{}, '# Unfinished', '', 'is no unfinished sweep'],
  ])('is refused with %j, or with "%s" made "%s"', (more, from, to, reason) => {
    const table = new SweepTable(planSweep({ ...SWEPT, ...more }));
    expect(() => resumeFrom(table, fixture('sweep-1.unfinished.csv').replace(from, to), 'The file')).toThrow(
      reason,
    );
  });

  test('says so in its name', () =>
    expect(['a.b/runs', 'runs.csv', 'runs.csv.gz'].map(unfinishedName)).toEqual([
      'a.b/runs.unfinished',
      'runs.unfinished.csv',
      'runs.unfinished.csv.gz',
    ]));
});

test.each([sweep, hunt, atlas])('a bad signal or listener is refused before any work (%#)', async (tool) => {
  await expect(tool({}, { signal: 'stop' } as never)).rejects.toThrow('must be an AbortSignal');
  await expect(tool({}, { onProgress: 1 } as never)).rejects.toThrow('onProgress must be a function');
});

describe('saving', () => {
  afterEach(() => vi.useRealTimers());

  test('keeps a result after which none comes for long, and the last one of work that fails', async () => {
    vi.useFakeTimers();
    const saved: number[] = [];
    let results = 0;
    const saving = whileSaving(
      () => saved.push(results),
      undefined,
      async (_signal, onChange) => {
        for (results = 1; results < 3; results++) onChange();
        await vi.advanceTimersByTimeAsync(1500);
        results++;
        onChange();
        throw new Error('lost');
      },
    );
    await expect(saving).rejects.toThrow('lost');
    expect(saved).toEqual([1, 3, 4]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('that fails stops the work, with its reason', async () => {
    const onSave = () => Promise.reject(new Error('the disk is full'));
    await expect(hunt({ size: 8 }, { onSave, workers: 0 })).rejects.toThrow('the disk is full');
  });
});

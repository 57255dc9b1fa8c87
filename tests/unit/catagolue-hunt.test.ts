import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { phasesOf } from '../../src/analysis/census/phases.ts';
import { haul, hunt, type HuntRecord } from '../../src/index.ts';
import { CATAGOLUE_COUNTS, CATAGOLUE_OBJECTS } from '../../src/lab/hunt/catagolue-counts.ts';
import { haulOf } from '../../src/lab/hunt/haul.ts';
import { measureOf, oddsOf, rarestFirst } from '../../src/lab/hunt/rarity.ts';
import { readRecord, recordOf } from '../../src/lab/hunt/record.ts';
import { huntToCsv } from '../../src/lab/hunt/reports.ts';
import { noFindings } from '../../src/lab/hunt/running-census.ts';
import { CONWAYS_LIFE } from '../../src/rules/binary/count-notation.ts';

const inThisThread = { workers: 0 };
const ON_TORI = readFileSync('tests/fixtures/storage/hunt-1.json', 'utf8');
/** The first 4 soups of `k_fixture`, in D2_+1. */
const FIXTURE = readFileSync('tests/fixtures/storage/hunt-2.json', 'utf8');
const stored = readRecord(FIXTURE, 'The fixture');
/** All but the moments of the finds, which depend on the shapes that a worker knows by then. */
const resultsOf = (record: HuntRecord) => [haulOf(record), record.longestLived, record.totals];

describe('a hunt of Catagolue’s soups', () => {
  test('that is cancelled goes on to the same census as one that never stopped', async () => {
    const options = { root: 'k_test', soups: 60 };
    const whole = await hunt(options, inThisThread);
    expect(whole).toMatchObject({ version: 2, settings: { symmetry: 'C1' }, nextSeed: 60, soups: [] });
    expect([whole.longestLived.length, whole.objects[0].laterExamples.length]).toEqual([10, 9]);
    const stop = new AbortController();
    let resume: HuntRecord | undefined;
    const onSave = (record: HuntRecord) => ((resume = record), stop.abort());
    await expect(
      hunt({ root: 'k_test' }, { ...inThisThread, signal: stop.signal, onSave }),
    ).rejects.toMatchObject({ code: 'cancelled' });
    expect(resume!.nextSeed).toBeLessThan(60);
    expect(resultsOf(await hunt({ soups: 60 }, { ...inThisThread, resume }))).toEqual(resultsOf(whole));
  });

  test('that was stored as version 2 opens whole, and goes on with its settings', async () => {
    expect(stored).toEqual(JSON.parse(FIXTURE));
    const resumed = await hunt({ soups: 12 }, { ...inThisThread, resume: FIXTURE });
    const whole = await hunt({ root: 'k_fixture', symmetry: 'd2_+1', soups: 12 }, inThisThread);
    expect(resultsOf(resumed)).toEqual(resultsOf(whole));
  });

  test('draws a root as Catagolue does', async () => {
    const { settings } = await hunt({ symmetry: 'C1', soups: 1 }, inThisThread);
    expect(settings).toHaveProperty('root', expect.stringMatching(/^k_[a-zA-Z\d]{12}$/));
  });

  test('goes past soup 2³²', async () => {
    const resume = recordOf({
      ...noFindings(stored.settings, 0),
      totals: { ...stored.totals, soups: 2 ** 32 - 1 },
      nextSeed: 2 ** 32 - 1,
    });
    const { longestLived } = await hunt({ soups: 2 ** 32 + 1 }, { ...inThisThread, resume });
    expect(longestLived.map(({ seed }) => String(seed)).sort()).toEqual([
      'k_fixture4294967295',
      'k_fixture4294967296',
    ]);
  });

  test('lists a soup that grows for ever, and leaves it out of the haul', async () => {
    const record = await hunt({ root: 'benchseed19476', soups: 10 }, inThisThread);
    expect(record.givenUp).toMatchObject([{ seed: 'benchseed194768', reason: 'growth' }]);
    expect(await haul(record)).toContain('\n@NUM_SOUPS 9\n');
  });

  test.each([
    [{ root: 'k', size: 64 }, undefined, /"root" or "size", not both/],
    [{ soups: 5, seed: 1 }, undefined, /"soups" or "seed", not both/],
    [{ root: 'k', rule: 'B3/S23:T20,20' }, undefined, /without a grid/],
    [{ root: 'k', rule: 'B2/S34H' }, undefined, /census/],
    [{ root: 'k', engine: 'webgl2' }, undefined, /auto, cpu or webgpu/],
    [{ root: 'k', engine: 'hashlife' }, undefined, /auto, cpu or webgpu/],
    [{ root: 'k', soups: 0 }, undefined, /number of soups/],
    [{ symmetry: 'C3' }, undefined, /one of C1, /],
    ...['', 'a b', 'a\n@ROOT', 'a\u001b', 'a\u202e', 'k'.repeat(65), 7].map(
      (root) => [{ root }, undefined, /The root must/] as const,
    ),
    [{ root: 'other' }, FIXTURE, /root k_fixture, not other/],
    [{ symmetry: 'C1' }, FIXTURE, /symmetry D2_\+1, not C1/],
    [{ soups: 3 }, FIXTURE, /4 soups in one census/],
    [{ size: 48 }, FIXTURE, /has Catagolue's soups, not soups of size 48x48/],
    [{ soups: 3 }, ON_TORI, /has soups of size 48x48, not Catagolue's/],
  ])('refuses %j, with the reason', async (options, resume, reason) => {
    await expect(hunt(options as never, { ...inThisThread, resume })).rejects.toThrow(reason);
  });
});

describe('a haul', () => {
  test('has Catagolue’s header, the census, and the numbers of sample soups', async () => {
    const root = '=é9';
    const record = await hunt({ root, soups: 14 }, inThisThread);
    const [header, census, samples] = (await haul(JSON.stringify(record)))
      .split('\n\n')
      .map((part) => part.trimEnd().split('\n'));
    expect(header).toEqual([
      expect.stringMatching(/^@VERSION torus-life-\d+\.\d+\.\d+$/),
      `@MD5 ${createHash('md5').update(root).digest('hex')}`,
      `@ROOT ${root}`,
      '@RULE b3s23',
      '@SYMMETRY C1',
      '@NUM_SOUPS 14',
      `@NUM_OBJECTS ${record.totals.objects}`,
    ]);
    expect(census).toEqual([
      '@CENSUS TABLE',
      ...record.objects.map(({ apgcode, count }) => `${apgcode} ${count}`),
    ]);
    expect(samples).toHaveLength(census.length);
    expect(samples.slice(0, 2)).toEqual(['@SAMPLE_SOUPIDS', expect.stringMatching(/^\w+( 1?\d){10}$/)]);
    expect(huntToCsv(record)).toContain(`,'${root}`);
  });

  test.each([
    ['LifeHistory', 'b3s23'],
    ['B2n3/S23-q', 'b2n3s23-q'],
    ['B0/S8', 'b0s8'],
    ['B2/S', 'b2s'],
    ['B4/SV', 'b4e5c6cn7c8s'],
    ['MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA', 'b3s23'],
  ])('spells %s as %s', (rule, spelt) =>
    expect(haulOf({ ...stored, settings: { ...stored.settings, rule } })).toContain(`\n@RULE ${spelt}\n`),
  );

  test('is refused for a hunt on tori', () =>
    expect(haul(ON_TORI)).rejects.toThrow("Only a hunt of Catagolue's soups"));
});

describe('rarity', () => {
  const COUNTS = { xs4_33: 50_000, xq4_6frc: 1, xp15_4r4z4r4: 6, xs16_ggm9acz1243: 2 };
  const ratedUnder = (rule: string) =>
    recordOf({
      ...stored,
      settings: { ...stored.settings, rule },
      totals: { ...stored.totals, objects: 50_009 },
      objects: Object.entries(COUNTS).map(([apgcode, count]) => ({
        ...stored.objects[0],
        apgcode,
        count,
        catagolueOneIn: undefined,
      })),
    }).objects;

  test('under Life is Catagolue’s, where a lightweight spaceship is common', () => {
    expect(
      rarestFirst(ratedUnder('LifeHistory')).map(({ catagolueOneIn, rare }) => [
        catagolueOneIn && oddsOf(catagolueOneIn),
        rare,
      ]),
    ).toEqual([
      [null, true],
      ['1 in 1.3 million', true],
      ['1 in 7,800', false],
      ['1 in 3.2', false],
    ]);
  });

  test('under another rule is the hunt’s own', () => {
    expect(ratedUnder('HighLife').map(({ catagolueOneIn, rare }) => [catagolueOneIn, rare])).toEqual(
      [false, true, false, true].map((rare) => [undefined, rare]),
    );
  });

  test('says when its figures are of other soups', () => {
    const all = [
      { ...stored.settings, symmetry: 'C1' as const },
      stored.settings,
      readRecord(ON_TORI, 'It').settings,
    ];
    expect(all.map((settings) => measureOf(settings).includes('soups differ'))).toEqual([false, true, true]);
  });

  test('is known of real objects, which make up nearly all of Catagolue’s census', () => {
    for (const apgcode of CATAGOLUE_COUNTS.keys()) {
      const [, kind, figure] = /^x(.)(\d+)_/.exec(apgcode)!;
      const { frames } = phasesOf(apgcode, CONWAYS_LIFE);
      expect(kind === 's' ? [frames.length, frames[0].length] : [1, frames.length], apgcode).toEqual([
        1,
        Number(figure),
      ]);
    }
    expect(
      [...CATAGOLUE_COUNTS.values()].reduce((sum, count) => sum + count) / CATAGOLUE_OBJECTS,
    ).toBeCloseTo(1, 3);
  });
});

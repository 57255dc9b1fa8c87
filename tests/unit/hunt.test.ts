import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLife, hunt, type HuntRecord } from '../../src/index.ts';

const SOUPS = { size: 48, seed: '1..8' };
const inThisThread = { workers: 0 };
const FIXTURE = readFileSync('tests/fixtures/storage/hunt-1.json', 'utf8');

test.each([{}, { start: 'pinwheel' }, { edges: 'open', size: 16, seed: '1..3' }] as const)(
  'a hunt with %j is the sum of its soups’ censuses, and each example is there',
  async (more) => {
    const { soups, objects, settings } = await hunt({ ...SOUPS, ...more }, inThisThread);
    const { generations: _, ...options } = settings;
    const life = await createLife({ engine: 'cpu', size: 8 });
    const visit = async ({ seed, generation }: (typeof soups)[number]) => {
      await life.reset({ ...(options as object), seed });
      await life.step(generation);
    };
    const totals: Record<string, number> = {};
    for (const soup of soups) {
      await visit(soup);
      for (const { apgcode, count } of (await life.census()).objects)
        totals[apgcode] = (totals[apgcode] ?? 0) + count;
    }
    expect(objects.length).toBeGreaterThan(1);
    expect(Object.fromEntries(objects.map(({ apgcode, count }) => [apgcode, count]))).toEqual(totals);
    for (const { example } of objects) {
      await visit(example);
      expect(await life.getCell(example.x, example.y)).toBe(1);
    }
    await life.dispose();
  },
);

test('a cancelled hunt, and one stored as version 1, go on to the same record as one that never stopped', async () => {
  const whole = await hunt(SOUPS, inThisThread);
  const stop = new AbortController();
  let saved: HuntRecord | undefined;
  const onSave = (record: HuntRecord) => ((saved = record), stop.abort());
  await expect(hunt(SOUPS, { ...inThisThread, signal: stop.signal, onSave })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(saved!.nextSeed).toBeLessThan(9);
  for (const resume of [saved, FIXTURE])
    expect(await hunt(SOUPS, { ...inThisThread, resume })).toEqual(whole);
});

test('a soup that never settles is given up, and listed', async () => {
  const { givenUp, totals } = await hunt(
    { size: 32, rule: 'B34/S34', seed: '5..6', generations: 1200 },
    inThisThread,
  );
  expect(givenUp).toEqual([5, 6].map((seed) => ({ seed, generation: 1200, reason: 'limit' })));
  expect(totals).toMatchObject({ soups: 0, givenUp: 2 });
});

test.each([
  [{ size: 64 }, FIXTURE, /size 48x48, not 64x64/],
  [{ seed: '7..9' }, FIXTURE, /go on at 4, not at 7/],
  [{}, FIXTURE.replace(/"count": ?/, '$&1'), /damaged/],
  [{}, FIXTURE.slice(0, 99), /damaged/],
  [{ rule: 'Bugs' }, undefined, /census/],
  [{ start: 'glider' }, undefined, /a soup/],
  [{ engine: 'webgpu' }, undefined, /auto or cpu/],
])('%j is refused, with the reason (%#)', async (more, resume, reason) => {
  await expect(hunt({ ...SOUPS, ...more }, { ...inThisThread, resume })).rejects.toThrow(reason);
});

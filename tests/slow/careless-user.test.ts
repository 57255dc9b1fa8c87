// Most faults lie where two features meet, so this user presses everything, in any order. `CARELESS_SEEDS=100..300`
// runs other seeds, and `CARELESS_SHOTS=FOLDER` keeps a picture of each failure. A seed fixes the choices, but not how
// far play gets between them.

import type { Page } from 'puppeteer';
import { afterAll, expect, test } from 'vitest';
import { scramble } from '../../src/base/bits.ts';
import { checkClaims, Checker, listed, type SeenWorld } from '../careless/checks.ts';
import { makeMove, type User } from '../careless/moves.ts';
import { installWitness } from '../careless/witness.ts';
import { DESKTOP, PHONE, useApp } from '../support/app.ts';

const MOVES_PER_SEED = 30;
const RELOAD_SHARE = 0.04;
const STARTS = [
  'size=48&seed=1',
  'size=40x30&start=empty&paused=1',
  'size=64&start=acorn',
  'engine=hashlife&start=gosper-gun',
  'size=32&rule=345/2/4&paused=1',
  'start=soup:D2_+1:k_example42',
];

const [first, last = first] = (process.env.CARELESS_SEEDS ?? '1..10').split('..').map(Number);
const { open, faults } = useApp();
const totals = { comparisons: 0, edits: 0 };

const isReady = (page: Page) => page.waitForFunction(() => window.life, { polling: 20 });

/** Says whether it did. A page that warns of unsaved work is not left. */
async function reloadUnlessWarned(page: Page) {
  const warned = new Promise<false>((resolve) => page.once('dialog', () => resolve(false)));
  const loaded = new Promise<true>((resolve) => page.once('load', () => resolve(true)));
  await page.evaluate(() => void setTimeout(() => location.reload()));
  return Promise.race([warned, loaded]);
}

test.each(Array.from({ length: last - first + 1 }, (_, index) => first + index))(
  'careless user %d meets no error, no untruth, no wrong cell and no lost drawing',
  async (seed) => {
    let draws = 0;
    const random = () => scramble(scramble(seed) + ++draws) / 2 ** 32;
    const page = await open(STARTS[(seed >> 1) % STARTS.length], {
      viewport: seed % 2 ? DESKTOP : { ...PHONE, deviceScaleFactor: 1 },
      prepare: (blank) => blank.evaluateOnNewDocument(installWitness),
    });
    page.on('dialog', (dialog) => void dialog.dismiss());
    const user: User = { page, random, isOffline: false, hasDeleted: false };
    const checker = new Checker();
    const story: string[] = [];

    async function check(): Promise<SeenWorld | undefined> {
      await isReady(page);
      await page.evaluate(() => witness.holdStill());
      await checkClaims(page);
      const world = await checker.checkCells(page);
      await checker.checkDrawings(page, user.hasDeleted);
      user.hasDeleted = false;
      // The browser itself reports each download that the lost network stops.
      expect(faults.splice(0).filter((fault) => !fault.includes('ERR_INTERNET_DISCONNECTED'))).toEqual([]);
      return world;
    }

    try {
      let world = await check();
      for (let move = 0; move < MOVES_PER_SEED; move++) {
        if (random() < RELOAD_SHARE && !user.isOffline) {
          story.push('reload');
          const isDrawnOn = await page.evaluate(() =>
            simulation.journal('beginning').changes.some(({ flips }) => flips),
          );
          const [before, isReloaded] = [world, await reloadUnlessWarned(page)];
          world = await check();
          if (isReloaded && isDrawnOn && before)
            expect(listed(world!.cells) === listed(before.cells), 'The drawing is back').toBe(true);
          continue;
        }
        await page.evaluate(() => witness.letGo());
        story.push(await makeMove(user));
        // A few offers load the page anew.
        world = await check().catch((error) =>
          /context|detached/i.test(error.message) ? check() : Promise.reject(error),
        );
      }
    } catch (cause) {
      if (process.env.CARELESS_SHOTS)
        await page.screenshot({ path: `${process.env.CARELESS_SHOTS}/${seed}.png` });
      throw new Error(`After: ${story.join('; ')}`, { cause });
    } finally {
      for (const name of ['comparisons', 'edits'] as const) totals[name] += checker.counts[name];
      await page.close();
      faults.length = 0;
    }
  },
);

afterAll(() => expect(totals.comparisons, 'The reference was asked').toBeGreaterThan(0));

import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AFTER_CHANGE_MS } from '../../src/storage/autosave.ts';
import {
  DESKTOP,
  eventually,
  messageMatching,
  press,
  progressBar,
  reload,
  rleOf,
  statusOf,
  useApp,
} from '../support/app.ts';
import { skipTime } from '../support/page-clock.ts';
import { violationsIn } from '../support/axe.ts';
import { readSaves, saved, type Saves, writeSaves } from '../support/saves.ts';
import { tiledSquare } from '../support/trees.ts';

// Saving depends on tabs being hidden.
const app = useApp({ needsFullBrowser: true });
// A small window is quick to draw.
const open: typeof app.open = (address, options) =>
  app.open(address, { viewport: { width: 740, height: 420 }, ...options });
const EMPTY = 'size=64&start=empty&paused=1';
const fixture = (): Saves & { rle: string } =>
  JSON.parse(readFileSync('tests/fixtures/storage/save-1.json', 'utf8'));

const [LINK] = JSON.parse(readFileSync('tests/fixtures/storage/links-1.json', 'utf8'));

const draw = (page: Page, y = 0) =>
  page.evaluate((row) => Promise.all([0, 1, 2].map((x) => life.setCell(x, row, 1))), y);

/** Does to every write what a busy browser does to some of those that a closing page begins. */
const dropTransactions = (page: Page) =>
  page.evaluate('IDBTransaction.prototype.commit = IDBTransaction.prototype.abort');

const unloadBackups = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('parting')));

/** Opens the page with no options, in a profile that holds these saves. */
async function openWith(saves: Saves, version?: number) {
  await writeSaves(await app.blankTab(), saves, version);
  return open();
}

function changeJson({ worlds: [world] }: Saves, change: (json: any) => void) {
  const json = JSON.parse(world.json);
  change(json);
  world.json = JSON.stringify(json);
}

async function expectWorking(page: Page) {
  await page.evaluate(() => life.reset({ size: 32, start: 'glider', paused: true }).then(() => life.step(4)));
  expect(await statusOf(page)).toMatchObject({ generation: 4, population: 5 });
}

async function showRecent(page: Page) {
  await page.keyboard.down('Shift');
  await page.keyboard.press('O');
  await page.keyboard.up('Shift');
  await page.waitForSelector('.recent-worlds');
  return page.$$eval('.recent-worlds strong', (titles) => titles.map((title) => title.textContent));
}

describe('coming back', () => {
  test('the world, its timeline, the settings and the camera outlive the tab', async () => {
    const first = await open('size=100x60&seed=3&rule=345/2/4&paused=1&engine=reference');
    await first.evaluate(() => life.step(5));
    await draw(first);
    const early = await rleOf(first);
    await first.evaluate(async () => {
      await life.step(300);
      simulation.setAppearance({ theme: 'ember' });
      await simulation.configure({ speed: 7, size: '120x60' });
      simulation.playback.change({ goal: { generation: 900 }, reseed: true });
    });
    const before = JSON.parse((await saved(first, ({ size }) => size === '120x60')).json).pose;
    await first.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await first.keyboard.press('ArrowLeft');
    const { json } = await saved(first, (world) => JSON.parse(world.json).pose.x !== before.x);
    const cells = await rleOf(first);
    await first.close();

    const page = await open();
    expect(await statusOf(page)).toMatchObject({ engine: 'reference', generation: 305, playing: false });
    expect(await rleOf(page)).toBe(cells);
    await page.evaluate(() => life.seek(306));
    const { settings, pose } = JSON.parse((await saved(page)).json);
    expect(settings).toMatchObject({
      speed: 7,
      goal: { generation: 900 },
      reseed: true,
      appearance: { theme: 'ember' },
    });
    expect(pose.x).toBeCloseTo(JSON.parse(json).pose.x);
    expect((await readSaves(page)).worlds).toHaveLength(1);
    await page.evaluate(() => life.seek(5));
    expect(await rleOf(page)).toBe(early);
  });

  test('a world in play is saved as it goes, and comes back paused', async () => {
    const first = await open('size=64&seed=9&speed=30');
    await eventually(async () => {
      await skipTime(first, 1000);
      return (await readSaves(first)).worlds[0]?.generation;
    }).toBeGreaterThan(0);
    await first.close();
    const page = await open();
    const [{ generation, playing }, cells] = [await statusOf(page), await rleOf(page)];
    expect([generation > 0, playing]).toEqual([true, false]);
    await page.evaluate((count) => life.reset({ seed: 9 }).then(() => life.step(count)), generation);
    expect(await rleOf(page)).toBe(cells);
  });

  test('an edit made just before a reload is kept, though no timer ever fires', async () => {
    const first = await open(EMPTY);
    await first.evaluate('window.setTimeout = () => 0');
    await draw(first);
    await reload(first);
    expect(await statusOf(first)).toMatchObject({ population: 3 });
  });

  test.each([
    ['a new world', false],
    ['a saved world', true],
  ])('the last edit to %s is kept when the browser drops the closing transaction', async (_, isSaved) => {
    const first = await open(EMPTY);
    await draw(first);
    if (isSaved) await saved(first);
    await dropTransactions(first);
    await draw(first, 5);
    await first.goto('about:blank');
    const page = await open();
    expect(await statusOf(page)).toMatchObject({ population: 6 });
    expect([(await readSaves(page)).worlds.length, await unloadBackups(page)]).toEqual([1, []]);
  });

  test('a tree and a far view are kept when the browser drops the closing transaction', async () => {
    const first = await open('start=empty&edges=open&engine=hashlife&paused=1');
    const stateOf = (page: Page) =>
      page.evaluate(async () => ({ cells: await life.export('mc'), pose: camera.pose }));
    await first.evaluate(
      (file) => life.load(file).then(() => life.step(2n ** 62n + 1n)),
      tiledSquare(50, '**$**$'),
    );
    await saved(first);
    // A save that came due now would fail, and the page would then ask before it is left.
    await first.evaluate('window.setTimeout = () => 0');
    await dropTransactions(first);
    await first.evaluate(async () => {
      await life.setCell(2, 2, 1);
      camera.moveTo({ x: 2 ** 48, y: -(2 ** 48), zoom: 96 });
      camera.panBy(-7, -11);
    });
    const before = await stateOf(first);
    await first.goto('about:blank');
    const [backup] = await (
      await app.blankTab()
    ).evaluate(() => Object.values(localStorage).filter((text) => text.includes('"json"')));
    expect(JSON.parse(JSON.parse(backup).json)).toMatchObject({ base: { tree: true }, pose: { fine: {} } });
    const page = await open();
    expect(await stateOf(page)).toEqual(before);
    expect((await statusOf(page)).exact.generation).toBe(String(2n ** 62n + 1n));
  });

  test.each<[string, (record: any) => unknown, number, number]>([
    ['of version 1 is opened', () => {}, 1, 0],
    ['that is older than the save is dropped', (record) => (record.savedAt -= 2000), 0, 0],
    ['that is damaged is dropped', (record) => (record.cells[0].pack = 'gone'), 0, 0],
    ['from a newer version is left alone', (record) => (record.version = 6), 0, 1],
  ])('an unload backup %s', async (_, spoil, generationsOn, recordsLeft) => {
    const saves = fixture();
    const { key, record } = JSON.parse(readFileSync('tests/fixtures/storage/parting-1.json', 'utf8'));
    spoil(record);
    const blank = await app.blankTab();
    await blank.evaluate((name, text) => localStorage.setItem(name, text), key, JSON.stringify(record));
    const page = await openWith(saves);
    expect((await statusOf(page)).generation).toBe(saves.worlds[0].generation + generationsOn);
    expect(await unloadBackups(page)).toHaveLength(recordsLeft);
  });

  test('a drawing that lies ahead of a rewind is kept', async () => {
    const page = await open(EMPTY);
    await page.evaluate(() => life.step(2));
    await draw(page);
    await page.evaluate(() => simulation.configure({ size: 32 }).then(() => life.step(7)));
    const cells = await rleOf(page);
    await page.evaluate(() => life.seek(1));
    await reload(page);
    expect(await statusOf(page)).toMatchObject({ generation: 1, population: 0, width: 64 });
    await page.evaluate(() => life.seek(simulation.timeline.furthest));
    expect(await rleOf(page)).toBe(cells);
  });

  test('reloading a tab opened with options keeps its own work, and offers a fresh start', async () => {
    const page = await open(EMPTY);
    await draw(page);
    await saved(page);
    const other = await open('size=32&start=glider&paused=1');
    await other.evaluate(() => life.step(1));
    await saved(other);
    await page.bringToFront();
    await reload(page);
    expect(await statusOf(page)).toMatchObject({ width: 64, population: 3 });
    await Promise.all([page.waitForNavigation(), press(page, 'Start afresh')]);
    await page.waitForFunction(() => window.life, { polling: 20 });
    expect(await statusOf(page)).toMatchObject({ width: 64, population: 0 });
    expect(await showRecent(page)).toEqual(['Glider', 'Drawing']);
  });

  test('a tab keeps a world that it only looked at, and one that it drew before going Back', async () => {
    const first = await open(EMPTY);
    await draw(first);
    await saved(first);
    await first.close();
    const page = await open();
    const other = await open('size=32&start=glider&paused=1');
    await other.evaluate(() => life.step(1));
    await saved(other);
    await page.bringToFront();
    await reload(page);
    expect(await statusOf(page)).toMatchObject({ width: 64, population: 3 });

    await page.evaluate((fragment) => void (location.hash = fragment), LINK.fragment);
    await eventually(() => rleOf(page)).toBe(LINK.rle);
    await page.evaluate(async () => life.setCell(3, 3, !(await life.getCell(3, 3))));
    const drawing = await rleOf(page);
    await saved(page);
    await page.evaluate(() => new Promise((done) => ((onpopstate = done), history.back())).then(() => true));
    await reload(page);
    expect(await rleOf(page)).toBe(drawing);
  });

  test('a long line in a giant world is kept at a sudden close, and what cannot be kept asks first', async () => {
    const first = await open('size=16384&start=empty&paused=1');
    const asksBeforeClosing = () =>
      first.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await first.evaluate('window.setTimeout = () => 0');
    await dropTransactions(first);
    await first.evaluate(async () => {
      const line = await simulation.read.region({ x: 0, y: 0, width: 1, height: 1 });
      for (let at = 0; at < 16384; at++) line.set(at, at, 1);
      const { x, y, ...size } = simulation.extent;
      await simulation.edit.apply(() => ({ stamp: [{ cells: line, size, corner: { x, y } }] }));
    });
    expect(await asksBeforeClosing()).toBe(false);
    await reload(first);
    expect(await statusOf(first)).toMatchObject({ width: 16384, population: 16384 });
    const asks = await first.evaluate(() => {
      void life.setCell(1, 2, 1);
      return !dispatchEvent(new Event('beforeunload', { cancelable: true }));
    });
    expect(asks).toBe(true);
  });

  test('a link that was only looked at is saved, and Undo after it brings back the view and colours', async () => {
    const page = await open(`${EMPTY}&theme=paper`);
    await draw(page);
    const drawing = await saved(page);
    const drop = (text: string) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.setData('text/plain', text);
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    };
    await page.evaluate(drop, `https://example.org/${LINK.fragment}`);
    await eventually(() => rleOf(page)).toBe(LINK.rle);
    expect(await saved(page, ({ id }) => id !== drawing.id)).toMatchObject({ kind: 'opened' });
    await page.locator('#messages ::-p-text(Undo)').click();
    const again = await saved(page, ({ id, savedAt }) => id === drawing.id && savedAt > drawing.savedAt);
    const [then, now] = [drawing, again].map(({ json }) => JSON.parse(json));
    expect([now.pose, now.settings]).toEqual([then.pose, then.settings]);
  });

  test('a version 1 save opens, and its large cells are not written again', async () => {
    const saves = fixture();
    const page = await openWith(saves);
    expect(await rleOf(page)).toBe(saves.rle);
    await page.evaluate(() => simulation.configure({ speed: 5 }));
    expect(saves.worlds[0].cells[0]).toHaveProperty('pack');
    const { id, cells } = await saved(page, ({ json }) => json.includes('"speed":5'));
    expect([id, cells[0]]).toEqual([saves.worlds[0].id, saves.worlds[0].cells[0]]);
  });

  test('a large tree is saved in pieces, once', async () => {
    const page = await open('size=2304&seed=1&paused=1');
    await page.evaluate(async () => life.load((await life.export('mc')).replace(/:T.*/, '')));
    const { cells } = await saved(page, ({ json }) => JSON.parse(json).base.tree);
    expect(cells).toEqual([{ pack: expect.any(String), pieces: 2 }]);
    const { population, width } = await statusOf(page);
    await reload(page);
    expect(await statusOf(page)).toMatchObject({ population, width });
    await page.evaluate(() => simulation.configure({ speed: 5 }));
    expect((await saved(page, ({ json }) => json.includes('"speed":5'))).cells).toEqual(cells);
  });

  test('a large world is saved in pieces, which go when they are no longer needed', async () => {
    const page = await open('size=3072&seed=1&paused=1');
    const runToCheckpoint = () =>
      page.evaluate(async () => {
        const { base } = simulation.journal('checkpoint');
        while (simulation.journal('checkpoint').base.generation === base.generation) await life.step(64);
        return Number(simulation.journal('checkpoint').base.generation);
      });
    const savedWith = (checkpoint: number) =>
      saved(page, ({ json }) => JSON.parse(json).shortcut?.generation === checkpoint);
    await savedWith(await runToCheckpoint());
    const { cells } = await savedWith(await runToCheckpoint());
    await eventually(async () => (await readSaves(page)).pieces.map(([key]) => key[1])).toEqual(
      Array(3).fill(cells[0].pack),
    );
    // There is no time to write this one.
    await runToCheckpoint();
    const status = await statusOf(page);
    await reload(page);
    expect(await statusOf(page)).toEqual(status);
  });

  test('a replay that is cancelled leaves its save as it was', async () => {
    const saves = fixture();
    // Under Seeds the world never goes to sleep, so the replay takes as long as it looks.
    changeJson(saves, (json) => ((json.generation = 1e12), (json.changes.at(-1).rule = 'B2/S')));
    const page = await openWith(saves);
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    await progressBar(page);
    await press(page, 'Cancel');
    // The soup may have any cell alive already, and setting one that is would be no edit.
    await page.evaluate(() => simulation.edit.toggle({ x: 9, y: 9 }));
    expect((await saved(page)).id).not.toBe(saves.worlds[0].id);
    expect((await readSaves(page, true)).worlds).toContainEqual(saves.worlds[0]);
  });
});

describe('recent worlds', () => {
  test('a drawing outlasts Randomize and a display that reseeds, and is opened from the list', async () => {
    const page = await open(EMPTY);
    await page.evaluate(async () => {
      await life.setCell(1, 2, 1);
      for (let soup = 0; soup < 9; soup++) {
        await simulation.start.randomize();
        dispatchEvent(new Event('pagehide'));
      }
      simulation.playback.change({ goal: { generation: 2 }, reseed: true, speed: 'max' });
      life.play();
      let soups = 0;
      await new Promise((resolve) => simulation.on('stop', () => ++soups === 40 && resolve(life.pause())));
    });
    await eventually(async () => (await readSaves(page)).worlds.at(-1)?.title).toBe('Drawing');
    await saved(page);
    await eventually(async () => (await readSaves(page)).worlds.length).toBe(6);
    await showRecent(page);
    expect(await page.$$('.recent-worlds img')).toHaveLength(6);
    expect(await violationsIn(page, 'dialog')).toEqual([]);

    await page.click('.recent-worlds li:nth-child(2) .icon-button');
    await press(page, 'Delete');
    await eventually(async () => (await readSaves(page)).worlds.length).toBe(5);
    await page.locator('.recent-worlds ::-p-text(Drawing)').click();
    await eventually(() => statusOf(page)).toMatchObject({ generation: 0, population: 1 });
    expect(await page.evaluate(() => life.getCell(1, 2))).toBe(1);
  });

  test('a reload just after a world is opened from the list brings that world back', async () => {
    const page = await open(EMPTY);
    await draw(page);
    await saved(page);
    await page.evaluate(() => life.reset({ start: 'glider' }));
    await showRecent(page);
    const drawing = (await page.waitForSelector('.recent-worlds strong::-p-text(Drawing)'))!;
    await page.evaluate('window.setTimeout = () => 0');
    // The page may still be claiming the save, and then asks before it is left.
    page.on('dialog', (dialog) => void dialog.accept());
    await drawing.click();
    await eventually(() => statusOf(page)).toMatchObject({ population: 3 });
    await reload(page);
    expect(await statusOf(page)).toMatchObject({ population: 3 });
  });

  test('no number of drawings pushes one out, and nor does drawing over its rewound timeline', async () => {
    const page = await open(EMPTY, { viewport: DESKTOP });
    await page.evaluate(`navigator.storage.persist = async () => (window.isAskedToPersist = true)`);
    await page.evaluate(async () => {
      for (let size = 10; size < 35; size++) {
        await life.reset({ size });
        await life.setCell(0, 0, 1);
      }
      await life.reset({ size: 50 });
      await life.step(5);
    });
    await draw(page);
    const drawing = await rleOf(page);
    await page.evaluate(() => life.seek(2));
    await saved(page);
    await eventually(() => page.evaluate('window.isAskedToPersist')).toBe(true);
    await reload(page);
    await messageMatching(page, /left rewound.*generation 5/);
    await dropTransactions(page);
    await draw(page, 7);
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    await page.close();

    const later = await open(EMPTY, { viewport: DESKTOP });
    expect(await showRecent(later)).toEqual(Array(27).fill('Drawing'));
    await later.keyboard.type('generation 5 50x50');
    await later.locator('.recent-worlds li:not([hidden]) ::-p-text(Generation 5)').click();
    await messageMatching(later, /A drawing has replaced/);
    expect(await rleOf(later)).toBe(drawing);
  });

  test('a drawing that could not be saved is tried again after it is replaced', async () => {
    const page = await open(EMPTY);
    await page.evaluate('window.commit = IDBTransaction.prototype.commit');
    await dropTransactions(page);
    await draw(page);
    await page.evaluate(() => life.reset({ start: 'glider' }));
    await messageMatching(page, /could not be saved/);
    expect(await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))).toBe(
      false,
    );
    await page.evaluate('IDBTransaction.prototype.commit = commit');
    expect((await showRecent(page)).sort()).toEqual(['Drawing', 'Glider']);
  });

  test('without Web Locks, the last edit before a sudden close is kept in a copy', async () => {
    const page = await open(EMPTY, {
      prepare: (tab) => tab.evaluateOnNewDocument('delete Navigator.prototype.locks'),
    });
    await draw(page);
    await saved(page);
    await dropTransactions(page);
    await draw(page, 5);
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    await page.close();
    expect(await statusOf(await open())).toMatchObject({ population: 6 });
  });

  test('a world that another tab has opened since the list was made is not deleted', async () => {
    const page = await open(EMPTY);
    await draw(page);
    const { id } = await saved(page);
    await page.evaluate(() => life.reset({ start: 'glider' }));
    await saved(page);
    await showRecent(page);
    const other = await open(EMPTY);
    await showRecent(other);
    await other.locator('.recent-worlds ::-p-text(Drawing)').click();
    await saved(other, (world) => world.id === id);
    await page.bringToFront();
    await page.click('.recent-worlds li:nth-child(2) .icon-button');
    await press(page, 'Delete');
    await messageMatching(page, /open in another tab/);
    expect((await readSaves(page)).worlds.map((world) => world.id)).toContain(id);
  });

  test.each([
    ['with', ''],
    ['without', 'delete Navigator.prototype.locks'],
  ])('two tabs on one world both keep their work, %s Web Locks', async (_, script) => {
    const prepare = (page: Page) => page.evaluateOnNewDocument(script);
    const first = await open(EMPTY, { prepare });
    await draw(first);
    await saved(first);
    const second = await open('', { prepare });
    // Its patience ends as soon as it has had to queue for a lock.
    await second.evaluate(() => {
      const patience = new AbortController();
      AbortSignal.timeout = () => patience.signal;
      setInterval(async () => (await navigator.locks?.query())?.pending!.length && patience.abort(), 20);
    });
    await draw(second, 5);
    await saved(second);
    await first.bringToFront();
    await first.evaluate(() => life.setCell(9, 9, 1));
    await saved(first);
    for (const [page, population] of [
      [first, 4],
      [second, 6],
    ] as const) {
      await page.bringToFront();
      await reload(page);
      expect(await statusOf(page)).toMatchObject({ population });
    }
  });
});

describe('trouble', () => {
  test('a full quota is reported, the save before is kept, and saving resumes', async () => {
    const blank = await app.blankTab();
    const session = await blank.createCDPSession();
    const origin = new URL(blank.url()).origin;
    // Databases that earlier tests deleted would still count towards the quota.
    await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
    onTestFinished(() => session.detach());
    const page = await open(EMPTY);
    await draw(page);
    const drawing = await saved(page);
    await page.evaluate(async () => {
      await life.reset({ size: 2048, start: 'random' });
      await life.load(await life.export('rle'));
    });
    await skipTime(page, AFTER_CHANGE_MS);
    await messageMatching(page, /storage is full/);
    expect((await readSaves(page)).worlds).toContainEqual(drawing);
    await session.send('Storage.overrideQuotaForOrigin', { origin });
    await expectWorking(page);
    await skipTime(page, AFTER_CHANGE_MS);
    await messageMatching(page, /being saved again/);
    expect(await page.$('#messages ::-p-text(storage is full)')).toBeNull();
  });

  test('storage that is turned off is reported', async () => {
    const refuse = () =>
      Object.defineProperty(window, 'indexedDB', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    const page = await open('', { prepare: (tab) => tab.evaluateOnNewDocument(refuse) });
    await skipTime(page, AFTER_CHANGE_MS);
    await messageMatching(page, /storage is turned off/);
    await expectWorking(page);
  });

  test.each<[string, (saves: Saves) => unknown, RegExp]>([
    ['with a flipped bit', ({ pieces }) => (pieces[0][1].words[2] ^= 4), /damaged.*checksum/],
    ['from a newer version', ({ worlds }) => (worlds[0].version = 6), /newer version/],
    [
      'too large for the device',
      (saves) =>
        changeJson(saves, (json) => {
          json.base.size = '65536x65536';
          json.settings.engine = 'reference';
        }),
      /too large for this device/,
    ],
  ])('a save %s is reported and left alone', async (_, spoil, message) => {
    const saves = fixture();
    spoil(saves);
    const page = await openWith(saves);
    await messageMatching(page, message);
    await expectWorking(page);
    await saved(page);
    const after = await readSaves(page, true);
    expect(after.worlds).toContainEqual(saves.worlds[0]);
    expect(after.pieces).toEqual(saves.pieces);
  });

  test('a newer database is reported and left alone', async () => {
    const saves = fixture();
    const page = await openWith(saves, 2);
    await messageMatching(page, /newer version/);
    await expectWorking(page);
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    expect((await readSaves(page, true)).worlds).toEqual(saves.worlds);
  });

  test('a saved engine that has gone gives way to another, with a message', async () => {
    const saves = fixture();
    changeJson(saves, (json) => (json.settings.engine = 'webgpu'));
    const page = await openWith(saves);
    await messageMatching(page, /WebGPU.*cpu engine instead/);
    expect(await rleOf(page)).toBe(saves.rle);
  });
});

test('a timeline of over 32 MiB rewinds to its beginning after a reload', async () => {
  // A blinker in each of 65×65 tiles, which take 8 KiB each.
  const blinkers = `x = 0, y = 0\n${`${'3o253b'.repeat(65)}256$`.repeat(65)}!`;
  const page = await open(`${EMPTY}&engine=cpu`);
  await page.evaluate(async (text) => {
    await life.load(text);
    while (simulation.journal('checkpoint').base.generation === 0n) await life.step(100);
  }, blinkers);
  const { generation } = await statusOf(page);
  await saved(page);
  await reload(page);
  expect((await statusOf(page)).generation).toBe(generation);
  await page.evaluate(() => life.seek(0));
  expect(await statusOf(page)).toMatchObject({ generation: 0, population: 3 * 65 * 65 });
});

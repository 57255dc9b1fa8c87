import { gzipSync } from 'node:zlib';
import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { Simulation } from '../../src/simulation/simulation.ts';
import { snapshotToFragment } from '../../src/storage/link.ts';
import { snapshotOf } from '../../src/storage/snapshot.ts';
import {
  choose,
  enter,
  eventually,
  messageMatching,
  PHONE,
  press,
  rleOf,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { boxOfInk, coloursAt, isBright } from '../support/pixels.ts';

const { open, faults } = useApp();
const MIDDLE = { x: 550, y: 350 };
const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n';
const readout = (page: Page) => page.$eval('#readout dl', (list) => list.innerText.replace(/\s+/g, ' '));

function deliver(page: Page, type: 'drop' | 'paste', text: string) {
  return page.evaluate(
    (kind, content) => {
      const data = new DataTransfer();
      if (kind === 'drop') data.items.add(new File([content], 'pattern.txt'));
      else data.setData('text/plain', content);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(
        kind === 'drop' ? new DragEvent(kind, options) : new ClipboardEvent(kind, options),
      );
    },
    type,
    text,
  );
}

/** A lone block with no ornaments, so that the only ink on the canvas is the block. */
async function openBlock(options: string, viewport?: typeof PHONE) {
  const page = await open(`start=block&theme=chalk&paused=1&${options}`, { viewport });
  await page.evaluate(() => simulation.setAppearance({ grid: false, glow: false, seam: false }));
  await eventually(async () => (await boxOfInk(page)).width).toBeCloseTo(24, -0.5);
  return page;
}

describe.each(['webgpu', 'webgl2', 'cpu', 'reference'])('on %s', (engine) => {
  test('cells are drawn where they are, and Step moves them', async () => {
    const page = await open(`engine=${engine}&size=200&start=glider&paused=1`);
    // A pattern is first shown centred, at 12 pixels a cell.
    const points = Array.from(
      { length: 16 },
      (_, at) => [MIDDLE.x + 12 * ((at % 4) - 1), MIDDLE.y + 12 * ((at >> 2) - 1)] as const,
    );
    const picture = async () =>
      (await coloursAt(page, points)).map((colour) => (isBright(colour) ? 'o' : '.')).join('');
    await eventually(picture).toBe('.o..' + '..o.' + 'ooo.' + '....');
    await page.evaluate(() => simulation.setAppearance({ trails: false }));
    await press(page, 'Step');
    await eventually(picture).toBe('....' + 'o.o.' + '.oo.' + '.o..');
    await eventually(() => readout(page)).toMatch(
      new RegExp(`Generation 1 Population 5 .* Engine ${engine}`, 'i'),
    );
  });
});

describe('playing', () => {
  test('a million cells play at once, on the CPU where the GPU is only emulated, from under 150 kB of script', async () => {
    const scripts: string[] = [];
    const page = await open('', {
      graphics: 'webgpu',
      prepare: async (tab) => tab.on('request', (request) => void scripts.push(request.url())),
    });
    await eventually(async () => (await statusOf(page)).generation).toBeGreaterThan(5);
    expect(await statusOf(page)).toMatchObject({ engine: 'cpu', width: 1024, height: 1024, playing: true });
    await press(page, 'Pause');
    const bodies = await Promise.all(
      [...new Set(scripts)]
        .filter((url) => url.endsWith('.js'))
        .map(async (url) => (await fetch(url)).arrayBuffer()),
    );
    expect(bodies.reduce((bytes, body) => bytes + gzipSync(body).length, 0)).toBeLessThan(150_000);
  });

  test('fast play leaves no ghosts behind when it stops', async () => {
    const page = await open('size=64&start=diehard&theme=chalk&speed=max&paused=1');
    await page.evaluate(() =>
      simulation.setAppearance({ grid: false, glow: false, seam: false, trails: true }),
    );
    await eventually(async () => (await boxOfInk(page)).width).toBeGreaterThan(0);
    expect(await page.evaluate(() => life.runUntil({ generation: 200 }))).toMatchObject({ population: 0 });
    await eventually(async () => (await boxOfInk(page)).width).toBe(0);
  });

  test('buttons and keys play, pause, step, rewind, randomize, clear and undo', async () => {
    const page = await open('size=64&seed=1&paused=1');
    const start = await rleOf(page);
    await press(page, 'Play');
    await eventually(async () => (await statusOf(page)).generation).toBeGreaterThan(2);
    await page.keyboard.press('Space');
    const { generation, playing } = await statusOf(page);
    expect(playing).toBe(false);
    await page.keyboard.type('..,');
    expect((await statusOf(page)).generation).toBe(generation + 1);
    await page.keyboard.press('Home');
    expect(await rleOf(page)).toBe(start);
    await press(page, 'Randomize');
    expect(await rleOf(page)).not.toBe(start);
    await page.keyboard.press('c');
    expect((await statusOf(page)).population).toBe(0);
    await press(page, 'Undo');
    await press(page, 'Undo');
    expect(await rleOf(page)).toBe(start);
  });

  test('the timeline scrubs, and a long jump can be cancelled', async () => {
    const page = await open('size=256&seed=1&paused=1');
    await page.evaluate(() => life.step(1000));
    await page.waitForSelector('.timeline input[max="1000"]');
    await page.click('.timeline input');
    await eventually(async () => (await statusOf(page)).generation).toBeCloseTo(500, -1.5);
    await unfold(page, 'Time');
    await enter(page, 'Go to', '1,000,000,000');
    await press(page, 'Cancel');
    expect((await statusOf(page)).generation).toBeGreaterThan(1000);
  });

  test('a stop condition stops at the exact generation at max, and says why', async () => {
    const page = await open('size=8&start=glider&speed=max&paused=1');
    await unfold(page, 'Time');
    await choose(page, 'Stop', 'At a repeat');
    await press(page, 'Play');
    expect(await messageMatching(page, /stopped/)).toContain(
      'generation 32, because it repeats generation 0: the period is 32',
    );
    expect(await statusOf(page)).toMatchObject({ generation: 32, playing: false });
  });

  test('a paused page asks for no frames, and draws none', async () => {
    const noteDrawing = () => {
      const watched = [
        [window, 'requestAnimationFrame'],
        [CanvasRenderingContext2D.prototype, 'drawImage'],
      ] as const;
      for (const [owner, name] of watched) {
        const original = Reflect.get(owner, name);
        Reflect.set(owner, name, function (this: unknown, ...parameters: unknown[]) {
          performance.mark('drawing');
          return Reflect.apply(original, this, parameters);
        });
      }
    };
    const page = await open('size=64&paused=1', { prepare: (tab) => tab.evaluateOnNewDocument(noteDrawing) });
    const restSoFar = () => performance.now() - performance.getEntriesByName('drawing').at(-1)!.startTime;
    await eventually(() => page.evaluate(restSoFar)).toBeGreaterThan(3000);
  });

  test('reduced motion starts it paused', async () => {
    const prepare = (tab: Page) =>
      tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    expect(await statusOf(await open('size=64', { prepare }))).toMatchObject({
      playing: false,
      generation: 0,
    });
  });
});

describe('the panel', () => {
  test('changes engine, size, edges and rule in mid-game, keeping the world', async () => {
    const page = await open('size=100&start=acorn&paused=1', { graphics: 'webgpu' });
    await page.evaluate(() => life.step(30));
    const before = await rleOf(page);
    await unfold(page, 'Engine');
    for (const name of ['WebGPU', 'WebGL2', 'Reference', 'CPU']) {
      await choose(page, 'Engine', name);
      expect([(await statusOf(page)).engine, await rleOf(page)]).toEqual([name.toLowerCase(), before]);
    }
    await unfold(page, 'World');
    await enter(page, 'Width × height', '301x77');
    await choose(page, 'Edges', 'Dead');
    await unfold(page, 'Rule');
    await press(page, 'Birth with 6 neighbours');
    expect(await rleOf(page)).toBe(before.replace('B3/S23:T100,100', 'B36/S23:P301,77'));
    await eventually(() =>
      page.$eval('select[aria-label=Rule]', (list) => list.selectedOptions[0].text),
    ).toBe('HighLife');
  });

  test('bad input is explained, the world stays, and the field goes back', async () => {
    const page = await open('size=64&paused=1&engine=reference');
    const before = await rleOf(page);
    await choose(page, 'Size', '65536 × 65536');
    await messageMatching(page, /It can hold 8192x8192/);
    await unfold(page, 'Rule');
    await enter(page, 'Rule string', '<b>B9</b>');
    await messageMatching(page, /<b>B9<\/b>/);
    await eventually(() => page.$eval('input[aria-label="Rule string"]', (input) => input.value)).toBe(
      'B3/S23',
    );
    expect(await rleOf(page)).toBe(before);
  });

  test('Enter keeps what was typed and Escape does not, and both hand the keys back', async () => {
    const page = await open('size=64&seed=1&paused=1');
    await unfold(page, 'World');
    for (const [text, key, generation] of [
      ['0.0375', 'Enter', 1],
      ['0.9', 'Escape', 2],
    ] as const) {
      await page.click('input[aria-label="Soup density"]', { count: 3 });
      await page.keyboard.type(text);
      await page.keyboard.press(key);
      await page.keyboard.press('.');
      expect(await statusOf(page)).toMatchObject({ generation });
      expect(await page.evaluate(() => simulation.origin.density)).toBeCloseTo(0.0375, 9);
    }
  });

  test('starts, speeds and colours', async () => {
    const page = await open('size=100&paused=1');
    await choose(page, 'Start', 'Diehard');
    expect((await statusOf(page)).population).toBe(7);
    await page.focus('[role=slider][aria-label=Speed]');
    await page.keyboard.press('ArrowRight');
    await eventually(() => page.evaluate(() => simulation.playback.settings.speed)).toBe(120);
    await choose(page, 'Colours', 'Paper (light)');
    await eventually(() => coloursAt(page, [[MIDDLE.x + 6, MIDDLE.y - 96]])).toEqual([[0xf7, 0xf4, 0xec]]);
    await unfold(page, 'Look');
    await enter(page, 'Background', '#ffeedd');
    await eventually(() => coloursAt(page, [[MIDDLE.x + 6, MIDDLE.y - 96]])).toEqual([[0xff, 0xee, 0xdd]]);
  });
});

describe('the view', () => {
  test('the wheel zooms about the pointer', async () => {
    const page = await openBlock('size=200');
    await page.mouse.move(MIDDLE.x - 100, MIDDLE.y);
    await page.mouse.wheel({ deltaY: -Math.log(2) / 0.002 });
    await eventually(() => boxOfInk(page)).toEqual({
      x: expect.closeTo(MIDDLE.x + 100, -0.7),
      y: expect.closeTo(MIDDLE.y, -0.5),
      width: expect.closeTo(48, -0.7),
    });
  });

  test('dragging right round the torus comes back to the same place', async () => {
    const page = await openBlock('size=200');
    // Four drags of 600 pixels are one lap of 200 cells; the last goes 30 further.
    for (const distance of [600, 600, 600, 630]) {
      await page.mouse.move(100, 450);
      await page.mouse.down();
      await page.mouse.move(100 + distance, 450, { steps: 2 });
      await page.mouse.up();
    }
    await eventually(async () => (await boxOfInk(page)).x).toBeCloseTo(MIDDLE.x + 30, -0.5);
  });

  test('a lone block still shows when the whole of the largest world is in view', async () => {
    const page = await openBlock('size=65536');
    await page.evaluate(() => simulation.configure({ theme: 'aurora' }));
    await page.keyboard.press('f');
    // Two copies of the world are in view side by side, or one; either way the ink is centred.
    await eventually(async () => (await boxOfInk(page)).width).not.toBeCloseTo(24, -1);
    await eventually(() => boxOfInk(page)).toMatchObject({
      x: expect.closeTo(MIDDLE.x, -1),
      y: expect.closeTo(MIDDLE.y, -1),
    });
  });

  test('frames in the middle of a task that resizes the world do no harm', async () => {
    const page = await open('size=64&start=block&paused=1', { viewport: { width: 740, height: 420 } });
    const toldEarly = await page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      let announcements = 0;
      for (const size of [200, 32, 9]) {
        const { generation } = simulation;
        await life.step(4);
        await simulation.configure({ size });
        await life.step(4);
        await life.seek(generation);
        // This jump passes the change of size at once, and the view hears of it only when the jump ends.
        const stop = new AbortController();
        const jump = life.seek(2 ** 50, { signal: stop.signal }).catch(() => undefined);
        const stopListening = simulation.on('cells', () => announcements++);
        while (simulation.setup.size.width !== size) await frame();
        document.querySelector('#world')!.dispatchEvent(new WheelEvent('wheel', { deltaY: 20 }));
        for (let count = 0; count < 12; count++) await frame();
        stopListening();
        stop.abort();
        await jump;
      }
      return announcements;
    });
    expect([toldEarly, faults]).toEqual([0, []]);
    expect(await statusOf(page)).toMatchObject({ width: 9, population: 4 });
    await eventually(async () => (await boxOfInk(page)).width).toBeGreaterThan(0);
  });

  test('on a phone the canvas is sharp, nothing overflows, and two fingers pinch', async () => {
    const page = await openBlock('size=400', PHONE);
    expect(
      await page.$eval('canvas#world', (canvas) => [canvas.width, document.documentElement.scrollWidth]),
    ).toEqual([780, 390]);
    const fingers = [
      await page.touchscreen.touchStart(155, 380),
      await page.touchscreen.touchStart(235, 380),
    ];
    await fingers[0].move(115, 380);
    await fingers[1].move(275, 380);
    await eventually(async () => (await boxOfInk(page)).width).toBeCloseTo(48, -0.7);
  });
});

describe('files', () => {
  test.each(['drop', 'paste'] as const)('a pattern arrives by %s, and its words stay text', async (way) => {
    const page = await open('size=64&paused=1');
    await deliver(page, way, `#N <img src=x>\n#C <script>oops()</script>\n${GLIDER}`);
    await eventually(async () => (await statusOf(page)).population).toBe(5);
    expect(await page.$eval('.pattern-info', (card) => card.textContent)).toBe(
      '<img src=x><script>oops()</script>',
    );
  });

  test('a file is opened through the chooser, and saved in the chosen format', async () => {
    const page = await open('size=8&paused=1');
    const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, 'Open a pattern')]);
    await chooser.accept(['tests/fixtures/glider.cells']);
    await eventually(async () => (await statusOf(page)).population).toBe(5);
    await unfold(page, 'Files and sharing');
    await choose(page, 'Format', 'Life 1.06');
    const saved = page.evaluate(
      () =>
        new Promise((resolve) => {
          HTMLAnchorElement.prototype.click = async function (this: HTMLAnchorElement) {
            resolve([this.download, await (await fetch(this.href)).text()]);
          };
        }),
    );
    await press(page, 'Save');
    expect(await saved).toEqual([
      'Glider-0.lif',
      expect.stringMatching(/^#Life 1.06\n[^]*0 -1\n1 0\n-1 1\n0 1\n1 1\n$/),
    ]);
  });

  test('a matrix can be made the whole world, and putting a mistake right clears its error', async () => {
    const page = await open('size=64&rule=HighLife&paused=1');
    await deliver(page, 'paste', 'hello');
    await messageMatching(page, /No pattern/);
    await deliver(page, 'paste', '0,1,0,0\n0,0,1,0\n1,1,1,0\n');
    await messageMatching(page, /now has the rule B3\/S23/);
    expect(await page.$('.toast[role=alert]')).toBeNull();
    await press(page, 'Make the world 4x3');
    await eventually(() => page.evaluate(() => life.export('csv'))).toBe('0,1,0,0\n0,0,1,0\n1,1,1,0\n');
  });

  test('a pasted link opens its world', async () => {
    const page = await open('size=64&paused=1');
    const fragment = await snapshotToFragment(
      snapshotOf(await Simulation.create({ size: 20, start: 'glider' }), { x: 10, y: 10, zoom: 9 }),
    );
    await deliver(page, 'paste', `https://example.com/life/${fragment}\n`);
    await eventually(() => statusOf(page)).toMatchObject({ width: 20, population: 5 });
  });

  test('a rule that cannot be run is refused by name, with an offer of the cells alone', async () => {
    const page = await open('size=64&start=empty&paused=1');
    await deliver(page, 'drop', 'x = 3, y = 1, rule = B3/S23:K30*,20\n3o!');
    await messageMatching(page, /Klein bottle/);
    await press(page, 'Load the cells alone');
    await eventually(async () => (await statusOf(page)).population).toBe(3);
  });

  test('a bad option in the address is named, with a way out', async () => {
    const page = await open('size=huge', { wait: false });
    expect(
      await page
        .locator('.fatal')
        .map((card) => card.textContent)
        .wait(),
    ).toMatch(/size must be .* not "huge".*Open without options/);
  });
});

test.each(['aurora', 'paper'])(
  'axe finds nothing wrong in the %s theme, with every folder and the help sheet open',
  async (theme) => {
    const page = await open(`size=64&paused=1&theme=${theme}`, { viewport: { width: 1100, height: 2400 } });
    await page.$$eval('.tp-fldv_b', (folders) =>
      folders.forEach((folder) => (folder as HTMLElement).click()),
    );
    await page.waitForNetworkIdle({ idleTime: 400 });
    expect(await violationsIn(page, 'html')).toEqual([]);
    await page.keyboard.press('?');
    expect(await page.$eval('dialog', (sheet) => sheet.innerText)).toMatch(/Play or pause\s+Space/);
    expect(await violationsIn(page, 'html')).toEqual([]);
  },
);

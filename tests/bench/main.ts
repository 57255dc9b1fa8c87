// `npm run bench [SECTION…] [--hardware]`. It prints Markdown, for docs/performance.md.

import { cpus } from 'node:os';
import type { Browser, JSHandle } from 'puppeteer';
import { RESTLESS_RULE, timePictures } from '../../src/benchmark/pictures.ts';
import { reportOf, tableText, threeDigits } from '../../src/benchmark/report.ts';
import type * as Library from '../../src/index.ts';
import type { CanvasView } from '../../src/render/canvas-view.ts';
import { launchBrowser } from '../support/browser.ts';
import { serveByCommand } from '../support/serve-command.ts';
import { openSourcePage, type SourcePage } from '../support/source-page.ts';
import { featuresTable } from './features.ts';
import { gollyMilliseconds, millisecondsOf } from './golly.ts';
import type * as Harness from './harness.ts';
import { hashLifeTables } from './hashlife.ts';
import { labTable } from './lab.ts';

const ENGINES = ['webgpu', 'webgl2', 'cpu'] as const;
type Engine = (typeof ENGINES)[number];

const RULES = {
  Life: 'B3/S23',
  HighLife: 'B36/S23',
  'B0, two phases': 'B017/S01',
  hexagonal: 'B2/S34H',
  'von Neumann': 'B13/S012V',
  'Hensel (tlife)': 'B3/S2-i34q',
  'MAP, random': `MAP${Buffer.from(Array.from({ length: 64 }, (_, index) => (index * index * 167 + index * 59 + 21) & 255)).toString('base64')}`,
  'Generations, 4 states': '345/2/4',
  'Generations, 256 states': '345/2/256',
  'History (tree)': 'B3/S23History',
  'WireWorld (tree)': 'WireWorld',
  'Bugs (range 5)': 'R5,C0,M1,S34..58,B34..45,NM',
};

/** Every cell survives, so that the soup is as full at any range, and no kernel finds anything to skip. */
function frozenRule(range: number, shape: keyof typeof CELLS_IN) {
  return `R${range},C0,M1,S1..${CELLS_IN[shape](range)},B1..1,N${shape}`;
}

const CELLS_IN = {
  M: (range: number) => (2 * range + 1) ** 2,
  N: (range: number) => 2 * range * (range + 1) + 1,
};

export async function main(words: string[], { createLife }: typeof Library) {
  let browser: Browser;
  let source: SourcePage<typeof Harness>;
  const ratio = (value: number) => `${threeDigits(value)}×`;

  async function byEngine<Row>(
    title: string,
    rows: Record<string, Row>,
    cell: (engine: Engine, row: Row) => Promise<string>,
  ) {
    const table = [[title, ...ENGINES]];
    for (const [label, row] of Object.entries(rows)) {
      table.push([label]);
      for (const engine of ENGINES) table.at(-1)!.push(await cell(engine, row));
    }
    return tableText(table);
  }

  /** Rates as ratios to the engine's own for Life on a square of that side. */
  function relativeTo(side: number) {
    const own: Partial<Record<Engine, number>> = {};
    return async (engine: Engine, rate: number) =>
      ratio(rate / (own[engine] ??= await source.call('soupRate', engine, side, side, 'B3/S23')));
  }

  async function soupOf(size: number) {
    const life = await createLife({ engine: 'cpu', size, density: 0.5, seed: 1 });
    return { life, rle: await life.export('rle') };
  }

  const sections: Record<string, () => Promise<string>> = {
    async engines() {
      const comparison = await source.call('compare');
      const rate = (4096 ** 2 * 100 * 1000) / (await gollyMilliseconds((await soupOf(4096)).rle, 100));
      const golly = { label: 'bgolly', rate, side: 4096, kernel: 'QuickLife, on a torus' };
      return reportOf({ ...comparison, results: [...comparison.results, golly] });
    },

    async golly() {
      const { life, rle } = await soupOf(2048);
      const ours = [];
      for (let round = 0; round < 5; round++) {
        await life.load(rle);
        ours.push(await millisecondsOf(() => life.step(1000)));
      }
      const median = ours.sort((a, b) => a - b)[2];
      const torus = await gollyMilliseconds(rle, 1000);
      const plane = await gollyMilliseconds(rle.replace(/:T\d+,\d+/, ''), 1000);
      const whole = [];
      for (let round = 0; round < 3; round++) {
        await life.load(rle);
        const ourTime = await millisecondsOf(() => life.step(30_000));
        whole.push((await gollyMilliseconds(rle.replace(/:T\d+,\d+/, ''), 30_000)) / ourTime);
      }
      return [
        `1000 generations of a 2048² soup: the CPU engine, in Node, is ${ratio(torus / median)} QuickLife on a torus, and ${ratio(plane / median)} on the open plane.`,
        `30,000 generations: ${ratio(whole.sort((a, b) => a - b)[1])} on the open plane.`,
      ].join('\n');
    },

    async sleep() {
      const rows = [['a 2048² soup, against itself awake', 'to generation 30,000', 'the next 8192']];
      for (const engine of ENGINES)
        rows.push([engine, ...(await source.call('gainsOfSleep', engine, 30_000)).map(ratio)]);
      return tableText(rows);
    },

    sizes() {
      const relative = relativeTo(4096);
      const sizes = {
        '256²': [256, 256],
        '1024²': [1024, 1024],
        '4099×4001': [4099, 4001],
        '16384²': [16384, 16384],
      };
      return byEngine('cells/s, against 4096²', sizes, async (engine, [width, height]) =>
        relative(engine, await source.call('soupRate', engine, width, height, 'B3/S23')),
      );
    },

    async rules() {
      const relative = relativeTo(2048);
      const { Life: _, ...others } = RULES;
      const families = await byEngine('cells/s on 2048², against Life', others, async (engine, rule) =>
        relative(engine, await source.call('soupRate', engine, 2048, 2048, rule)),
      );
      const ranges = {
        'square, range 50': frozenRule(50, 'M'),
        'square, range 500': frozenRule(500, 'M'),
        'diamond, range 5': frozenRule(5, 'N'),
        'diamond, range 50': frozenRule(50, 'N'),
      };
      const rateOf = (engine: Engine, rule: string) => source.call('soupRate', engine, 2048, 2048, rule);
      const atFive: Partial<Record<Engine, number>> = {};
      const costs = await byEngine(
        'time on 2048², against a square of range 5',
        ranges,
        async (engine, rule) =>
          ratio((atFive[engine] ??= await rateOf(engine, frozenRule(5, 'M'))) / (await rateOf(engine, rule))),
      );
      return `${families}\n\n${costs}`;
    },

    sparse() {
      const relative = relativeTo(4096);
      const rows = {
        'an acorn in 16384², against a soup': async (engine: Engine) =>
          relative(engine, await source.call('acornRate', engine, 16384)),
        'looking every 1024 generations costs a soup': async (engine: Engine) =>
          `${threeDigits(((await source.call('costOfLooking', engine)) / 1024) * 100)}%`,
      };
      return byEngine('skipping empty tiles', rows, (engine, measure) => measure(engine));
    },

    async frames() {
      const server = await serveByCommand();
      const table = await byEngine(
        'at max: pictures/s, generations/s',
        { '1024²': 1024, '16384²': 16384 },
        async (engine, side) => {
          const page = await browser.newPage();
          await page.setViewport({ width: 1280, height: 720 });
          await page.evaluateOnNewDocument('onTorusLifeApp = (app) => (window.worldView = app.view)');
          await page.goto(
            `${server.url}?engine=${engine}&size=${side}&rule=${RESTLESS_RULE}&start=random&seed=1&speed=max`,
          );
          await page.waitForFunction(
            async () => window.life && (await window.life.status()).generation > 40,
            {
              timeout: 120_000,
              polling: 200,
            },
          );
          const view = (await page.evaluateHandle('worldView')) as JSHandle<CanvasView>;
          const { pictures, generations } = await view.evaluate(timePictures, 4000);
          await page.close();
          return `${threeDigits(pictures)}, ${threeDigits(generations)}`;
        },
      );
      server.close();
      return table;
    },

    async files() {
      const server = await serveByCommand();
      const page = await browser.newPage();
      await page.goto(`${server.url}?engine=cpu&size=11520&density=0.5&seed=1&paused=1`);
      await page.waitForFunction(() => window.life);
      const rows = await page.evaluate(async () => {
        async function row(label: string, work: () => Promise<unknown>) {
          const start = performance.now();
          let [lastTick, longest] = [start, 0];
          const timer = setInterval(() => {
            longest = Math.max(longest, performance.now() - lastTick);
            lastTick = performance.now();
          });
          await work();
          clearInterval(timer);
          return [label, ((performance.now() - start) / 1000).toFixed(1), longest.toFixed(0)];
        }
        let text = '';
        const written = await row('export', async () => (text = await window.life.export('rle')));
        const file = new Blob([text]);
        const heading = [`a ${Math.round(file.size / 1e6)} MB RLE`, 'time (s)', 'longest pause (ms)'];
        return [heading, written, await row('load', () => window.life.load(file))];
      });
      server.close();
      return tableText(rows);
    },

    async memory() {
      const rows = [['world', 'WebGPU memory (MiB)', 'bits a cell']];
      for (const side of [1024, 16384, 65536]) {
        const bytes = await source.call('webGpuBytes', side);
        rows.push([`${side}²`, threeDigits(bytes / 2 ** 20), threeDigits((8 * bytes) / side ** 2)]);
      }
      return tableText(rows);
    },

    async stops() {
      const rows = [['512² soup, until', 'generations', 'time, against plain steps']];
      const life = await createLife({ engine: 'cpu', size: 512 });
      for (const until of ['repeat', 'extinct,generation=5000', 'population<1,generation=5000']) {
        let [generations, waiting, stepping] = [0, 0, 0];
        // The first soup only warms the compiler up.
        for (let seed = 0; seed <= 8; seed++) {
          await life.reset({ seed });
          const waited = await millisecondsOf(() => life.runUntil(until));
          const { generation } = await life.status();
          await life.reset({ seed });
          const stepped = await millisecondsOf(() => life.step(generation));
          if (seed > 0)
            [generations, waiting, stepping] = [
              generations + generation,
              waiting + waited,
              stepping + stepped,
            ];
        }
        rows.push([until, Math.round(generations / 8).toLocaleString('en'), ratio(waiting / stepping)]);
      }
      await life.dispose();
      return tableText(rows);
    },

    features: () => featuresTable(browser, createLife),

    hashlife: () => hashLifeTables(createLife),

    lab: () => labTable(createLife),

    async census() {
      const rows = [['soup at generation 15000', 'objects', 'census (s)', 'against 5000 generations']];
      for (const size of [1024, 4096, 16384]) {
        const life = await createLife({ engine: 'cpu', size, seed: 1 });
        const stepping = (await millisecondsOf(() => life.step(15000))) / 3;
        let objects = 0;
        const counting = await millisecondsOf(async () =>
          (await life.census()).objects.forEach(({ count }) => (objects += count)),
        );
        rows.push([
          `${size}²`,
          objects.toLocaleString('en'),
          threeDigits(counting / 1000),
          ratio(counting / stepping),
        ]);
        await life.dispose();
      }
      return tableText(rows);
    },
  };

  const asked = words.filter((word) => !word.startsWith('--'));
  const unknown = asked.find((name) => !(name in sections));
  if (unknown)
    throw new Error(
      `There is no section called ${unknown}. Choose from ${Object.keys(sections).join(', ')}.`,
    );
  console.log(`${cpus()[0].model}, ${cpus().length} cores; Node ${process.version}`);
  for (const name of asked.length > 0 ? asked : Object.keys(sections)) {
    // A browser of its own for each section that needs one, so that none is still busy during the next.
    const needsBrowser = !['golly', 'stops', 'census', 'lab', 'hashlife'].includes(name);
    if (needsBrowser) {
      // An emulated GPU would draw the page and its clips too, and far more slowly than a machine with none does.
      const software = name === 'features' ? 'none' : 'webgpu';
      browser = await launchBrowser(words.includes('--hardware') ? 'hardware' : software);
      source = await openSourcePage<typeof Harness>(browser, 'tests/bench/harness.ts');
    }
    try {
      const heading = needsBrowser ? `${name} (${await browser!.version()})` : name;
      console.log(`\n## ${heading}\n\n${await sections[name]()}`);
    } finally {
      if (needsBrowser) await source!.close().finally(() => browser.close());
    }
  }
}

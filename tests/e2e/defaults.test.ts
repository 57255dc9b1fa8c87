// "What a world gets", in docs/library.md, through every way in.

import { spawnSync } from 'node:child_process';
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { createLife } from '../../src/index.ts';
import { choose, enter, statusOf, unfold, useApp } from '../support/app.ts';

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
const gliderOn = (grid: string) => GLIDER.replace('\n', `, rule = B3/S23:${grid}\n`);
const matrix = (width: number, height: number) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => Number(x === y)).join(),
  ).join('\n');

interface Row {
  readonly file?: string;
  readonly options: { start?: string; size?: string; edges?: string; rule?: string };
  readonly world: { edges: string; width: number; height: number; rule?: string };
}
const world = (edges: string, width: number, height = width) => ({ edges, width, height });
const ROWS: Record<string, Row> = {
  'a file with a size': { file: GLIDER, options: { size: '40' }, world: world('torus', 40) },
  'a file with a size and a grid': {
    file: gliderOn('P30,20'),
    options: { size: '40' },
    world: world('dead', 40),
  },
  'a file with edges': {
    file: gliderOn('P30,20'),
    options: { edges: 'torus' },
    world: world('torus', 30, 20),
  },
  'a file with a grid': { file: gliderOn('K30*,20'), options: {}, world: world('klein', 30, 20) },
  'a file with an endless side': { file: gliderOn('T0,20'), options: {}, world: world('tube-x', 3, 20) },
  'a matrix': { file: matrix(12, 8), options: {}, world: world('torus', 12, 8) },
  'a small matrix': { file: matrix(12, 7), options: {}, world: world('open', 7) },
  'any other file': { file: GLIDER, options: {}, world: world('open', 3) },
  'a file with marks': {
    file: 'x = 2, y = 1, rule = LifeHistory\nAD!',
    options: {},
    world: { ...world('open', 2, 1), rule: 'B3/S23History' },
  },
  'a built-in pattern': { options: { start: 'acorn' }, world: world('open', 7, 3) },
  'a built-in pattern with a size': { options: { start: 'acorn', size: '40' }, world: world('torus', 40) },
  'a built-in pattern with edges': { options: { start: 'acorn', edges: 'dead' }, world: world('dead', 1024) },
  'a Catagolue soup': { options: { start: 'soup:D2_+1:k_example42' }, world: world('open', 16, 31) },
  'a Catagolue address with a size': {
    options: { start: 'https://catagolue.hatsya.com/hashsoup/C1/k_example42/b36s23', size: '40' },
    world: { ...world('torus', 40), rule: 'B36/S23' },
  },
  'a Catagolue address as a file': {
    file: 'catagolue.hatsya.com/hashsoup/D2_%2B1/k_example42/b36s23',
    options: {},
    world: { ...world('open', 16, 31), rule: 'B36/S23' },
  },
  'a soup': { options: { start: 'random' }, world: world('torus', 1024) },
  'a soup with a size and a rule': {
    options: { start: 'random', size: '40', rule: 'LifeHistory' },
    world: { ...world('torus', 40), rule: 'B3/S23History' },
  },
};

const { open } = useApp();

async function throughControls({ file, options: { start, size, edges, rule } }: Row) {
  const page = await open('paused=1&start=empty');
  const chooseInPanel = async () => {
    if (size) await enter(page, 'Size', size);
    if (edges)
      await unfold(page, 'World').then(() => choose(page, 'Edges', edges === 'dead' ? 'Dead' : 'Torus'));
    if (rule) await unfold(page, 'Rule').then(() => enter(page, 'Rule string', rule));
  };
  const whenReplaced = (act: () => Promise<unknown>) =>
    Promise.all([
      page.evaluate(() => new Promise((done) => simulation.on('replace', () => done(null)))),
      act(),
    ]);
  const drop = (text: string) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'pattern'));
    dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  };
  // A file comes with no options here, so they are chosen once it is open.
  if (file) await whenReplaced(() => page.evaluate(drop, file));
  await chooseInPanel();
  if (!file) {
    await page.click('.panel-opener');
    const item = { acorn: 'Acorn', random: 'Random soup' }[start!];
    await whenReplaced(async () => {
      await page.locator(`dialog ::-p-text(${item ?? 'Catagolue soup'})`).click();
      if (item) return;
      const [, symmetry = 'C1', seed = start!] = /^soup:(.*):(.*)/.exec(start!) ?? [];
      await page.locator('dialog select').fill(symmetry);
      await page.locator('dialog [aria-label="Seed"]').fill(seed);
      await page.keyboard.press('Enter');
    });
  }
  return statusOf(page).finally(() => page.close());
}

function throughElement(page: Page, { file = '', options }: Row) {
  return page.evaluate(
    async (text, attributes) => {
      const element = Object.assign(document.createElement('torus-life'), { textContent: text });
      for (const [name, value] of Object.entries({ ...attributes, paused: '' }))
        element.setAttribute(name, value);
      document.body.append(element);
      return (await (element as any).life).status().finally(() => element.remove());
    },
    file,
    options,
  );
}

async function throughLibrary({ file, options }: Row) {
  const life = await createLife({ engine: 'cpu', ...(file ? { start: 'empty' } : options) });
  if (file) await life.load(file, options);
  return life.status().finally(() => life.dispose());
}

function throughCommand({ file, options }: Row) {
  const flags = Object.entries({ ...options, engine: 'cpu' }).flatMap(([name, value]) => [
    `--${name}`,
    value,
  ]);
  const words = ['dist/lib/cli.js', 'run', ...(file ? ['-'] : []), ...flags, '--json'];
  return JSON.parse(spawnSync(process.execPath, words, { input: file, encoding: 'utf8' }).stdout);
}

test('the page, its address, the element, the library and the command give a start the same world', async () => {
  const host = await open('paused=1&size=8');
  await host.evaluate(`import(new URL('embed.js', location.href).href)`);
  for (const [name, row] of Object.entries(ROWS)) {
    const worlds: Record<string, object> = {
      page: await throughControls(row),
      element: await host.bringToFront().then(() => throughElement(host, row)),
      library: await throughLibrary(row),
      command: throughCommand(row),
    };
    // An address cannot hold a file.
    if (!row.file) {
      const page = await open(`paused=1&${new URLSearchParams(row.options)}`);
      worlds.address = await statusOf(page).finally(() => page.close());
    }
    for (const [way, status] of Object.entries(worlds))
      expect(status, `${name}, in the ${way}`).toMatchObject(row.world);
  }
});

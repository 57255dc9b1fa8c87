// A small collection, with one of each kind of file that a real one has.

import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';

export type Files = Record<string, string | Uint8Array>;

export const ruleFile = (name: string, next = 2) =>
  `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,${next}\n@COLORS\n1 255 0 0\n`;

export const SAMPLE = {
  'Ships/flier.rle':
    '#N Flier\n#O Zoë Example\n#C Heads <b>south-east</b>.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!',
  'Ships/flier.cells': '.O.\n..O\nOOO\n',
  'Still/quoin.cells': '!A cornerstone.\nOO\nOO\n',
  'Tables/ember.rle': 'x = 1, y = 1, rule = Ash\nA!',
  'Tables/orphan.rle': 'x = 3, y = 1, rule = Soot\nA.A!',
  'Rules/Ash.rule': ruleFile('Ash'),
  'broken.mc': '[M2]\n4 9 9 9 9\n',
  'draw.lua': 'g.show("Hello")',
  '.hidden/secret.rle': 'o!',
};

export const bytesOf = (file: string | Uint8Array) => new Uint8Array(Buffer.from(file));

export const zipOf = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, bytesOf(file)])));

/** The fixture has `{ bytes }` for a `Uint8Array`, and the text of `contents`. */
export function storedCollection() {
  const text = readFileSync('tests/fixtures/storage/collection-1.json', 'utf8');
  const record = JSON.parse(text, (_, value) => (value?.bytes ? Uint8Array.from(value.bytes) : value));
  return { ...record, contents: new Blob([record.contents]) };
}

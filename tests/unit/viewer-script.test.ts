import { expect, test } from 'vitest';
import { convert } from '../../src/formats/convert.ts';
import { readPattern } from '../../src/formats/read.ts';
import { placeOfLabel, readViewerScript } from '../../src/formats/viewer-script.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { picture, placedCells } from '../support/patterns.ts';
import { seededRandom } from '../support/random-rules.ts';
import { createWorld } from '../support/world.ts';

test.each([
  [['One', '[[ ZOOM 4 ]]', '[[ GPS 5 ]]', 'Two'], 'One\nTwo'],
  [['One [[ THEME 2', 'STEP 3 ]] two'], 'One  two'],
  [['[[ LABEL 1 1 1 "a ]] b" ]]', 'Prose'], 'Prose'],
  [['See [[Glider]].'], 'See [[Glider]].'],
  [['[[ never closed', 'Prose'], '[[ never closed\nProse'],
])('the prose of %j', (comments, prose) => {
  expect(readViewerScript(comments).prose).toBe(prose);
});

test('the first view is what comes before any waypoint', () => {
  const { view } = readViewerScript(['[[ X -3 Y oops ZOOM -4 T 100 X 9 Y 9 Z 2 ]]']);
  expect(view).toEqual({ x: -3, zoom: 0.25 });
});

test('a label has the settings made before it, and those that make no sense are passed over', () => {
  const { labels } = readViewerScript([
    '[[ COLOR LABEL Red LABEL 1 2 8 "<b>One</b>\\nTwo" LABEL 1 2 0 "No zoom" LABEL 1/0 2 3 "Nowhere" ]]',
    '[[ LABELSIZE 30 LABELTRACK -1/4 0 LABELT 5 50 2 LABELZOOMRANGE -2 9 LABEL -3 4 2 FIXED "Ship" ]]',
  ]);
  expect(labels).toMatchObject([
    { place: { x: 1, y: 2 }, lines: ['<b>One</b>', 'Two'], zooms: [2, 32], velocity: { x: 0, y: 0 } },
    { lines: ['Ship'], size: 30, zooms: [0.5, 9], generations: [5, 50], velocity: { x: -0.25, y: 0 } },
  ]);
});

test('a label keeps its inner quotes, and sets off at the first of its generations', () => {
  const script =
    '[[ LABELT 100 200 0 LABELTRACK 1/4 0 LABEL 5 6 2 "The "boat", by Ann" LABEL 0 0 2 "Next" ]]';
  const [label, next] = readViewerScript([script]).labels;
  expect([label.lines, next.lines]).toEqual([['The "boat", by Ann'], ['Next']]);
  expect(placeOfLabel(label, 108)).toEqual({ x: 7, y: 6 });
});

test.each([
  ['PASTE 2o! 3 1', 'O..../...OO'],
  ['RLE hook 2o$o! ]]\n#C [[ PASTE hook 2 0 PASTE hook -2 0 FLIPX', 'OO.O.OO/.O...O.'],
  ['RLE hook 2o$o! 1 0 PASTET 0 PASTE hook 3 -1 RCW COLOR PASTE Red', 'O.OO/...O'],
  ['PASTE 3o![1] 2 1', 'O..O/...O/...O'],
  ['RLE glider bo$2bo$3o! PASTE glider[4] 2 0', 'O...../....O./.....O/...OOO'],
  ['PASTE 2o![4] 3 1', 'O'],
  ['PASTE 3o! 1 0 PASTEMODE XOR PASTE 2o! 2 0 PASTE o! 4 0', 'OO..O'],
  ['PASTE 3o! 1 0 PASTEMODE COPY PASTE o2bo! 1 0', 'OO..O'],
  ['PASTE 3o! 1 0 PASTEMODE 0100 PASTE obo! 1 0', 'O.O'],
  ['PASTE o! 1 0 PASTEMODE 1 PASTE obo! 0 0', 'O'],
])('%j adds its cells, and a copy does not add them again', async (script, cells) => {
  const file = `#CXRLE Pos=7,9\n#C [[ ${script} ]]\nx = 1, y = 1\no!`;
  const pattern = await readPattern(file);
  expect([picture(pattern.cells), pattern.warnings]).toEqual([cells, []]);
  expect(placedCells(pattern)).toContain('7,9,1');
  const copy = await readPattern(await convert(file, 'rle'));
  expect([placedCells(copy), copy.warnings]).toEqual([placedCells(pattern), []]);
});

test.each([
  'PASTET 30 PASTE 2o! 3 1',
  'PASTET EVERY PASTE 2o! 3 1',
  'PASTEMODE SOME PASTE 2o! 3 1',
  'PASTE 3o![999999999] 3 1',
  'PASTE unknown 3 1',
  'PASTE 2C! 3 1',
  'PASTE 99999999o! 3 1',
])('%j is reported, and stays in the comments', async (script) => {
  const { cells, warnings, info } = await readPattern(`o!\n#C [[ ${script} ]]`);
  expect([picture(cells), info.comments]).toEqual(['O', [`[[ ${script} ]]`]]);
  expect(warnings).toEqual([expect.stringContaining(`"${script}" was not carried out`)]);
});

test('an export keeps the script, and a link keeps the box that its places are counted from', async () => {
  const life = await createWorld({ engine: 'reference', size: 32 });
  await life.load('#CXRLE Pos=3,-5 Gen=7\n#C [[ LABEL 1 1 4 "Block" ]]\nx = 6, y = 4\n$b2o$b2o!');
  expect(await life.export()).toContain('#C [[ LABEL 1 1 4 "Block" ]]\n');
  const link = await makeLink(life.simulation, { x: 0, y: 0, zoom: 1 });
  const { journal } = await snapshotFromFragment(link!.fragment);
  expect(journal.origin.frame).toEqual({ x: 3, y: -5, width: 6, height: 4, generation: 7 });
  await life.dispose();
});

test('a link keeps long comments, and says so if only the cells fit', async () => {
  const life = await createWorld({ engine: 'reference', size: 32 });
  const random = seededRandom(1);
  for (const [lineCount, lacksComments] of [[200], [5000, true]] as const) {
    const comments = Array.from({ length: lineCount }, () => String(random()));
    await life.load(`${comments.map((line) => `#C ${line}\n`).join('')}x = 3, y = 1\n3o!`);
    const link = await makeLink(life.simulation, { x: 0, y: 0, zoom: 1 });
    const { journal } = await snapshotFromFragment(link!.fragment);
    expect(link!.lacksComments).toBe(lacksComments);
    expect(journal.origin.info.comments).toEqual(lacksComments ? [] : comments);
  }
  await life.dispose();
});

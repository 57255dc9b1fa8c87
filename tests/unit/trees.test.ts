import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CellMap } from '../../src/cells/cell-map.ts';
import { boundsOfPlaced, samePlacedCells } from '../../src/cells/placed-cells.ts';
import { atOnce } from '../../src/cells/tree/assembly.ts';
import { LooseLeaves } from '../../src/cells/tree/loose-leaves.ts';
import { treeToWords, wordsToTree } from '../../src/cells/tree/packed-tree.ts';
import { quadtreeOf, treeOf } from '../../src/cells/tree/quadtree.ts';
import {
  boundsOfTree,
  highestStateOf,
  plainRect,
  populationOfLeaf,
  sumOver,
  withAllAlive,
} from '../../src/cells/tree/tree-measures.ts';
import { unfolded } from '../../src/cells/tree/unfolded.ts';
import { arbitraryCells } from '../support/patterns.ts';
import { planted } from '../support/trees.ts';

const place = fc.oneof(
  fc.integer({ min: -700, max: 300 }),
  fc.constantFrom(0, 1, -255, -256),
  fc.integer({ min: -(2 ** 52), max: 2 ** 52 }),
);
const origins = fc.record({ x: place, y: place });

test.each([2, 3, 256])('cells of %i states come back from their tree, which measures them', (states) => {
  fc.assert(
    fc.property(arbitraryCells(states), origins, (cells, origin) => {
      const quadtree = wordsToTree(treeToWords(planted({ cells, origin }, states)));
      const tree = treeOf(quadtree);
      expect(samePlacedCells(unfolded(quadtreeOf(tree)), { cells, origin })).toBe(true);
      expect(plainRect(boundsOfTree(tree)!)).toEqual(boundsOfPlaced({ cells, origin }));
      expect(sumOver(tree, 4, (leaf) => populationOfLeaf(tree.rows(leaf)))).toBe(cells.population());
      expect(highestStateOf(quadtree)).toBe(cells.highestState());
      expect(unfolded(withAllAlive(quadtree)).cells.population()).toBe(cells.population());
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('loose leaves make the same cells, from runs or from a map', () => {
  fc.assert(
    fc.property(arbitraryCells(5), origins, fc.boolean(), (cells, origin, isWhole) => {
      const leaves = new LooseLeaves();
      if (isWhole) atOnce(leaves.addMap(cells));
      else cells.forEachCell((x, y, state) => leaves.addRun(x, y, 1, state));
      expect(samePlacedCells(unfolded(atOnce(leaves.plant(origin))), { cells, origin })).toBe(true);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('the widest map unfolds wherever it lies, and no cells make an empty tree', () => {
  const cells = new CellMap();
  const origin = { x: -77, y: 9 };
  expect(planted({ cells, origin })).toMatchObject({ root: 0, level: 9 });
  cells.set(0, 65535, 1);
  cells.set(65535, 0, 1);
  expect(samePlacedCells(unfolded(planted({ cells, origin })), { cells, origin })).toBe(true);
});

test('a tree beyond plain numbers unfolds only if it may be centred', () => {
  const leaves = new LooseLeaves();
  leaves.addRun(0, 0, 3, 1);
  const corner = { x: 2n ** 90n - 1n, y: -(2n ** 70n) };
  const quadtree = atOnce(leaves.plant(corner));
  expect(boundsOfTree(treeOf(quadtree))).toEqual({ ...corner, width: 3n, height: 1n });
  expect(() => unfolded(quadtree)).toThrow(/too far out/);
  expect(boundsOfPlaced(unfolded(quadtree, 'centre'))).toEqual({ x: -1, y: 0, width: 3, height: 1 });
});

test('damaged words are refused, or make a tree whose box is that of its cells', () => {
  const word = fc.oneof(fc.integer({ min: -20, max: 40 }), fc.integer());
  fc.assert(
    fc.property(arbitraryCells(3, 40), fc.nat(), word, (cells, at, value) => {
      const words = treeToWords(planted({ cells, origin: { x: -20, y: -20 } }, 3));
      words[at % 2 === 0 ? 1 + (at % 5) : words.length - 1 - (at % Math.min(90, words.length))] = value;
      let quadtree;
      try {
        quadtree = wordsToTree(words);
      } catch (error) {
        expect(String(error)).toMatch(/its tree is/);
        return;
      }
      const bounds = boundsOfTree(treeOf(quadtree));
      expect(boundsOfPlaced(unfolded(quadtree))).toEqual(bounds && plainRect(bounds));
    }),
    { seed: 3, numRuns: 300 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wrap } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { liftFromWorld } from '../../src/topology/transfer.ts';
import { placeInWorld } from '../support/place-in-world.ts';

const runs = fc.array(
  fc.record({ x: fc.nat(300), y: fc.nat(300), length: fc.nat(70), state: fc.oneof(fc.nat(1), fc.nat(255)) }),
  { maxLength: 12 },
);

function listOf(cells: CellMap) {
  const list: string[] = [];
  cells.forEachCell((x, y, state) => list.push(`${x},${y}=${state}`));
  return list.sort();
}

function cellsFrom(drawn: { x: number; y: number; length: number; state: number }[]) {
  const cells = new CellMap();
  for (const { x, y, length, state } of drawn) cells.setRun(x, y, length, state);
  return cells;
}

test('a cell map holds what a plain map would', () => {
  fc.assert(
    fc.property(runs, (drawn) => {
      const plain = new Map<string, number>();
      for (const { x, y, length, state } of drawn)
        for (let step = 0; step < length; step++) plain.set(`${x + step},${y}`, state);
      const expected = [...plain].filter(([, state]) => state > 0);
      const cells = cellsFrom(drawn);
      expect(listOf(cells)).toEqual(expected.map((entry) => entry.join('=')).sort());
      expect([cells.population(), cells.highestState()]).toEqual([
        expected.length,
        Math.max(0, ...plain.values()),
      ]);
    }),
    { seed: 1 },
  );
});

test('a pattern placed anywhere on a torus wraps cell for cell, and lifts off again unchanged', () => {
  const shape = { size: { width: 401, height: 333 }, edges: 'torus' } as const;
  const offset = fc.integer({ min: -900, max: 900 });
  fc.assert(
    fc.property(runs, offset, offset, (drawn, left, top) => {
      const [cells, expected] = [cellsFrom(drawn), new CellMap()];
      cells.forEachCell((x, y, state) => expected.set(wrap(x + left, 401), wrap(y + top, 333), state));
      const rect = { x: left, y: top, width: 371, height: 301 };
      const placed = placeInWorld(cells, rect, shape);
      expect(listOf(placed)).toEqual(listOf(expected));
      expect(liftFromWorld(shape, placed, rect).equals(cells)).toBe(true);
    }),
    { seed: 2, numRuns: 50 },
  );
});

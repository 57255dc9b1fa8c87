import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { Point, Rect } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { centredOn, type Clip, MOST_CLIP_TILES, readClip } from '../../src/cells/clip.ts';
import { runsAlong, snapToAxis } from '../../src/cells/strokes.ts';
import { SYMMETRIES, symmetricSoup } from '../../src/cells/symmetric-fill.ts';
import { type Turn, turnClip } from '../../src/cells/transforms.ts';
import { placeClip } from '../../src/topology/transfer.ts';
import { paintRuns } from '../../src/topology/transfer.ts';
import { liftFromWorld } from '../../src/topology/transfer.ts';
import { Stroke } from '../../src/ui/editing/stroke.ts';
import type { App } from '../../src/ui/shell/app.ts';
import { arbitraryCells, picture } from '../support/patterns.ts';
import { placeInWorld } from '../support/place-in-world.ts';
import { createWorld } from '../support/world.ts';

const RUNS = { seed: 4, numRuns: 20 };
const point = fc.record({ x: fc.integer({ min: -40, max: 40 }), y: fc.integer({ min: -40, max: 40 }) });

type Mapping = (x: number, y: number) => [number, number];

function mapped(cells: CellMap, to: Mapping) {
  const result = new CellMap();
  cells.forEachCell((x, y, state) => result.set(...to(x, y), state));
  return result;
}

const trimmed = (cells: CellMap) => cells.crop(cells.bounds()!);
const cellsIn = (runs: Rect[]) =>
  runs.flatMap(({ x, y, width }) => Array.from({ length: width }, (_, step) => `${x + step},${y}`));
const onScreen = ({ x, y }: Point, isHexagonal: boolean) =>
  isHexagonal ? { x: x - y / 2, y: (y * Math.sqrt(3)) / 2 } : { x, y };

describe('brushes', () => {
  test('a thin line is a shortest chain of neighbours from end to end', () => {
    const property = fc.property(point, point, fc.boolean(), (from, to, isHexagonal) => {
      const distance = (a: Point, b: Point) =>
        Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), isHexagonal ? Math.abs(a.x - b.x - a.y + b.y) : 0);
      const chain = runsAlong([from, to], { diameter: 1, isHexagonal }).slice(1);
      expect([distance(chain[0], from), distance(chain.at(-1)!, to)]).toEqual([0, 0]);
      expect(chain.slice(1).map((cell, index) => distance(cell, chain[index]))).toEqual(
        Array(distance(from, to)).fill(1),
      );
    });
    fc.assert(property, { ...RUNS, numRuns: 300 });
  });

  test('a thick line is the cells within its radius', () => {
    const property = fc.property(
      point,
      point,
      fc.constantFrom(3, 5, 17),
      fc.boolean(),
      (from, to, diameter, isHexagonal) => {
        const [a, b] = [onScreen(from, isHexagonal), onScreen(to, isHexagonal)];
        const expected = new Set<string>();
        for (let y = -55; y <= 55; y++) {
          for (let x = -55; x <= 55; x++) {
            const p = onScreen({ x, y }, isHexagonal);
            const along =
              ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
            const t = Math.min(1, Math.max(0, along || 0));
            if (Math.hypot(p.x - a.x - t * (b.x - a.x), p.y - a.y - t * (b.y - a.y)) <= diameter / 2 + 1e-9)
              expected.add(`${x},${y}`);
          }
        }
        expect([...new Set(cellsIn(runsAlong([from, to], { diameter, isHexagonal })))].sort()).toEqual(
          [...expected].sort(),
        );
      },
    );
    fc.assert(property, { ...RUNS, numRuns: 80 });
  });

  test('a brush wraps round a torus and stops at a dead edge', () => {
    const runs = runsAlong([{ x: 0, y: 0 }], { diameter: 3, isHexagonal: false });
    const size = { width: 4, height: 4 };
    expect(picture(paintRuns({ size, edges: 'torus' }, runs, 1))).toBe('OO.O/OO.O/..../OO.O');
    expect(picture(paintRuns({ size, edges: 'dead' }, runs, 2))).toBe('<2><2>/<2><2>');
  });

  test('a stroke that outruns the engine is sent in fewer pieces, and is one undo', async () => {
    const life = await createWorld({
      engine: 'reference',
      size: '300x8',
      start: 'empty',
      paused: true,
    });
    const edit = vi.spyOn(life.simulation.edit, 'apply');
    const app = {
      simulation: life.simulation,
      messages: { attempt: (work: () => unknown) => work() },
    } as unknown as App;
    const stroke = new Stroke(app, { diameter: 1, isHexagonal: false }, 1);
    for (let x = 0; x <= 200; x += 2) {
      stroke.extend([{ x, y: 0 }]);
      if (x === 100) await life.simulation.idle();
    }
    expect((await life.status()).population).toBe(201);
    expect(edit).toHaveBeenCalledTimes(2);
    await life.simulation.undo();
    expect((await life.status()).population).toBe(0);
    await life.dispose();
  });

  test('a line snaps to the axes of its lattice', () => {
    const origin = { x: 0, y: 0 };
    expect(snapToAxis(origin, { x: 9, y: 2 }, false)).toEqual({ x: 9, y: 0 });
    expect(snapToAxis(origin, { x: 9, y: -7 }, false)).toEqual({ x: 8, y: -8 });
    expect(snapToAxis(origin, { x: 9, y: -6 }, true)).toEqual({ x: 12, y: 0 });
  });
});

describe('turns', () => {
  const [width, height] = [601, 640];
  const SQUARE: Record<Turn, Mapping> = {
    clockwise: (x, y) => [height - 1 - y, x],
    anticlockwise: (x, y) => [y, width - 1 - x],
    leftToRight: (x, y) => [width - 1 - x, y],
    topToBottom: (x, y) => [x, height - 1 - y],
  };
  const HEXAGONAL: Record<Turn, Mapping> = {
    clockwise: (x, y) => [1000 + x - y, x],
    anticlockwise: (x, y) => [y, 1000 + y - x],
    leftToRight: (x, y) => [1000 + y - x, y],
    topToBottom: (x, y) => [1000 + x - y, 1000 - y],
  };

  test.each(Object.keys(SQUARE) as Turn[])('%s agrees with moving the cells one by one', async (turn) => {
    const property = fc.asyncProperty(arbitraryCells(6), async (cells) => {
      const clip = { cells, size: { width, height } };
      expect((await turnClip(clip, turn, false)).cells.equals(mapped(cells, SQUARE[turn]))).toBe(true);
      expect((await turnClip(clip, turn, true)).cells.equals(trimmed(mapped(cells, HEXAGONAL[turn])))).toBe(
        true,
      );
    });
    await fc.assert(property, { ...RUNS, numRuns: 8 });
  });

  test.each(Object.keys(SQUARE) as Turn[])('%s keeps a ring of six hexagons', async (turn) => {
    const cells = new CellMap();
    for (const [x, y] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [2, 1],
      [1, 2],
      [2, 2],
    ])
      cells.set(x, y, 1);
    expect(picture((await turnClip({ cells, size: { width: 3, height: 3 } }, turn, true)).cells)).toBe(
      'OO./O.O/.OO',
    );
  });

  test('a selection that is turned twice is back in its place', () => {
    const rect = { x: 10, y: 10, width: 5, height: 2 };
    expect(centredOn(centredOn(rect, { width: 2, height: 5 }), rect)).toEqual(rect);
  });
});

describe('symmetric fills', () => {
  /** Each symmetry's generators, on coordinates doubled and counted from the middle. */
  const sixth: Mapping = (x, y) => [x - y, x];
  const third: Mapping = (x, y) => [-y, x - y];
  const mirror: Mapping = (x, y) => [x - y, -y];
  const GENERATORS: Record<string, Mapping[]> = {
    C1: [],
    C2: [(x, y) => [-x, -y]],
    C3: [third],
    C4: [(x, y) => [-y, x]],
    C6: [sixth],
    'D2|': [(x, y) => [-x, y]],
    'D2−': [(x, y) => [x, -y]],
    'D2\\': [(x, y) => [y, x]],
    'D4+': [(x, y) => [-x, y], (x, y) => [x, -y]],
    'D4×': [(x, y) => [y, x], (x, y) => [-y, -x]],
    D6: [third, mirror],
    D8: [(x, y) => [y, x], (x, y) => [-x, y]],
    D12: [sixth, mirror],
  };

  function isKeptBy({ cells, size: { width, height } }: Clip, generator: Mapping) {
    return cells.equals(
      mapped(cells, (x, y) => {
        const [toX, toY] = generator(2 * x - width + 1, 2 * y - height + 1);
        return [(toX + width - 1) / 2, (toY + height - 1) / 2];
      }),
    );
  }

  test.each(SYMMETRIES)('$name has its symmetry, no gaps, and an even density', async (symmetry) => {
    for (const [width, height] of [
      [1, 1],
      [2, 3],
      [9, 7],
      [34, 40],
      [301, 259],
    ]) {
      const soup = await symmetricSoup({ width, height }, symmetry, { seed: 7, density: 0.3 });
      for (const generator of GENERATORS[symmetry.name]) expect(isKeptBy(soup, generator)).toBe(true);
      const radius = soup.size.width >> 1;
      const area =
        symmetry.outline === 'hexagon' ? 3 * radius * (radius + 1) + 1 : soup.size.width * soup.size.height;
      const full = await symmetricSoup({ width, height }, symmetry, { seed: 7, density: 1 });
      expect(full.cells.population()).toBe(area);
      if (width > 100) expect(Math.abs(soup.cells.population() / area - 0.3)).toBeLessThan(0.025);
    }
  });

  test('too large an area is refused', async () => {
    await expect(
      symmetricSoup({ width: 8193, height: 8192 }, SYMMETRIES[0], { seed: 1, density: 0.5 }),
    ).rejects.toThrow(/8192x8192/);
  });
});

describe('clips', () => {
  test('their highest state is found a word at a time', () => {
    const property = fc.property(
      fc.constantFrom(2, 3, 9, 256).chain((states) => arbitraryCells(states, 40)),
      (cells) => {
        let highest = 0;
        cells.forEachCell((_x, _y, state) => (highest = Math.max(highest, state)));
        expect(cells.highestState()).toBe(highest);
      },
    );
    fc.assert(property, RUNS);
  });

  test('they are read and placed across the seams', async () => {
    const shape = { size: { width: 600, height: 610 }, edges: 'torus' } as const;
    const property = fc.asyncProperty(arbitraryCells(4), point, async (world, corner) => {
      const rect = { ...corner, width: 590, height: 600 };
      const clip = await readClip(async (band) => liftFromWorld(shape, world, band), rect);
      expect(clip.cells.equals(liftFromWorld(shape, world, rect))).toBe(true);
      expect((await placeClip(shape, clip, corner)).equals(placeInWorld(clip.cells, rect, shape))).toBe(true);
    });
    await fc.assert(property, RUNS);
  });

  test('a full world is refused before most of it has been read', async () => {
    const band = new CellMap();
    band.setRun(0, 0, 65536, 1);
    let reads = 0;
    const reading = readClip(async () => (reads++, band), { x: 0, y: 0, width: 65536, height: 65536 });
    await expect(reading).rejects.toThrow(/too much to edit/);
    expect(reads).toBe(MOST_CLIP_TILES / 256 + 1);
  });
});

// Each family of rules, on surfaces of each kind, with the features that are not about rules or surfaces at all.

import { describe, expect, test } from 'vitest';
import { rectOf } from '../../src/base/geometry.ts';
import { LedFeed } from '../../src/serial/led-feed.ts';
import { type LedPicture, pictureWhere } from '../../src/serial/leds.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { createWorld, racingClock } from '../support/world.ts';

const RULES = ['B3/S23', 'R2,C0,S5-9,B7-8', 'R2,C4,S4-9,B5-7,NN', 'B3/S23History', 'WireWorld', 'W110'];
const POSE = { x: 0, y: 0, zoom: 1 };

describe.each(RULES)('%s', (rule) => {
  const start = (edges: string, engine: 'cpu' | 'reference' = 'cpu') =>
    createWorld({ rule, edges, engine, size: '24x20', seed: 3, paused: true } as never, {
      clock: racingClock(),
    });

  test.each(['torus', 'klein', 'torus+5', 'open'])(
    'on %s edges is rewound, undone and shared exactly',
    async (edges) => {
      const life = await start(edges);
      await life.step(5);
      const beforeEdit = await life.export('rle');
      await life.setCell(11, -10, 1 - Math.min(1, await life.getCell(11, -10)));
      await life.step(9);
      const atEnd = await life.export('rle');
      await life.seek(2);
      await life.seek(14);
      expect(await life.export('rle')).toBe(atEnd);

      const { fragment } = (await makeLink(life.simulation, POSE))!;
      const shared = await createWorld({ engine: 'reference' }, await snapshotFromFragment(fragment));
      expect(await shared.export('rle')).toBe(atEnd);

      await life.simulation.undo();
      expect(await life.export('rle')).toBe(beforeEdit);
      await Promise.all([life.dispose(), shared.dispose()]);
    },
  );

  test('stops at the repeat that the reference finds, and the Uno is shown it', async () => {
    const worlds = [await start('klein'), await start('klein', 'reference')];
    const stops = [];
    for (const life of worlds) {
      const { generation, period, population } = await life.runUntil({ repeat: true, generation: 300 });
      stops.push({ generation, period, population, cells: await life.export('rle') });
    }
    expect(stops[0]).toEqual(stops[1]);

    const { simulation } = worlds[0];
    const region = rectOf({ width: 8, height: 8 });
    const feed = new LedFeed(simulation);
    const { rows } = await new Promise<LedPicture>(
      (resolve) => (feed.on('picture', resolve), feed.watch(region, region)),
    );
    const cells = await simulation.read.region(region);
    const isLit = (state: number) => (rule.endsWith('History') ? state % 2 === 1 : state > 0);
    expect(rows).toEqual(pictureWhere(region, (x, y) => isLit(cells.get(x, y))).rows);
    await Promise.all(worlds.map((life) => life.dispose()));
  });
});

import { expect, test } from 'vitest';
import { createWorld } from '../support/world.ts';

test.each([16, 300, 4096])(
  "in a region of side %i, a History rule's marks are not counted as alive",
  async (side) => {
    const life = await createWorld({ engine: 'cpu', size: side, rule: 'LifeHistory', start: 'empty' });
    const { read, extent } = life.simulation;
    for (const state of [1, 2, 3, 4, 5, 6]) await life.setCell(extent.x + state, extent.y + 1, state);
    await life.setCell(extent.x + side - 1, extent.y + side - 1, 2);
    expect((await read.counts(extent, { width: 2, height: 2 }))!.counts).toEqual([3, 0, 0, 0]);
    await life.dispose();
  },
);

test('a census under LifeSuper counts the live cells of every kind, and none of the labels', async () => {
  const life = await createWorld({ engine: 'cpu' });
  await life.load('x = 12, y = 2, rule = LifeSuper\n2I3.pA2W3.P$2I9.X!');
  expect(await life.census()).toMatchObject({
    objects: [{ name: 'blinker' }, { name: 'block' }],
    unsettled: { cells: 0 },
  });
  await life.dispose();
});

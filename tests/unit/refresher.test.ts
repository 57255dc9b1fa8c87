import { expect, test, vi } from 'vitest';
import { Refresher } from '../../src/base/refresher.ts';

test('changes during a refresh share the next, which waits until it is wanted and its rest is over', async () => {
  const rests: (() => void)[] = [];
  const clock = { now: () => 0, sleep: () => new Promise<void>((resolve) => rests.push(resolve)) };
  const settle = () => new Promise(setImmediate);
  let isWanted = true;
  const refresh = vi.fn(async () => undefined);
  const refresher = new Refresher(
    { refresh, restAfter: () => 5, isWanted: () => isWanted, onError: (error) => expect.fail(String(error)) },
    clock,
  );
  refresher.markStale();
  await settle();
  for (let change = 0; change < 9; change++) refresher.markStale();
  isWanted = false;
  rests[0]();
  await settle();
  expect(refresh).toHaveBeenCalledTimes(1);
  isWanted = true;
  refresher.resume();
  await settle();
  rests[1]();
  await settle();
  expect(refresh).toHaveBeenCalledTimes(2);
});

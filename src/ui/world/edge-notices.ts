// Says when a world's edges begin to matter, and offers others.

import { fits, formatSize } from '../../base/geometry.ts';
import { TILE_SIDE } from '../../cells/tiles.ts';
import { type Origin, soupStartOf } from '../../simulation/history/journal.ts';
import { DEFAULTS } from '../../simulation/options.ts';
import { gridOf } from '../../topology/grid-suffix.ts';
import { isUnbounded, plainWrapsOf, unboundedAxesOf } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { configureAndTell } from './setup-notices.ts';

const EDGES = 'edges';
const THIS_WORLD = { isForThisWorld: true };

/** For a pattern that has the open plane though nobody chose it. */
export function offerTorus(app: App): void {
  const { setup, chosen, extent } = app.simulation;
  // Whoever brings a giant knows where it runs.
  if (!fits(extent, DEFAULTS.size)) return;
  if (!isUnbounded(setup) || gridOf(setup) || (chosen.edges && isUnbounded({ edges: chosen.edges }))) return;
  const offer = {
    label: 'Put it on a torus',
    run: () => configureAndTell(app, { edges: 'torus' }, THIS_WORLD),
  };
  app.messages.notice('The world will grow ahead of this pattern, as in Golly.', { cause: EDGES, offer });
}

export function installEdgeNotices({ simulation, messages }: App): void {
  const told = new WeakSet<Origin>();
  // A soup lies across the seams from the start, so only a pattern's crossing is news, and only once.
  const watchSeamsOfPattern = (): void => {
    const { origin, setup } = simulation;
    const { x, y } = plainWrapsOf(setup);
    messages.withdraw(EDGES);
    messages.attempt(() => simulation.watchSeams(x && y && !soupStartOf(origin) && !told.has(origin)));
  };
  watchSeamsOfPattern();
  simulation.on('replace', watchSeamsOfPattern);
  simulation.on('cells', ({ setupBefore }) => setupBefore !== simulation.setup && watchSeamsOfPattern());
  simulation.on('seam', ({ generation }) => {
    told.add(simulation.origin);
    const run = async (): Promise<void> => {
      // To go back past something that has been drawn since would lose it. Both calls join the queue at once, so
      // that play takes no step between them.
      await Promise.all([
        simulation.rewindKeepingChanges(generation),
        simulation.configure({ edges: 'open' }, THIS_WORLD),
      ]);
    };
    messages.notice(
      'Life has reached the seam of the torus. What crosses it comes back on the other side, and may hit the pattern.',
      { cause: EDGES, offer: { label: 'Use the open plane', run } },
    );
  });

  const goOn = async (): Promise<void> => {
    // The world was this large already, so the device can hold it.
    const { size } = simulation.setup;
    const unbounded = unboundedAxesOf(simulation.setup);
    const life = (await simulation.read.bounds()) ?? simulation.extent;
    const width = unbounded.x ? TILE_SIDE * Math.ceil(life.width / TILE_SIDE) : size.width;
    const height = unbounded.y ? TILE_SIDE * Math.ceil(life.height / TILE_SIDE) : size.height;
    await simulation.configure({ edges: 'dead', size: formatSize({ width, height }) }, THIS_WORLD);
    simulation.play();
  };
  messages.remedies.set('out-of-room', {
    cause: EDGES,
    offer: { label: 'Go on with dead edges', run: goOn },
  });
}

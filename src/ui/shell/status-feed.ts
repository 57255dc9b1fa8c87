import { Emitter } from '../../base/emitter.ts';
import { clamp, type Size } from '../../base/geometry.ts';
import { Refresher } from '../../base/refresher.ts';
import { yieldToEventLoop } from '../../base/tasks.ts';
import { isRushing } from '../../simulation/playback/leaps.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import type { Status } from '../../simulation/status.ts';

const SHORTEST_GAP_MS = 50;
/** Nobody can read figures that rush by, and redrawing the cards for them costs pictures. */
const SHORTEST_GAP_AT_MAX_MS = 300;
/** Counting may take no more than about a tenth of the time, or it would slow a giant world. */
const REST_PER_COUNT = 10;
const MOST_TURNS_GIVEN = 4;

/** A small world's count is quick. If it seems slow, it was waiting its turn, and the readout should not lag for that. */
function longestGapFor({ width, height }: Size): number {
  return clamp((width * height) / 50_000, 150, 2000);
}

/** A program's next steps go first, or they would wait for a readback that waits for a picture. */
async function waitForGap(simulation: Simulation): Promise<void> {
  for (let turn = 0; turn < MOST_TURNS_GIVEN; turn++) {
    await simulation.idle();
    if (simulation.playing) return;
    await yieldToEventLoop();
    if (!simulation.isBusy) return;
  }
}

/** The one status that everything on the page shows, so that no two figures are of different moments. */
export class StatusFeed extends Emitter<{ status: Status; leaping: boolean }> {
  constructor(simulation: Simulation) {
    super();
    const refresher = new Refresher({
      waitForTurn: () => waitForGap(simulation),
      refresh: async () => this.emit('status', await simulation.status()),
      restAfter: (elapsed) =>
        (simulation.playing && isRushing(simulation.playback.settings.speed)
          ? SHORTEST_GAP_AT_MAX_MS
          : SHORTEST_GAP_MS) +
        (simulation.playing ? Math.min(longestGapFor(simulation.extent), REST_PER_COUNT * elapsed) : 0),
      // Whatever made a count fail has made the user's own work fail too, and is reported there.
      onError: () => undefined,
    });
    simulation.on('cells', () => refresher.markStale());
    simulation.on('settings', (changed) => {
      if (changed !== 'playing') return;
      refresher.markStale();
      refresher.endRest();
    });
    refresher.markStale();
  }

  /** For work that moves a paused world step after step, so that the page does not call it paused. */
  async whileLeaping(work: () => Promise<void>): Promise<void> {
    this.emit('leaping', true);
    await work().finally(() => this.emit('leaping', false));
  }
}

import type { Simulation } from '../../simulation/simulation.ts';

const RATE_WINDOW_MS = 1500;

interface Passing {
  readonly time: number;
  readonly generation: bigint;
}

/** Generations a second, over the last moments of play. */
export function watchRate(simulation: Simulation): () => number {
  let samples: Passing[] = [];
  simulation.on('settings', (changed) => changed === 'engine' || (samples = []));
  simulation.on('cells', ({ cause }) => {
    const time = performance.now();
    if (cause === 'jump' || cause === 'begin') samples = [];
    if (cause !== 'step') return;
    const { generation } = simulation;
    samples.push({ time, generation });
    // A leap may take longer than the window, which then reaches back to before the last one.
    while (
      samples.length > 2 &&
      samples[1].time < time - RATE_WINDOW_MS &&
      samples[1].generation < generation
    )
      samples.shift();
  });
  return () => {
    const [first, last] = [samples[0], samples.at(-1)];
    if (!simulation.playing || !last || last.time === first.time) return 0;
    return Math.max(0, (Number(last.generation - first.generation) * 1000) / (last.time - first.time));
  };
}

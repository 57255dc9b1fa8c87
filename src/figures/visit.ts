import { LifeError, tooLarge } from '../base/errors.ts';
import { formatGeneration } from '../base/large-numbers.ts';
import { createYielder, type TaskControl } from '../base/tasks.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { Album } from './album.ts';
import type { FigureStyle, Framing } from './plan.ts';

export function checkReachable({ timeline: { earliest } }: Simulation, generation: bigint): void {
  if (generation >= earliest) return;
  const message = `This world begins at generation ${formatGeneration(earliest)}, so ${formatGeneration(generation)} cannot be shown.`;
  throw new LifeError('out-of-reach', message);
}

/** Takes some generations of the timeline, past or future and in rising order, and leaves the world as it was. */
export async function albumOf(
  simulation: Simulation,
  generations: readonly bigint[],
  framing: Framing,
  style: FigureStyle,
  control: TaskControl = {},
): Promise<Album> {
  const album = new Album(framing, generations.length);
  const yieldIfDue = createYielder(control);
  await simulation.read.ahead(async (advanceTo) => {
    const present = simulation.generation;
    checkReachable(simulation, generations[0]);
    const distances = generations.map((generation) => Number(generation - present));
    if (!distances.every(Number.isSafeInteger))
      throw tooLarge('A figure reaches up to 2⁵³ generations from the present one. Go nearer first.');
    await album.checkAhead(simulation, style);
    for (const [index, distance] of distances.entries()) {
      await yieldIfDue(index / distances.length);
      await advanceTo(distance, control.signal);
      await album.add(simulation, style);
    }
  });
  return album;
}

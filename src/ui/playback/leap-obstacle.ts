import { obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import type { Speed } from '../../simulation/options.ts';
import { isLeaping } from '../../simulation/playback/leaps.ts';
import type { Simulation } from '../../simulation/simulation.ts';

/** Why a world cannot keep up a speed, if that is past `max` and it cannot. */
export function obstacleToLeaps({ engineChoice, setup }: Simulation, speed: Speed): string | undefined {
  if (!isLeaping(speed)) return undefined;
  const isAllowed = engineChoice === 'auto' || engineChoice === 'hashlife';
  return (
    obstacleToHashLife(setup) ?? (isAllowed ? undefined : 'Another engine than HashLife has been chosen')
  );
}

import { obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import { isLeaping } from '../../simulation/playback/leaps.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import type { App } from '../shell/app.ts';

function obstacleToLeaps({ engineChoice, setup, playback }: Simulation): string | undefined {
  if (!isLeaping(playback.settings.speed)) return undefined;
  const isAllowed = engineChoice === 'auto' || engineChoice === 'hashlife';
  return (
    obstacleToHashLife(setup) ?? (isAllowed ? undefined : 'Another engine than HashLife has been chosen')
  );
}

/** A speed past `max` can be set on any world, so one that cannot keep it up says why. */
export function installLeapNotice({ simulation, messages }: App): void {
  const cause = 'leaps';
  let told: string | undefined;
  function tell(): void {
    const obstacle = obstacleToLeaps(simulation);
    if (obstacle === told) return;
    told = obstacle;
    if (!obstacle) return messages.withdraw(cause);
    messages.notice(`${obstacle}, so this world goes no faster than at max until it repeats itself.`, {
      cause,
    });
  }
  simulation.on('settings', tell);
  simulation.on('cells', (event) => event.cause === 'step' || tell());
  tell();
}

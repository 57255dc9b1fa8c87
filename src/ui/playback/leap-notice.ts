import type { App } from '../shell/app.ts';
import { obstacleToLeaps } from './leap-obstacle.ts';

/** A speed past `max` can be set on any world, so one that cannot keep it up says why. */
export function installLeapNotice({ simulation, messages }: App): void {
  const cause = 'leaps';
  let told: string | undefined;
  let toldSpeed = simulation.playback.settings.speed;
  function tell(): void {
    const { speed } = simulation.playback.settings;
    // A speed that is left over from another world is no news until this one is played.
    const matters = simulation.playing || speed !== toldSpeed;
    toldSpeed = speed;
    const obstacle = obstacleToLeaps(simulation, speed);
    if (obstacle && !matters) return;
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

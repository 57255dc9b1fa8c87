// Changes to the world's size, edges or rule, with a notice where they do more, or less, than the user may expect.

import { fits, formatSize, sameSize } from '../../base/geometry.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { randomSeed } from '../../cells/soup.ts';
import { soupStartOf } from '../../simulation/history/journal.ts';
import { DEFAULTS, type LifeOptions } from '../../simulation/options.ts';
import type { Configuring } from '../../simulation/simulation.ts';
import type { Edges } from '../../topology/surfaces.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';
import { LAST_CHANGE } from './history-notices.ts';

export async function configureAndTell(
  { simulation, messages }: App,
  options: LifeOptions,
  how?: Configuring,
): Promise<void> {
  // All three join the queue at once, so that play takes no step between them.
  const [before, , after] = await Promise.all([
    simulation.status(),
    simulation.configure(options, how),
    simulation.status(),
  ]);
  const lost = before.population - after.population;
  const cause = LAST_CHANGE;
  if (lost > 0 && !fits(before, after)) {
    const cut = `${formatCount(lost)} cells outside it were cut off`;
    messages.notice(`The middle of the world was kept. ${cut}; Undo brings them back.`, { cause });
  } else if (isUnbounded(after)) return;
  else if (isUnbounded(before)) {
    const wanted = simulation.chosen.size ?? DEFAULTS.size;
    if (fits(before, wanted)) return;
    const need = `The pattern is ${formatSize(before)}, which does not fit ${formatSize(wanted)}`;
    messages.notice(`${need}, so the world is ${formatSize(after)}.`, { cause });
  } else if (soupStartOf(simulation.origin) && fits(before, after) && !sameSize(before, after)) {
    // Resizing keeps the pattern, which for a soup is seldom all that the user wants.
    const offer = { label: 'Fill with a soup', run: () => simulation.start.randomize() };
    messages.notice('The pattern was kept, in the middle of the larger world.', { cause, offer });
  }
}

/** Edges that change part of the way along leave the past as it was, which is seldom what an experiment wants. */
export async function changeEdges(app: App, edges: Edges): Promise<void> {
  const { simulation, messages } = app;
  const { generation: now, tip } = simulation.moment;
  const { earliest } = simulation.timeline;
  // Going back past anything else that was done to the world would lose it.
  const isPlainRun = now > earliest && tip.change.generation <= earliest && !isUnbounded(simulation.setup);
  await configureAndTell(app, { edges });
  if (!isPlainRun) return;
  const step = simulation.nextStep('undo');
  const run = async (): Promise<void> => {
    const { generation } = simulation;
    await Promise.all([simulation.seek(earliest), simulation.configure({ edges })]);
    if (!simulation.playing) await simulation.seek(generation);
  };
  messages.notice(
    `The new edges hold from generation ${formatGeneration(simulation.moment.head.change.generation)} on.`,
    {
      cause: LAST_CHANGE,
      offer: { label: 'Use them from the start', run },
      until: () => simulation.nextStep('undo') !== step,
    },
  );
}

/** Changes the rule under the cells. Ash is mostly as still under a nearby rule as it was, so a soup is offered. */
export async function adoptRule({ simulation, messages }: App, rule: string): Promise<void> {
  await simulation.configure({ rule });
  const run = (): Promise<void> =>
    simulation.start.showOff({ rule, start: 'random', seed: randomSeed(), paused: false });
  messages.notice(`The rule is now ${rule}. What has settled may not stir.`, {
    cause: LAST_CHANGE,
    offer: { label: 'Try it on a soup', run },
  });
}

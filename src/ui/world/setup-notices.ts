// Says so when a change to the world has done more than was asked for.

import { formatSize, sameSize } from '../../base/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import { sameRule } from '../../rules/rule.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import { sameEdges, SURFACES } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';

/** Resizing keeps the pattern, which for a soup is seldom all that the user wants to know. */
export async function configureAndTell({ simulation, messages }: App, options: LifeOptions): Promise<void> {
  const [before] = await Promise.all([simulation.status(), simulation.configure(options)]);
  const after = await simulation.status();
  const fill = { label: 'Fill with a soup', run: () => simulation.randomize() };
  if (after.width < before.width || after.height < before.height) {
    // A playing world's population changes by itself, so a loss is only certain when it is paused.
    const lost = before.population - after.population;
    const cut =
      after.generation === before.generation
        ? `${formatCount(lost)} cells outside it were`
        : 'Anything outside it was';
    if (lost > 0) messages.notice(`The middle of the world was kept. ${cut} cut off; Undo brings them back.`);
  } else if (
    simulation.origin.start === 'random' &&
    !simulation.origin.loaded &&
    formatSize(after) !== formatSize(before)
  ) {
    messages.notice('The pattern was kept, in the middle of the larger world.', fill);
  }
}

/** For a pattern, which may bring its own rule, size and edges. */
export function tellOfNewSetup({ simulation, messages }: App, before: Setup): void {
  const { rule, size, edges } = simulation.setup;
  const news = [
    !sameRule(rule, before.rule) && `the rule ${rule.name}`,
    !sameSize(size, before.size) && `${formatSize(size)} cells`,
    !sameEdges(before, simulation.setup) && SURFACES[edges].phrase,
  ].filter((item) => item !== false);
  if (news.length > 0)
    messages.notice(`For this pattern, the world now has ${new Intl.ListFormat('en').format(news)}.`);
}

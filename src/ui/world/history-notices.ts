// Says what has happened to the world as a whole: that it was replaced, or left half way through a jump.

import { formatSize, sameSize } from '../../base/geometry.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { isSoupStart, textOfStart } from '../../cells/shaped-starts.ts';
import type { Setup } from '../../engines/engine.ts';
import { sameRule } from '../../rules/rule.ts';
import type { Journal } from '../../simulation/history/journal.ts';
import type { Direction } from '../../simulation/history/undo-stack.ts';
import { surfaceOf } from '../../topology/surfaces.ts';
import { isUnbounded, sameEdges } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';

/** Each of these messages is true only until the next thing happens to the world, so they share one cause. */
export const LAST_CHANGE = 'last change';
const LONGEST_NAME = 60;

function arrivalOf({ origin, base, changes }: Journal): string {
  const { info, loaded, start } = origin;
  const replaced = (subject: string): string => `${subject} has replaced the world.`;
  const name =
    info.name && info.name.length > LONGEST_NAME ? `${info.name.slice(0, LONGEST_NAME)}…` : info.name;
  // A file's name may be any word, such as "start".
  if (name) return replaced(/^[a-z]/.test(name) ? `“${name}”` : name);
  if (loaded) return replaced('A pattern');
  if (isSoupStart(start)) return replaced(textOfStart(start) === undefined ? 'A soup' : 'Your text');
  // A timeline that begins late has its first edits in its base.
  const isDrawing = base.generation > 0 || changes.some(({ flips }) => flips);
  return isDrawing ? replaced('A drawing') : 'The world is now empty.';
}

/** A pattern may bring its own rule, size and edges. */
function newsOf(before: Setup, setup: Setup): string {
  const news = [
    !sameRule(setup.rule, before.rule) && `the rule ${setup.rule.name}`,
    !sameSize(setup.size, before.size) && !isUnbounded(setup) && `${formatSize(setup.size)} cells`,
    !sameEdges(setup, before) && surfaceOf(setup).phrase,
  ].filter((item) => item !== false);
  return news.length > 0 ? ` It has ${new Intl.ListFormat('en').format(news)}.` : '';
}

/** Undoes or redoes one step, and says what that was. */
export async function retrace({ simulation, messages }: App, direction: Direction): Promise<void> {
  if (simulation.nextStep(direction)?.moment) simulation.pause();
  const label = await simulation[direction]();
  if (label) messages.notice(`${direction === 'undo' ? 'Undid' : 'Redid'} ${label}.`, { cause: LAST_CHANGE });
}

export function installHistoryNotices(app: App): void {
  const { simulation, messages } = app;
  simulation.on('replace', ({ left, by }) => {
    messages.withdraw(LAST_CHANGE);
    if (by !== 'request') return;
    const step = simulation.nextStep('undo');
    const text =
      arrivalOf(simulation.journal('beginning')) + newsOf(left.head.change.setup, simulation.setup);
    messages.notice(text, {
      cause: LAST_CHANGE,
      offer: { label: 'Undo', run: () => retrace(app, 'undo') },
      // After another change, the offer would undo that one instead.
      until: () => simulation.nextStep('undo') !== step,
    });
  });
  simulation.on('interrupted', ({ generation, target }) => {
    const text = `Cancelled at generation ${formatGeneration(generation)}, on the way to ${formatGeneration(target)}.`;
    messages.notice(text, {
      cause: 'interrupted',
      offer: { label: 'Carry on', run: () => simulation.seek(target) },
      until: (change) => change === 'begin' || simulation.generation !== generation,
    });
  });
}

import { TEXT_PREFIX, textOfStart } from '../../cells/shaped-starts.ts';
import { soupStartOf } from '../../simulation/history/journal.ts';
import type { App } from '../shell/app.ts';

/** The words of a world that began as text. */
export function addTextField({ simulation, panel }: App): void {
  const text = (): string | undefined => textOfStart(soupStartOf(simulation.origin) ?? '');
  panel.top.field(
    'Text',
    () => text() ?? '',
    (typed) => simulation.start.reset({ start: TEXT_PREFIX + typed }),
    { isShown: () => text() !== undefined },
  );
}

// Options that only the page has. They come from its address, which `serve` or an element may write.

import { type Goal, parseGoal } from '../analysis/stop/stop-conditions.ts';
import { misuse } from '../base/errors.ts';
import { oneOf } from '../base/checks.ts';
import { parseSwitch } from './options.ts';

/** Those that `serve` takes. */
export const PAGE_OPTION_NAMES = ['ui', 'until', 'then'] as const;

export interface PageOptions {
  readonly hidesControls: boolean;
  readonly explains: boolean;
  /** Where play stops, and whether a new soup then follows. */
  readonly stop?: { readonly goal: Goal; readonly reseed: boolean };
}

export function parsePageOptions(given: Readonly<Partial<Record<string, string>>>): PageOptions {
  const { ui = '1', explain = '0', until, then } = given;
  const hidesControls = ['0', 'false'].includes(oneOf('option ui', ui, ['1', '0', 'true', 'false']));
  const explains = parseSwitch('explain', explain);
  const reseed = oneOf('option then', then ?? 'stop', ['stop', 'reseed']) === 'reseed';
  if (until !== undefined) return { hidesControls, explains, stop: { goal: parseGoal(until), reseed } };
  if (reseed) throw misuse('The option then needs until, such as until=settled.');
  return { hidesControls, explains };
}

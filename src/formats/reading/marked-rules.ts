// History and Super rules mark the cells of a base rule: odd states are alive.

import { isRule, parseRule } from '../../rules/parse-rule.ts';
import { MARKED_STATES, splitMarks } from '../../rules/tree/marked-rule.ts';

/** The base rule, if a file's marks are not wanted, or if its base can have none here. */
export function standInFor(
  text: string,
  dropsMarks: boolean,
): { ruleText: string; statesInFile: number } | undefined {
  const name = /^MAP/i.test(text) ? undefined : splitMarks(text);
  if (!name || !isRule(name.baseText) || parseRule(name.baseText).kind === 'tree') return undefined;
  if (!dropsMarks && isRule(text)) return undefined;
  return { ruleText: name.baseText, statesInFile: MARKED_STATES[name.marks] };
}

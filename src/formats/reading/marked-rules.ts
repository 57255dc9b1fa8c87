// History and Super rules mark the cells of a base rule: odd states are alive. Super's first seven states are History's.

import { isRule, parseRule } from '../../rules/parse-rule.ts';

const MARKED_RULE = /^(?!MAP)(.+)(history|super)$/i;
export const BOUNDARY_STATE = 6;
/** Beside a boundary, Super wipes these dead cells where History would let them be born. */
const SUPER_LABELS = [8, 14, 16, 18, 20, 22, 24];

/** What runs a file whose marks cannot all be kept: the History rule if it may, and else the base rule. */
export function standInFor(
  text: string,
  dropsMarks: boolean,
): { ruleText: string; statesInFile: number } | undefined {
  const [, base, marks] = MARKED_RULE.exec(text) ?? [];
  if (!marks || !isRule(base) || parseRule(base).kind === 'tree') return undefined;
  if (!dropsMarks && isRule(text)) return undefined;
  const ruleText = !dropsMarks && isRule(`${base}History`) ? `${base}History` : base;
  return { ruleText, statesInFile: /super/i.test(marks) ? 26 : 7 };
}

/** Whether other cells might live under the stand-in. Only a boundary acts on life. */
export function needsOwnRule(states: ReadonlySet<number>, isHistory: boolean): boolean {
  return states.has(BOUNDARY_STATE) && (!isHistory || SUPER_LABELS.some((label) => states.has(label)));
}

// A worker's job: to read some of a collection's files.

import { hasCode, messageOf } from '../../base/errors.ts';
import type { JobControl } from '../../base/worker-pool.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import { missingRuleIn, refusedRuleIn } from '../../rules/refusals.ts';
import { withoutExtension } from '../file-name.ts';
import type { AnyPattern } from '../pattern.ts';
import { readAnyPattern } from '../read.ts';
import type { Summary } from './collection.ts';
import { likenessOf } from './thumbnail.ts';

const LONGEST_NAME = 200;
const LONGEST_COMMENTS = 20_000;

/** It has both if the cells could be read, but not with their rule. */
export interface Reading {
  readonly summary?: Summary;
  readonly refusal?: string;
  /** The rule that the refusal is about. */
  readonly refusedRule?: string;
}

function summaryOf(pattern: AnyPattern): Summary {
  const { name = '', author = '', comments } = pattern.info;
  const { size, thumbnail } = likenessOf(pattern);
  const ruleText = pattern.ruleFile ?? pattern.rule;
  const rule = ruleText === undefined ? undefined : parseRule(ruleText);
  const highest = thumbnail.dots.reduce(
    (most, value, at) => (at % 3 === 2 && value > most ? value : most),
    1,
  );
  return {
    // Many a pattern is named after its file, ending and all.
    name: withoutExtension(name.slice(0, LONGEST_NAME)),
    author: author.slice(0, LONGEST_NAME),
    comments: comments.join('\n').slice(0, LONGEST_COMMENTS),
    rule: pattern.rule?.slice(0, LONGEST_NAME) ?? '',
    states: Math.max(rule?.states ?? 2, highest + 1),
    ...(rule?.kind === 'tree' && rule.colours && { colours: rule.colours }),
    ...size,
    thumbnail,
  };
}

async function read(bytes: Uint8Array, signal?: AbortSignal): Promise<Reading> {
  try {
    return { summary: summaryOf(await readAnyPattern(bytes, { signal })) };
  } catch (error) {
    if (hasCode(error, 'cancelled')) throw error;
    const refusal = messageOf(error);
    const missing = missingRuleIn(error);
    const refusedRule = refusedRuleIn(error);
    if (!hasCode(error, 'unsupported-rule') && !hasCode(error, 'invalid-rule'))
      return { refusal, refusedRule };
    const cells = await readAnyPattern(bytes, { signal, ignoreRule: true }).catch(() => undefined);
    const summary: Summary | undefined = cells && {
      ...summaryOf(cells),
      rule: (cells.rule ?? refusedRule ?? '').slice(0, LONGEST_NAME),
      ruleFault: missing ? 'missing' : 'unsupported',
    };
    return { summary, refusal, refusedRule };
  }
}

export async function summarise(files: Uint8Array[], { signal }: JobControl<never>): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const bytes of files) readings.push(await read(bytes, signal));
  return readings;
}

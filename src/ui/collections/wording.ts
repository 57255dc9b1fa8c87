// What is said of collections, in messages, in their list and on their patterns' cards.

import type { CollectedPattern, Collection } from '../../formats/collection/collection.ts';
import { rememberedRuleNames } from '../../storage/remembered-rules.ts';
import { countOf } from '../shell/wording.ts';

export function describeContents({ patterns, ruleFiles }: Collection): string {
  const counts = [
    patterns.length > 0 && countOf(patterns.length, 'pattern'),
    ruleFiles.length > 0 && countOf(ruleFiles.length, 'rule file'),
  ];
  return counts.filter(Boolean).join(' and ');
}

/** A test of whether a pattern's rule file is in none of these collections, and is not remembered either. */
export function lacksRuleFile(collections: readonly Collection[]): (pattern: CollectedPattern) => boolean {
  const collected = collections.flatMap(({ ruleFiles }) => ruleFiles.map(({ name }) => name));
  const atHand = new Set([...collected, ...rememberedRuleNames()]);
  return ({ rule, ruleFault }) => ruleFault === 'missing' && !atHand.has(rule);
}

export function describeMissingRules(lacking: readonly CollectedPattern[]): string {
  const [shortest] = lacking.map(({ rule }) => rule).sort((a, b) => a.length - b.length);
  const file = `${shortest}.rule`;
  if (lacking.length === 1) return `One pattern needs the file ${file}.`;
  return `${countOf(lacking.length, 'pattern')} need rule files, such as ${file}. Add the folder that has them: Golly’s is Rules.`;
}

// A hunt of Catagolue's soups, in the text that apgsearch sends to Catagolue. It is only ever written to a file.

import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import manifest from '../../../package.json' with { type: 'json' };
import { censusRuleOf } from '../../analysis/census/check-rule.ts';
import { misuse } from '../../base/errors.ts';
import { henselNameOf } from '../../rules/binary/count-notation.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import type { CatagolueSettings, HuntEntry, HuntFindings, HuntSettings } from './types.ts';

export function checkHasHaul(settings: HuntSettings): asserts settings is CatagolueSettings {
  if (!('root' in settings))
    throw misuse("Only a hunt of Catagolue's soups has a haul. Give it a root or a symmetry.");
}

export function haulOf({ settings, totals, objects }: HuntFindings): string {
  checkHasHaul(settings);
  const { root, symmetry, rule } = settings;
  const samplesOf = ({ example, laterExamples }: HuntEntry): string =>
    [example, ...laterExamples].map(({ seed }) => String(seed).slice(root.length)).join(' ');
  return [
    `@VERSION torus-life-${manifest.version}`,
    `@MD5 ${bytesToHex(md5(utf8ToBytes(root)))}`,
    `@ROOT ${root}`,
    `@RULE ${henselNameOf(censusRuleOf(parseRule(rule)))
      .replace('/', '')
      .toLowerCase()}`,
    `@SYMMETRY ${symmetry}`,
    // Soups that were given up are in no row. To count them here would say that they had left nothing.
    `@NUM_SOUPS ${totals.soups}`,
    `@NUM_OBJECTS ${totals.objects}`,
    '',
    '@CENSUS TABLE',
    ...objects.map(({ apgcode, count }) => `${apgcode} ${count}`),
    '',
    '@SAMPLE_SOUPIDS',
    ...objects.map((entry) => `${entry.apgcode} ${samplesOf(entry)}`),
    '',
  ].join('\n');
}

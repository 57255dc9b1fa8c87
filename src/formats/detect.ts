import { LifeError } from '../core/errors.ts';
import type { Lines } from './lines.ts';
import { findRleHeader, looksLikeRuns } from './rle.ts';
import { hasApgcode } from './apgcode.ts';

export async function detect(lines: Lines): Promise<{ kind: 'rle' | 'apgcode'; line: number }> {
  while (await lines.next()) {
    const head = lines.head();
    if (head.startsWith('#')) continue;
    if (findRleHeader(head) || looksLikeRuns(head)) return { kind: 'rle', line: lines.number };
    if (hasApgcode(head)) return { kind: 'apgcode', line: lines.number };
  }
  throw new LifeError('invalid-pattern', 'No pattern was found.');
}

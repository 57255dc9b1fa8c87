import { LifeError } from '../../base/errors.ts';
import type { Pattern } from '../pattern.ts';
import { textOf } from '../text/lines.ts';
import type { Detected } from './detect.ts';

/** The fewest cells that can outlive a generation in Life. */
const FEWEST_CELLS = 3;

/**
 * Refuses text such as `...`, `x` or `100`, which is a pattern only by accident. With no header, comment or
 * closing "!" to show that one was meant, it takes a board of two rows and two columns, with a few live cells.
 */
export function refuseStrayText(pattern: Pattern, { kind }: Detected, text: Uint8Array): void {
  const { cells, extent = cells.bounds(), info } = pattern;
  const isBareRuns = kind === 'rle' && !/[!=]/.test(textOf(text, 0, 1024));
  const isGuessed = isBareRuns || ['picture', 'sheet', 'literal', 'pairs'].includes(kind);
  const isLabelled = info.name !== undefined || pattern.rule !== undefined || textOf(text, 0, 1) === '!';
  const isBoard = extent && Math.min(extent.width, extent.height) > 1 && cells.population() >= FEWEST_CELLS;
  if (!isGuessed || isBoard || (isLabelled && cells.tiles.size > 0)) return;
  throw new LifeError(
    'invalid-pattern',
    'The pasted text does not look like a pattern. If it is one, save it as a file and open that.',
  );
}

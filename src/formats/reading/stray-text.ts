import type { AnyPattern } from '../pattern.ts';
import { badPattern } from '../refusals.ts';
import { HEAD_BYTES, textOf } from '../text/lines.ts';
import type { Detected } from './detect.ts';

/** The fewest cells that can outlive a generation in Life. A board with fewer counts only if it has `LEAST_AREA`. */
const FEWEST_CELLS = 3;
const LEAST_AREA = 16;
/** A world may be as small or as narrow as it likes, if it is spelt exactly as we write it. */
const OWN_CSV = /^[01](?:[,\n][01]){2,}[,\n]?$/;
const BANG = 33;

/** Refuses text such as `...`, `x` or `100`, which has nothing to show that it is meant as a pattern. */
export function refuseStrayText(pattern: AnyPattern, { kind }: Detected, text: Uint8Array): void {
  const isGuessed = kind === 'runs' ? !text.includes(BANG) : ['drawing', 'sheet', 'literal'].includes(kind);
  const start = textOf(text, 0, HEAD_BYTES);
  const isLabelled = kind === 'drawing' && /^\s*!(?!\[)/.test(start);
  if (!isGuessed || 'tree' in pattern || isLabelled || OWN_CSV.test(start)) return;
  const { width, height } =
    (kind !== 'runs' && pattern.extent) || (pattern.cells.bounds() ?? { width: 0, height: 0 });
  const isEnough = width * height >= LEAST_AREA || pattern.cells.population() >= FEWEST_CELLS;
  if (Math.min(width, height) > 1 && isEnough) return;
  throw badPattern(
    'No pattern was found: with no header or comment, it takes two rows, two columns and three live cells to make one.',
  );
}

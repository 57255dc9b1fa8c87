// Golly's bounded grids, written after a rule: `B3/S23:T300,200`.

import { LifeError, quoted } from '../base/errors.ts';
import { MAX_SIDE, type Size } from '../base/geometry.ts';
import { EDGE_NAMES, type Edges, SURFACES } from './topology.ts';

/** The bounded grid in a rule's suffix. A side of 0 is unbounded, as in Golly. */
export interface Grid extends Size {
  readonly edges: Edges;
}

const SUFFIX = /^([TPKCS])(\d+)\*?([+-]\d+)?(?:[,X](\d+)\*?([+-]\d+)?)?$/;
const UNSUPPORTED: Record<string, string> = { K: 'a Klein bottle', C: 'a cross-surface', S: 'a sphere' };

/** Parts a rule from its grid. The rule comes back as written, unchecked. */
export function splitGrid(ruleText: string): { rule: string; grid?: Grid } {
  const colon = ruleText.indexOf(':');
  if (colon < 0) return { rule: ruleText.trim() };
  const rule = ruleText.slice(0, colon).trim();
  const grid = parseGrid(ruleText.slice(colon + 1));
  return grid ? { rule, grid } : { rule };
}

function parseGrid(text: string): Grid | undefined {
  const suffix = text.replace(/\s/g, '').toUpperCase();
  if (suffix === '') return undefined;
  const subject = `The grid ${quoted(`:${text.trim()}`)}`;
  const match = SUFFIX.exec(suffix);
  if (!match || (suffix.includes('*') && match[1] !== 'K')) {
    throw new LifeError(
      'invalid-rule',
      `${subject} makes no sense. Write :T300,200 for a torus, or :P300,200 for dead edges.`,
    );
  }
  const [, kind, across, shiftAcross = '0', down = across, shiftDown = '0'] = match;
  const shifted = Number(shiftAcross) !== 0 || Number(shiftDown) !== 0;
  const surface = UNSUPPORTED[kind] ?? (shifted && `a shifted ${kind === 'T' ? 'torus' : 'plane'}`);
  if (surface) {
    throw new LifeError(
      'unsupported-rule',
      `${subject} is ${surface}, which is not supported. Worlds are plain tori (:T) or have dead edges (:P).`,
    );
  }
  const [width, height] = [Number(across), Number(down)];
  if (width > MAX_SIDE || height > MAX_SIDE) {
    throw new LifeError('unsupported-rule', `${subject} is too large: the limit is ${MAX_SIDE}x${MAX_SIDE}.`);
  }
  const edges = EDGE_NAMES.find((name) => SURFACES[name].letter === kind)!;
  return width + height === 0 ? undefined : { width, height, edges };
}

export function joinGrid(rule: string, grid: Grid | undefined): string {
  return grid ? `${rule}:${SURFACES[grid.edges].letter}${grid.width},${grid.height}` : rule;
}

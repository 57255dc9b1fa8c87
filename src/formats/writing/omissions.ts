import { surfaceOf } from '../../topology/surfaces.ts';
import { sameEdges, torusOf } from '../../topology/topology.ts';
import type { PatternFacts } from '../pattern.ts';
import { CONWAY } from './writer.ts';

/**
 * What a file with no comments cannot say about a pattern, as a list in words, or '' if nothing is lost. A matrix shows
 * the world's size and the cells' places by itself, and opens as a torus.
 */
export function omissionsOf({ rule, grid, generation, info }: PatternFacts): string {
  const omissions = [
    rule !== undefined && rule !== CONWAY && `the rule ${rule}`,
    generation > 0 && `the generation (${generation.toLocaleString('en')})`,
    grid && !sameEdges(grid, torusOf(grid)) && `the kind of edges (${surfaceOf(grid).label.toLowerCase()})`,
    info.name && 'the name',
    info.author && 'the author',
    info.comments.length > 0 && 'the comments',
  ].filter((omission): omission is string => Boolean(omission));
  return new Intl.ListFormat('en-GB').format(omissions);
}

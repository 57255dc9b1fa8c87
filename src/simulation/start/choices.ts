// Which size, edges and density a new world gets: the table "What a world gets" in docs/library.md. The page, its
// address, the element, the library and the command all come through here.

import { formatSize, type Size } from '../../base/geometry.ts';
import type { AnyPattern } from '../../formats/pattern.ts';
import { namedRuleOf } from '../../rules/named-rules.ts';
import type { Rule } from '../../rules/rule.ts';
import { objectionTo } from '../../topology/check-topology.ts';
import { boundedEdgesOf, type Edges, isUnbounded, type Topology } from '../../topology/topology.ts';
import { DEFAULTS, type Options } from '../options.ts';

/** What the user has asked for by name. Whatever a file, a scene or a rule brings never gets in here. */
export type Choices = Partial<Pick<Options, 'size' | 'edges' | 'density'>>;

/** The world that a pattern is to be placed in. */
export interface Ground {
  readonly edges: Edges;
  /** The pattern must fit this. A side of 0 is left free. */
  readonly size?: Size;
  /** A free side begins as this, and grows to hold the pattern. */
  readonly least: Size;
  /** What the user should be told of it. */
  readonly notice?: string;
}

/** A smaller matrix is more likely a glider than a world. */
const SMALLEST_BOARD_SIDE = 8;

/** The choices once these options have been asked for too. To name a size is to ask for a world that has one. */
export function withChoices(chosen: Choices, asked: Choices): Choices {
  const { size = chosen.size, density = chosen.density } = asked;
  const leavesPlane = asked.size && chosen.edges && isUnbounded({ edges: chosen.edges });
  const edges = asked.edges ?? (leavesPlane ? undefined : chosen.edges);
  return { ...(size && { size }), ...(edges && { edges }), ...(density !== undefined && { density }) };
}

/** A size and edges that were chosen for different worlds may not go together. Then those of `world` are taken. */
export function reconciled(chosen: Choices, world: Topology): Choices {
  return objectionTo(groundOfSoup(chosen)) && !isUnbounded(world)
    ? { ...chosen, size: world.size, edges: world.edges }
    : chosen;
}

/** `chosen` takes in what was asked in the same call, here and for a built-in pattern. */
export function groundOfSoup({ size = DEFAULTS.size, edges = DEFAULTS.edges }: Choices): Topology {
  return { size, edges };
}

export function groundOfBuiltIn(asked: Choices, chosen: Choices): Ground {
  const edges = chosen.edges ?? (chosen.size ? DEFAULTS.edges : 'open');
  return { edges, size: asked.size, least: chosen.size ?? DEFAULTS.size };
}

export function groundOfFile(pattern: AnyPattern, asked: Choices, chosen: Choices): Ground {
  const { grid, isMatrix } = pattern;
  const extent = 'tree' in pattern ? undefined : pattern.extent;
  const least = chosen.size ?? DEFAULTS.size;
  const isBoard = isMatrix && extent && Math.min(extent.width, extent.height) >= SMALLEST_BOARD_SIDE;
  const size = asked.size ?? grid ?? (isBoard ? extent : undefined);
  if (asked.edges) return { edges: asked.edges, size, least };
  if (asked.size) return { edges: grid ? boundedEdgesOf(grid) : 'torus', size, least };
  if (grid || !isMatrix || !extent) return { edges: grid?.edges ?? 'open', size, least };
  const notice = isBoard
    ? `The ${formatSize(extent)} matrix is the whole world: a torus of that size.`
    : `The ${formatSize(extent)} matrix has a side under ${SMALLEST_BOARD_SIDE}, so it is on the open plane. For a torus, give a size.`;
  return { edges: isBoard ? 'torus' : 'open', size, least, notice };
}

/** A Larger than Life soup lives only in a narrow band of densities, so each that has a name brings its own. */
export function ownDensityOf(rule: Rule): number | undefined {
  const start = rule.kind === 'range' ? namedRuleOf(rule)?.start : undefined;
  return start && 'density' in start ? Number(start.density) : undefined;
}

export function densityOfSoup(rule: Rule, chosen: Choices): number {
  return chosen.density ?? ownDensityOf(rule) ?? DEFAULTS.density;
}

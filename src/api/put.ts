// What `put` adds to a world. It turns, runs and fits a pattern with the code of the page's stamp.

import { invalid, numberOf, oneOf, textOf, wholeNumber } from '../base/checks.ts';
import { hasCode, LifeError, misuse, quoted, tooLarge } from '../base/errors.ts';
import { formatSize, type Point, wrap } from '../base/geometry.ts';
import type { TaskControl } from '../base/tasks.ts';
import { checkClipTiles, type Clip, cropClip, type Stamping } from '../cells/clip.ts';
import { type Turn, turnClip } from '../cells/transforms.ts';
import type { Pattern } from '../formats/pattern.ts';
import { type PatternSource, readPattern } from '../formats/read.ts';
import { BUILT_IN_PATTERNS, cellsOf } from '../patterns/built-in.ts';
import { phaseCount } from '../rules/binary/phases.ts';
import type { Rule } from '../rules/rule.ts';
import { misfitOf } from '../simulation/misfit.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { withTwoStates } from '../simulation/start/initial-world.ts';
import { checkStates } from '../simulation/start/placement.ts';
import { sidesOf, type Topology } from '../topology/topology.ts';
import { MOST_PHASES, phaseOf } from '../world/alone.ts';
import type { PutOptions } from './life.ts';
import { cellAt, type Unchecked } from './places.ts';

/** Text like this that is no pattern was meant as a name. */
const LIKE_A_NAME = /^[a-z][\w' -]{1,40}$/i;

type Found = Pick<Pattern, 'cells' | 'rule' | 'generation' | 'warnings'>;

async function patternIn(source: PatternSource, rule: Rule, control: TaskControl): Promise<Found> {
  const name = typeof source === 'string' && LIKE_A_NAME.test(source) ? textOf(source) : undefined;
  const builtIn = name && BUILT_IN_PATTERNS.find((one) => one.id === name || one.name.toLowerCase() === name);
  if (builtIn) return { cells: cellsOf(builtIn), rule: builtIn.rule, generation: 0n, warnings: [] };
  try {
    // As `load` reads it when it is given a rule.
    const pattern = await readPattern(source, {
      ...control,
      ignoreRule: true,
      dropsMarks: rule.kind !== 'tree',
    });
    return rule.states === 2 ? withTwoStates(pattern) : pattern;
  } catch (cause) {
    if (!name || !hasCode(cause, 'invalid-pattern')) throw cause;
    const message = `${quoted(name)} is neither a pattern nor the name of a built-in one, such as glider.`;
    throw new LifeError('invalid-pattern', message, { cause });
  }
}

function turnsIn({ turns = 0, flip = false }: Unchecked<PutOptions>, isHexagonal: boolean): Turn[] {
  const count = numberOf(turns);
  if (!Number.isSafeInteger(count)) throw invalid('number of turns', turns, 'a whole number');
  const rotation = Array<Turn>(wrap(count, isHexagonal ? 6 : 4)).fill('clockwise');
  const mirror = oneOf('flip', flip === 0 || flip === 1 ? Boolean(flip) : flip, ['true', 'false', 'x', 'y']);
  return mirror === 'false' ? rotation : [...rotation, mirror === 'y' ? 'topToBottom' : 'leftToRight'];
}

function checkFit(world: Topology, { size, corner }: Stamping): void {
  const misfit = misfitOf(world, { ...corner, ...size });
  if (!misfit) return;
  const sides = sidesOf(world).join('x');
  if (misfit === 'larger')
    throw tooLarge(`The pattern is ${formatSize(size)}, which does not fit a ${sides} world.`);
  const pattern = `${formatSize(size)} pattern at (${corner.x}, ${corner.y})`;
  throw misuse(`The ${pattern} would hang over the edge of the ${sides} world.`);
}

function warningsAbout(pattern: Found, phase: number, { setup: { rule }, generation }: World): string[] {
  const warnings = [...pattern.warnings];
  const ownNames = [rule.name, rule.kind === 'tree' ? rule.base?.name : undefined];
  if (pattern.rule !== undefined && !ownNames.includes(pattern.rule))
    warnings.push(`The pattern was made for ${pattern.rule}, but runs under the world's rule, ${rule.name}.`);
  const parity = (pattern.generation + BigInt(Math.abs(phase))) % 2n;
  if (phaseCount(rule) > 1 && parity !== generation % 2n)
    warnings.push(
      `This rule's background blinks, so at this phase the pattern behaves as itself only if it is put at an ${parity ? 'odd' : 'even'} generation.`,
    );
  return warnings;
}

type World = Pick<Simulation, 'setup' | 'generation'>;

/** Call it in the edit's turn, when the world's rule and size are known. */
export async function stampingToPut(
  source: PatternSource,
  options: Unchecked<PutOptions>,
  world: World,
  control: TaskControl,
): Promise<{ stamping: Stamping; warnings: string[] }> {
  const { setup } = world;
  const { rule } = setup;
  const { x = 0, y = 0, phase: askedPhase = 0 } = options;
  const corner: Point = cellAt(setup, x, y);
  const isHexagonal = rule.neighbourhood === 'hexagonal';
  const turns = turnsIn(options, isHexagonal);
  const phase = wholeNumber('phase', askedPhase, -MOST_PHASES, MOST_PHASES);

  const pattern = await patternIn(source, rule, control);
  checkClipTiles(pattern.cells.tiles.size);
  checkStates(pattern.cells, rule);
  let clip: Clip = await cropClip(
    pattern.cells,
    pattern.cells.bounds() ?? { x: 0, y: 0, width: 1, height: 1 },
  );
  for (const turn of turns) clip = await turnClip(clip, turn, isHexagonal);
  const stamping = await phaseOf(
    { ...clip, corner },
    { rule, generation: pattern.generation % 2n },
    phase,
    control,
  );

  const warnings = warningsAbout(pattern, phase, world);
  if (stamping.cells.tiles.size > 0) checkFit(setup, stamping);
  else
    warnings.push(
      `The pattern has no live cells${phase !== 0 ? ` at phase ${phase}` : ''}, so nothing was added.`,
    );
  return { stamping, warnings };
}

// What is spliced into the shaders for a world's rule and edges: see `expandShader`.

import type { Circuit } from '../../rules/circuit/circuit.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { printCircuit } from '../../rules/circuit/print-circuit.ts';
import { LIFE_FOR_ANY_GATES, LIFE_FOR_FIXED_GATES } from '../../rules/circuit/three-input-life.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import type { BinaryRule, Rule } from '../../rules/rule.ts';
import { surfaceOf } from '../../topology/surfaces.ts';
import { hasPlainSeams, type Topology, wallsOf, wrapsOf } from '../../topology/topology.ts';
import type { BinarySetup, Setup } from '../engine.ts';
import { COLOUR_MEANINGS, FRESH, TONES } from '../sampling.ts';
import { LONE_LEVEL, LONE_WARMTH } from '../warmth.ts';
import type { KernelShape } from './kernel-shape.ts';
import type { ShaderValues } from './shader-template.ts';

/** In a shorter pass, reordering the cells as `interleave.wgsl` does costs more than the shifts that it saves. */
const FEWEST_TO_INTERLEAVE = 12;

/** How a shading language spells the parts of a rule's body. */
export interface RuleSyntax {
  readonly declare: string;
  readonly planes: string;
}

/** The array's type is spelled out, as Safari 26 miscompiles a constructor that is named through an alias. */
export const WGSL: RuleSyntax = { declare: 'let', planes: 'array<Word, PLANES>' };
export const GLSL: RuleSyntax = { declare: 'Word', planes: 'Word[PLANES]' };

function printPhase(circuit: Circuit, { declare, planes }: RuleSyntax): string {
  const { statements, outputs } = printCircuit(circuit, {
    declare,
    zero: 'Word(0u)',
    age: (plane) => `ages[${plane}]`,
  });
  return [...statements, `return ${planes}(${outputs.join(', ')});`].join('\n  ');
}

/** The body of `apply_rule`. Of two circuits, the shader's `is_odd` picks one. */
export function printRule(circuits: readonly Circuit[], syntax: RuleSyntax): string {
  const [even, odd] = circuits.map((circuit) => printPhase(circuit, syntax));
  return odd ? `if (is_odd) { ${odd} }\n${even}` : even;
}

/** Whether the shaders must gather what lies beyond the edges. A plain torus and dead edges have a quicker way. */
export function gathersSeams(topology: Topology): boolean {
  const wraps = wrapsOf(topology);
  return !hasPlainSeams(topology) || wraps.x !== wraps.y;
}

/** What the shader `resolve` needs spliced in. It depends on the edges alone, and not on the size. */
export function surfaceShaderValues(topology: Topology): ShaderValues {
  const { x, y, joinsAdjacent = false } = surfaceOf(topology);
  const wraps = wrapsOf(topology);
  return {
    JOINED: `${wraps.x}, ${wraps.y}`,
    TWISTED: `${x.twisted ?? false}, ${y.twisted ?? false}`,
    SHIFT: `${x.shift ?? 0}, ${y.shift ?? 0}`,
    JOINS_ADJACENT: joinsAdjacent,
  };
}

/** How the shader `seams` is to join the world's edges. */
function seamShaderValues(setup: Setup): ShaderValues {
  const isPlain = !gathersSeams(setup);
  return {
    ...surfaceShaderValues(setup),
    IS_PLAIN: isPlain,
    SEAMS: isPlain ? 'seams-plain' : 'seams-gathered',
    DEAD_EDGES: wallsOf(setup) !== undefined,
    RAGGED: wrapsOf(setup).x && setup.size.width % 128 !== 0,
  };
}

/** A software GPU has no three-input gates. */
export function circuitsForRealGpu(rule: BinaryRule, anyGates: boolean | undefined): Circuit[] {
  if (rule.id !== parseRule('B3/S23').id) return compileRule(rule);
  return [anyGates ? LIFE_FOR_ANY_GATES : LIFE_FOR_FIXED_GATES];
}

/** What a step shader needs spliced in, for a pass that begins at each of the rule's phases. B0 rules may have two. */
export function stepShaderValues(shape: KernelShape, setup: BinarySetup, syntax: RuleSyntax): ShaderValues[] {
  const steps = shape.rows + 2 * shape.generations;
  // Only real GPUs are given the shared kernel.
  const circuits =
    shape.kind === 'shared' ? circuitsForRealGpu(setup.rule, shape.anyGates) : compileRule(setup.rule);
  const inputs = circuits.flatMap(({ nodes }) => nodes.filter((node) => node.kind === 'row'));
  return circuits.map((first, phase) => ({
    RULE: printRule(shape.generations === 1 ? [first] : circuits, syntax),
    PHASES: circuits.length,
    FIRST_PHASE: phase,
    READS_SIDE_SUMS: inputs.some(({ signal }) => signal === 'sideOnes' || signal === 'sideTwos'),
    SHARES_SUMS: inputs.every(
      ({ row, signal }) => row === 'middle' || signal === 'ones' || signal === 'twos',
    ),
    ...seamShaderValues(setup),
    FUSED: shape.generations,
    CELL_ORDER: shape.generations >= FEWEST_TO_INTERLEAVE ? 'interleave' : 'in-line',
    TEXELS: shape.texels,
    PAIRS: 2 * shape.texels,
    OWN_WORDS: 4 * shape.texels,
    WORDS: 4 * shape.texels + 1,
    ROWS: shape.rows,
    STEPS: steps,
    THREADS: shape.threads,
    THREAD_ROWS: steps / shape.threads,
  }));
}

/** What the sampling shaders need spliced in, but for `changes`. */
export const TONE_VALUES: ShaderValues = {
  ...TONES,
  FRESH,
  LONE_LEVEL,
  LONE_WARMTH,
  BY_AGE: COLOUR_MEANINGS.indexOf('age'),
  BY_DENSITY: COLOUR_MEANINGS.indexOf('density'),
};

/**
 * The rule by which the shader `changes` looks ahead. With more than two states it needs none. A two-state rule that
 * is no circuit is taken to kill every cell, so that all live cells count as changing.
 */
function lookaheadOf(rule: Rule, syntax: RuleSyntax): string {
  if (rule.states > 2) return 'return ages;';
  return rule.kind === 'binary' ? printRule(compileRule(rule), syntax) : `return ${syntax.planes}(Word(0u));`;
}

export function changesShaderValues(setup: Setup, syntax: RuleSyntax): ShaderValues {
  return { ...seamShaderValues(setup), RULE: lookaheadOf(setup.rule, syntax), FUSED: 2, TEXELS: 1, ROWS: 1 };
}

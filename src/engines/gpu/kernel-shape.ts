import type { Circuit } from '../../rules/circuit/circuit.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { printCircuit } from '../../rules/circuit/print-circuit.ts';
import { wallsOf, wrapsOf } from '../../topology/topology.ts';
import { kernelKeyOf, type Setup } from '../engine.ts';
import type { Stepper } from '../tiled/backend.ts';
import type { ShaderValues } from './shader-template.ts';

/** One member of the family of step kernels. All compute the same thing; which is fastest depends on the GPU. */
export interface KernelShape {
  /** The shader is `step-<kind>`. */
  readonly kind: 'single' | 'strips' | 'shared';
  /** Generations fused into one pass, at most 16. */
  readonly generations: number;
  /** The width of a thread's span, in texels of 128 cells. */
  readonly texels: 1 | 2;
  /** The height of a strip, or of a workgroup's patch. It divides 256. */
  readonly rows: number;
  readonly threads: number;
}

export function describeShape({ kind, generations, texels, rows, threads }: KernelShape): string {
  return `${kind} ×${generations}, ${128 * texels}×${rows} cells, ${threads} per group`;
}

/** How a shading language spells the parts of a rule's body. */
export interface RuleSyntax {
  readonly declare: string;
  readonly planes: string;
}

export function printRule(circuit: Circuit, { declare, planes }: RuleSyntax): string {
  const { statements, outputs } = printCircuit(circuit, {
    declare,
    zero: 'Word(0u)',
    age: (plane) => `ages[${plane}]`,
  });
  return [...statements, `return ${planes}(${outputs.join(', ')});`].join('\n  ');
}

/** How the shader `seams` is to join the world's edges. */
export function seamShaderValues(setup: Setup): ShaderValues {
  return {
    DEAD_EDGES: wallsOf(setup) !== undefined,
    RAGGED: wrapsOf(setup).x && setup.size.width % 128 !== 0,
  };
}

/** What a step shader needs spliced in: one set, or two for a B0 rule that alternates between two circuits. */
export function stepShaderValues(shape: KernelShape, setup: Setup, syntax: RuleSyntax): ShaderValues[] {
  const steps = shape.rows + 2 * shape.generations;
  return compileRule(setup.rule).map((circuit) => ({
    RULE: printRule(circuit, syntax),
    ...seamShaderValues(setup),
    FUSED: shape.generations,
    TEXELS: shape.texels,
    WORDS: 4 * shape.texels + 1,
    ROWS: shape.rows,
    STEPS: steps,
    THREADS: shape.threads,
    THREAD_ROWS: steps / shape.threads,
  }));
}

/** Keeps a world's compiled kernels, so that asking for one at every step costs nothing. */
export class StepperCache {
  readonly #compile: (shape: KernelShape, setup: Setup) => Promise<Stepper>;
  readonly #steppers = new Map<string, Promise<Stepper>>();

  constructor(compile: (shape: KernelShape, setup: Setup) => Promise<Stepper>) {
    this.#compile = compile;
  }

  get(shape: KernelShape, setup: Setup): Promise<Stepper> {
    const key = `${describeShape(shape)} ${kernelKeyOf(setup)}`;
    if (!this.#steppers.has(key)) this.#steppers.set(key, this.#compile(shape, setup));
    return this.#steppers.get(key)!;
  }
}

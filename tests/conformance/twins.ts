import { formatSize, rectOf } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { tilesUnder } from '../../src/cells/tiles.ts';
import type { Engine, Setup } from '../../src/engines/engine.ts';
import { ReferenceEngine } from '../../src/engines/reference/reference-engine.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import type { Edges } from '../../src/topology/topology.ts';

export type CreateEngine = (setup: Setup) => Promise<Engine>;

export function setupOf(width: number, height: number, rule = 'B3/S23', edges: Edges = 'torus'): Setup {
  return { size: { width, height }, rule: parseRule(rule), edges };
}

export function assertSame(actual: ArrayLike<number>, expected: ArrayLike<number>, what: string) {
  if (actual.length !== expected.length)
    throw new Error(`${what}: ${actual.length} values, not ${expected.length}`);
  for (let index = 0; index < actual.length; index++) {
    if (actual[index] !== expected[index]) {
      throw new Error(`${what}: value ${index} is ${actual[index]}, not ${expected[index]}`);
    }
  }
}

export function assertSameCells(actual: CellMap, expected: CellMap, what: string) {
  if (actual.equals(expected)) return;
  const compare = (x: number, y: number) => {
    if (actual.get(x, y) === expected.get(x, y)) return;
    throw new Error(`${what}: cell (${x}, ${y}) is ${actual.get(x, y)}, not ${expected.get(x, y)}`);
  };
  expected.forEachCell(compare);
  actual.forEachCell(compare);
  throw new Error(`${what}: the cells agree, but their planes are malformed`);
}

/** An engine and the reference, given the same calls and compared cell for cell. */
export class Twins {
  generation = 0;

  constructor(
    readonly engine: Engine,
    readonly reference: Engine,
    readonly setup: Setup,
  ) {}

  get label() {
    const { size, rule, edges } = this.setup;
    return `${rule.name} on ${formatSize(size)} ${edges} at generation ${this.generation}`;
  }

  both<T>(call: (engine: Engine) => Promise<T>) {
    return Promise.all([call(this.engine), call(this.reference)]);
  }

  async step(count: number) {
    await this.both((engine) => engine.step(count, this.generation));
    this.generation += count;
    await this.compare();
  }

  async compare() {
    const [actual, expected] = await this.both((engine) =>
      engine.readTiles(tilesUnder(rectOf(this.setup.size))),
    );
    assertSameCells(new CellMap(actual), new CellMap(expected), this.label);
  }
}

export async function withTwins(create: CreateEngine, setup: Setup, work: (twins: Twins) => Promise<void>) {
  const engine = await create(setup);
  try {
    await work(new Twins(engine, new ReferenceEngine(setup), setup));
  } finally {
    await engine.dispose();
  }
}

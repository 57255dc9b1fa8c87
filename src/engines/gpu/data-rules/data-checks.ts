// Holds the shaders for rules that are data to the reference. A verdict is on the shaders and not on one rule, so the
// rules here are made for the purpose: cheap for the reference, and random, so that any wrong sum or state shows.

import { scramble } from '../../../base/bits.ts';
import { rectOf } from '../../../base/geometry.ts';
import { CellMap } from '../../../cells/cell-map.ts';
import { tilesUnder } from '../../../cells/tiles.ts';
import { parseRule } from '../../../rules/parse-rule.ts';
import type { Rule, TreeRule } from '../../../rules/rule.ts';
import { type Topology, torusOf } from '../../../topology/topology.ts';
import type { Engine, Setup } from '../../engine.ts';
import { ReferenceEngine } from '../../reference/reference-engine.ts';
import { createEngineWithShape, type Gpu } from '../gpu.ts';

/** Square, as a sphere must be, and a little over a texel wide. */
const CHECK_SIDE = 133;

/** Each input has a few nodes, which lead at random to those of the next. Zeros lead to the first, and so to state 0. */
export function randomTreeRule(states: number, nodesPerInput = 5): TreeRule {
  const inputs = [0, 2, 6, 8, 1, 3, 5, 7, 4].map((at) => ({ x: (at % 3) - 1, y: Math.floor(at / 3) - 1 }));
  const perInput = nodesPerInput * states;
  const nodes = new Uint32Array(inputs.length * perInput).map((_, index) => {
    const next = Math.floor(index / perInput) + 1;
    const choice = index % perInput === 0 ? 0 : scramble(index);
    return next === inputs.length ? choice % states : next * perInput + (choice % nodesPerInput) * states;
  });
  const name = `a random tree of ${states} states and ${nodes.length} entries`;
  return {
    id: name,
    name,
    source: name,
    neighbourhood: 'moore',
    kind: 'tree',
    states,
    range: 1,
    inputs,
    nodes,
    trees: 1,
  };
}

/** Each count from 1 to `most` gives birth or survival by chance. `shape` is what follows the N. */
export function randomRangeRule(states: number, range: number, shape: string, most: number): Rule {
  const counts = Array.from({ length: most }, (_, index) => index + 1);
  const [survival, birth] = [1, 2].map((bit) => counts.filter((count) => scramble(count) & bit).join());
  return parseRule(`R${range},C${states},S${survival},B${birth},N${shape}`);
}

/** Cells in every state, with 0 and 1 the commonest. */
export function randomCells({ size, rule }: Setup): CellMap {
  const cells = new CellMap();
  for (let index = 0; index < size.width * size.height; index++) {
    const chance = scramble(index + 1);
    const state = chance % 4 === 0 ? (chance >>> 2) % rule.states : (chance >>> 2) & 1;
    cells.set(index % size.width, Math.floor(index / size.width), state);
  }
  return cells;
}

function setupsToCheck({ rule: { kind, states }, edges }: Setup): Setup[] {
  const onSurface = { size: { width: CHECK_SIDE, height: CHECK_SIDE }, edges };
  if (kind === 'tree') return [{ ...onSurface, rule: randomTreeRule(states) }];
  // Only the first pass knows of edges, so one setup has the world's edges. A range of 16 is the least with a whole band.
  const torus = (side: number): Topology => torusOf({ width: side, height: side });
  return [
    { ...onSurface, rule: randomRangeRule(states, 2, 'M', 24) },
    { ...torus(10), rule: randomRangeRule(states, 16, 'M', 1000) },
    { ...torus(37), rule: randomRangeRule(states, 2, 'W1229377a0144441b21003356c', 50) },
    { ...torus(37), rule: randomRangeRule(states, 2, 'B', 12) },
  ];
}

async function stepOnce(engine: Engine, setup: Setup): Promise<CellMap> {
  try {
    await engine.writeTiles(randomCells(setup).tiles);
    await engine.step(1, 0);
    return new CellMap(await engine.readTiles(tilesUnder(rectOf(setup.size))));
  } finally {
    await engine.dispose();
  }
}

/** Whether the shaders that this world would use agree with the reference. */
export async function dataKernelsAgreeWithCpu(gpu: Gpu, world: Setup): Promise<boolean> {
  const fold = gpu.foldFor(world.size);
  for (const setup of setupsToCheck(world)) {
    const engine = await createEngineWithShape(gpu, setup, gpu.singleShape(setup.size), fold);
    const actual = await stepOnce(engine, setup);
    if (!actual.equals(await stepOnce(new ReferenceEngine(setup), setup))) return false;
  }
  return true;
}

import type { Point } from '../../base/geometry.ts';
import { hashOf, NEXT_TREE, type TreeRule } from '../rule.ts';
import { SequenceTable } from './sequence-table.ts';

/** A tree, by its number in a `TreeBuilder`. A leaf's number is the next state that it gives. */
export type Tree = number;
/** Stands where a line of a table says nothing. */
export const NO_MATCH: Tree = 256;
const FIRST_NODE: Tree = 257;

/** The part of a rule that its tree decides. */
export type CompiledTree = Pick<TreeRule, 'states' | 'inputs' | 'nodes' | 'trees'>;

/** Makes decision trees in which equal branches are one. */
export class TreeBuilder {
  readonly states: number;
  readonly inputs: readonly Point[];
  readonly #nodes = new SequenceTable();

  constructor(states: number, inputs: readonly Point[]) {
    this.states = states;
    this.inputs = inputs;
  }

  /** The tree that looks at one cell, and goes on to `childFor` its state. */
  node(childFor: (state: number) => Tree): Tree {
    const children: Tree[] = [];
    for (let state = 0; state < this.states; state++) children.push(childFor(state));
    return FIRST_NODE + this.#nodes.numberOf(children);
  }

  child(node: Tree, state: number): Tree {
    return this.#nodes.values[(node - FIRST_NODE) * this.states + state];
  }

  /** Lays out the nodes that the `roots` reach, a tree at a time. Their order depends only on what the trees do. */
  finish(roots: readonly Tree[]): CompiledTree {
    const entries: number[] = [];
    for (const root of roots) this.#layOut(root, entries);
    const { states, inputs } = this;
    return { states, inputs, nodes: new Uint32Array(entries), trees: roots.length };
  }

  /** A walk reads every input, so NO_MATCH is a node at each depth, and only then leads on to the next tree. */
  #layOut(root: Tree, entries: number[]): void {
    const { states, inputs } = this;
    let level = [root];
    for (let depth = 1; depth <= inputs.length; depth++) {
      const end = entries.length + level.length * states;
      const below = new Map<Tree, number>();
      for (const node of level) {
        for (let state = 0; state < states; state++) {
          const child = node === NO_MATCH ? NO_MATCH : this.child(node, state);
          if (depth < inputs.length && !below.has(child)) below.set(child, end + below.size * states);
          entries.push(below.get(child) ?? (child === NO_MATCH ? NEXT_TREE + end : child));
        }
      }
      level = [...below.keys()];
    }
  }
}

export function isLeaf(tree: Tree): boolean {
  return tree < FIRST_NODE;
}

/**
 * The tree of a rule that reads its inputs in order, and sums up in one number what it has seen so far. That is 0 at
 * first, and after the last input it is the next state.
 */
export function treeOfSummaries(
  states: number,
  inputs: readonly Point[],
  read: (summary: number, state: number, input: number) => number,
): CompiledTree {
  const builder = new TreeBuilder(states, inputs);
  const known = inputs.map(() => new Map<number, Tree>());
  function treeFrom(summary: number, input: number): Tree {
    if (input === inputs.length) return summary;
    const tree =
      known[input].get(summary) ?? builder.node((state) => treeFrom(read(summary, state, input), input + 1));
    known[input].set(summary, tree);
    return tree;
  }
  return builder.finish([treeFrom(0, 0)]);
}

/** What becomes of a cell, given the state at each offset from it. */
export function nextStateUnder({ inputs, nodes }: CompiledTree, stateAt: (offset: Point) => number): number {
  let at = NEXT_TREE;
  while (at >= NEXT_TREE) {
    at -= NEXT_TREE;
    for (const input of inputs) at = nodes[at + stateAt(input)];
  }
  return at;
}

export function treeRule(
  tree: CompiledTree,
  parts: Pick<TreeRule, 'name' | 'neighbourhood' | 'colours' | 'stateNames' | 'base'> & { source?: string },
): TreeRule {
  const id = `tree-${tree.states}-${hashOf(tree.inputs.flatMap(({ x, y }) => [x, y]))}${hashOf(tree.nodes)}`;
  return { source: parts.name, ...parts, ...tree, kind: 'tree', id, range: 1 };
}

/** Offsets from a list of compass points, in which C is the middle cell. */
export function inputsAt(points: string): Point[] {
  return points.split(' ').map((point) => ({
    x: Number(point.includes('E')) - Number(point.includes('W')),
    y: Number(point.includes('S')) - Number(point.includes('N')),
  }));
}

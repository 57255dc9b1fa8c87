// What edits, steps, undos and seeks should do, worked out the slow way: every answer is replayed from the
// beginning on the textbook engine. It runs in Node and in the browser.

import type { Clock } from '../../src/base/clock.ts';
import { cornerOf, wrap } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { soupKeyOf, soupWord } from '../../src/cells/soup.ts';
import type { Board } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import type { Edges } from '../../src/topology/topology.ts';
import { createWorld, type TestWorld } from './world.ts';

export type Move =
  | { kind: 'step' | 'seek'; count: number }
  | { kind: 'set'; x: number; y: number; state: number }
  | { kind: 'clear'; x: number; y: number; side: number }
  | { kind: 'configure'; rule?: string; edges?: Edges; size?: [number, number] }
  | { kind: 'reset'; seed: number }
  | { kind: 'undo' | 'redo' };

interface State {
  board: Board;
  rule: string;
  edges: Edges;
}

/** A timeline is a list of states that were imposed, each at its generation; `applied` of them have happened. */
interface Place {
  line: { generation: number; state: State }[];
  applied: number;
  generation: number;
}

function boardOf(width: number, height: number, stateAt: (x: number, y: number) => number): Board {
  return {
    width,
    height,
    cells: new Uint8Array(width * height).map((_, at) => stateAt(at % width, Math.floor(at / width))),
  };
}

function stateAt({ line, applied, generation }: Place): State {
  const { state, generation: start } = line[applied - 1];
  let { board } = state;
  for (let now = start; now < generation; now++)
    board = nextBoard(board, parseRule(state.rule), state.edges, now);
  return { ...state, board };
}

function soupPlace({ board, rule, edges }: State, seed: number): Place {
  const key = soupKeyOf({ seed, density: 0.375 });
  const soup = boardOf(board.width, board.height, (x, y) => (soupWord(key, x >> 5, y) >>> (x & 31)) & 1);
  return { line: [{ generation: 0, state: { board: soup, rule, edges } }], applied: 1, generation: 0 };
}

/** Makes the move on the real world, and returns what the model's state becomes if the move imposes one. */
async function change(life: TestWorld, move: Move, state: State): Promise<State> {
  const { width, height, cells } = state.board;
  const corner = cornerOf(state.board);
  if (move.kind === 'set') {
    const [atX, atY, value] = [move.x % width, move.y % height, move.state % parseRule(state.rule).states];
    await life.setCell(atX + corner.x, atY + corner.y, value);
    return {
      ...state,
      board: boardOf(width, height, (x, y) => (x === atX && y === atY ? value : cells[y * width + x])),
    };
  }
  if (move.kind === 'clear') {
    await life.simulation.edit.apply(() => ({
      clear: [{ x: corner.x + move.x, y: corner.y + move.y, width: move.side, height: move.side }],
    }));
    const covers = (at: number, from: number, length: number) =>
      state.edges === 'torus' ? wrap(at - from, length) < move.side : at >= from && at < from + move.side;
    return {
      ...state,
      board: boardOf(width, height, (x, y) =>
        covers(x, move.x, width) && covers(y, move.y, height) ? 0 : cells[y * width + x],
      ),
    };
  }
  if (move.kind !== 'configure') throw new Error(`${move.kind} is not a change`);
  const { rule = state.rule, edges = state.edges, size = [width, height] } = move;
  await life.simulation.configure({ rule, edges, size: size.join('x') });
  const to = cornerOf({ width: size[0], height: size[1] });
  const board = boardOf(size[0], size[1], (x, y) => {
    const [oldX, oldY] = [x + to.x - corner.x, y + to.y - corner.y];
    const old = oldX >= 0 && oldX < width && oldY >= 0 && oldY < height ? cells[oldY * width + oldX] : 0;
    return old < parseRule(rule).states ? old : 0;
  });
  return { board, rule, edges };
}

const describe = ({ board, rule, edges }: State) =>
  `${board.width}x${board.height} ${rule} ${edges} ${board.cells.join('')}`;

async function actualState(life: TestWorld): Promise<State> {
  const { size, rule, edges } = life.simulation.setup;
  const cells: CellMap = await life.simulation.read.region(life.simulation.extent);
  return { board: boardOf(size.width, size.height, (x, y) => cells.get(x, y)), rule: rule.name, edges };
}

/** The world that `checkMoves` begins with. */
export const MODEL_WORLD = { size: '37x18', seed: 1 };

export async function playAgainstModel(engine: string, moves: readonly Move[], clock?: Clock) {
  const life = await createWorld({ engine, ...MODEL_WORLD }, { clock });
  await checkMoves(life, moves).finally(() => life.dispose());
}

/** Throws at the first move after which a new world differs from the model. */
export async function checkMoves(life: TestWorld, moves: readonly Move[]) {
  let place = soupPlace(await actualState(life), MODEL_WORLD.seed);
  const stacks = { undo: [] as Place[], redo: [] as Place[] };
  const moveOn = (next: Place) => {
    stacks.undo.push(place);
    stacks.redo = [];
    place = next;
  };
  for (const [index, move] of moves.entries()) {
    if (move.kind === 'step' || move.kind === 'seek') {
      await life[move.kind](move.count);
      const generation = move.count + (move.kind === 'step' ? place.generation : 0);
      place = {
        ...place,
        generation,
        applied: place.line.filter((entry) => entry.generation <= generation).length,
      };
    } else if (move.kind === 'undo' || move.kind === 'redo') {
      await life.simulation[move.kind]();
      const target = stacks[move.kind].pop();
      if (target) stacks[move.kind === 'undo' ? 'redo' : 'undo'].push(place);
      place = target ?? place;
    } else if (move.kind === 'reset') {
      const { board, edges } = stateAt(place);
      await life.reset({ seed: move.seed, size: `${board.width}x${board.height}`, edges });
      moveOn(soupPlace(stateAt(place), move.seed));
    } else {
      const before = stateAt(place);
      const state = await change(life, move, before);
      const line = [...place.line.slice(0, place.applied), { generation: place.generation, state }];
      if (describe(state) !== describe(before)) moveOn({ ...place, line, applied: line.length });
    }
    const expected = stateAt(place);
    const { generation, population } = await life.status();
    const isRight =
      generation === place.generation && population === expected.board.cells.filter(Boolean).length;
    if (!isRight || describe(await actualState(life)) !== describe(expected)) {
      throw new Error(`Wrong after move ${index}, ${JSON.stringify(move)}, at generation ${generation}`);
    }
  }
}

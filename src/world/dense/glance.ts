import { intersect, moved, type Rect, relativeTo } from '../../base/geometry.ts';
import { type BlockWindow, sizeInBlocks, windowOver } from '../../engines/block-window.ts';
import { withinWalls } from '../../topology/regions.ts';
import type { Blocks, Glance } from '../universe.ts';
import type { EngineGrid } from './grid.ts';

/** For when none of the room is in sight. */
const SMALLEST_WINDOW: BlockWindow = { level: 0, x: 0, y: 0, width: 1, height: 1 };
/** A GPU returns blocks in a texture, and every WebGL 2 has textures of this side. */
const LONGEST_READ = 2048;

/** Beyond the room every block is empty. */
async function readBlocks(
  { engine, now: { room } }: EngineGrid,
  area: Rect,
  level: number,
  oddOnly = false,
): Promise<Blocks> {
  const side = 2 ** level;
  const cells = relativeTo(room, area);
  const first = { x: Math.floor(cells.x / side), y: Math.floor(cells.y / side) };
  const width = Math.ceil((cells.x + cells.width) / side) - first.x;
  const height = Math.ceil((cells.y + cells.height) / side) - first.y;
  const values = new Uint32Array(width * height);
  const held = intersect({ ...first, width, height }, { x: 0, y: 0, ...sizeInBlocks(room, level) });
  const readPart = async (part: Rect): Promise<void> => {
    const read = await engine.readBlocks({ ...part, level, oddOnly });
    for (let row = 0; row < part.height; row++)
      values.set(
        read.subarray(row * part.width, (row + 1) * part.width),
        (part.y + row - first.y) * width + part.x - first.x,
      );
  };
  const parts: Rect[] = [];
  for (let down = 0; held && down < held.height; down += LONGEST_READ) {
    for (let across = 0; across < held.width; across += LONGEST_READ)
      parts.push(
        intersect(held, moved({ x: across, y: down, width: LONGEST_READ, height: LONGEST_READ }, held))!,
      );
  }
  await Promise.all(parts.map(readPart));
  return { origin: moved({ x: first.x * side, y: first.y * side }, room), width, height, values };
}

/** Good while the grid is held. */
export function glanceAt(grid: EngineGrid): Glance {
  return {
    setup: grid.now.setup,
    async sample({ area, level, ...request }) {
      const cellWindow = grid.window;
      const cells = area && withinWalls(cellWindow, relativeTo(cellWindow.origin, area));
      const sample = await grid.engine.sample({
        ...request,
        window: cells ? windowOver(cells, cellWindow.size, level) : SMALLEST_WINDOW,
      });
      return { ...sample, origin: cellWindow.origin };
    },
    blocks: (...parameters) => readBlocks(grid, ...parameters),
  };
}

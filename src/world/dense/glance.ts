import { intersect, moved, type Rect, relativeTo } from '../../base/geometry.ts';
import { TILE_LEVEL } from '../../cells/tiles.ts';
import { type BlockWindow, MOST_ODD_LEVEL, sizeInBlocks, windowOver } from '../../engines/block-window.ts';
import { withinWalls } from '../../topology/regions.ts';
import type { Blocks, Glance } from '../universe.ts';
import type { EngineGrid } from './grid.ts';

/** For when none of the room is in sight. */
const SMALLEST_WINDOW: BlockWindow = { level: 0, x: 0, y: 0, width: 1, height: 1 };
/** A GPU returns blocks in a texture, and every WebGL 2 has textures of this side. */
const LONGEST_READ = 2048;

/** The blocks that cover an area, counted from the room's corner. */
function blocksOver(area: Rect, room: Rect, level: number): Rect {
  const side = 2 ** level;
  const cells = relativeTo(room, area);
  const x = Math.floor(cells.x / side);
  const y = Math.floor(cells.y / side);
  const width = Math.ceil((cells.x + cells.width) / side) - x;
  return { x, y, width, height: Math.ceil((cells.y + cells.height) / side) - y };
}

/** Blocks that are larger than any that an engine counts are added up from those. */
async function readAnyBlocks(grid: EngineGrid, area: Rect, level: number, oddOnly = false): Promise<Blocks> {
  const partLevel = oddOnly ? MOST_ODD_LEVEL : TILE_LEVEL;
  if (level <= partLevel) return readBlocks(grid, area, level, oddOnly);
  const { room } = grid.now;
  const side = 2 ** level;
  const { x, y, width, height } = blocksOver(area, room, level);
  const origin = moved({ x: x * side, y: y * side }, room);
  const values = new Float64Array(width * height);
  const held = intersect({ ...origin, width: width * side, height: height * side }, room);
  if (!held) return { origin, width, height, values };
  const parts = await readBlocks(grid, held, partLevel, oddOnly);
  const first = blocksOver(held, room, partLevel);
  const partsAcross = 2 ** (level - partLevel);
  for (let row = 0; row < parts.height; row++) {
    const rowStart = (Math.floor((first.y + row) / partsAcross) - y) * width - x;
    for (let column = 0; column < parts.width; column++)
      values[rowStart + Math.floor((first.x + column) / partsAcross)] +=
        parts.values[row * parts.width + column];
  }
  return { origin, width, height, values };
}

/** Beyond the room every block is empty. */
async function readBlocks(
  { engine, now: { room } }: EngineGrid,
  area: Rect,
  level: number,
  oddOnly: boolean,
): Promise<Blocks> {
  const side = 2 ** level;
  const { width, height, ...first } = blocksOver(area, room, level);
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
        // In blocks of a tile's size the largest grid is a small picture, which the view can shrink.
        window: cells ? windowOver(cells, cellWindow.size, Math.min(level, TILE_LEVEL)) : SMALLEST_WINDOW,
      });
      return { ...sample, origin: cellWindow.origin };
    },
    blocks: (...parameters) => readAnyBlocks(grid, ...parameters),
  };
}

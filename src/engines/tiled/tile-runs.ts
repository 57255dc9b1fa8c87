import type { Rect } from '../../base/geometry.ts';
import { tileColumn, tileRow } from '../../cells/tiles.ts';
import type { TileList } from './backend.ts';

/** A rectangle of tiles that stand together, in reading order, in a list. */
export interface TileRun extends Rect {
  /** The place in the list of its first tile. */
  readonly first: number;
}

const runsByList = new WeakMap<TileList, TileRun[]>();

/** For back ends that work on rectangles, a list cut into as few as is easy: a whole world makes one. */
export function runsOf(tiles: TileList): TileRun[] {
  const known = runsByList.get(tiles);
  if (known) return known;
  const runs: TileRun[] = [];
  for (let first = 0, end = 1; first < tiles.length; first = end++) {
    while (tiles[end] === tiles[end - 1] + 1 && tileColumn(tiles[end]) > 0) end++;
    const row = {
      x: tileColumn(tiles[first]),
      y: tileRow(tiles[first]),
      width: end - first,
      height: 1,
      first,
    };
    const last = runs.at(-1);
    if (last?.x === row.x && last.width === row.width && last.y + last.height === row.y) {
      runs[runs.length - 1] = { ...last, height: last.height + 1 };
    } else {
      runs.push(row);
    }
  }
  runsByList.set(tiles, runs);
  return runs;
}

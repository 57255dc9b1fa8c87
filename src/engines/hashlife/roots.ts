// Roots of other sizes round the same centre, and so with the same cells at the same places.

import { tooLarge } from '../../base/errors.ts';
import {
  HIGHEST_ROOT_LEVEL,
  LEAF_LEVEL,
  LOWEST_ROOT_LEVEL,
  type Root,
  type Square,
} from '../../cells/tree/quadtree.ts';
import type { Rect } from '../../base/geometry.ts';
import { squaresOver } from '../../cells/tree/tree-tiles.ts';
import type { Stack, Store } from './store.ts';

/** With empty space round it, up to that level. */
export function padded(store: Store, { level, root }: Root, wanted: number): Root {
  if (wanted > HIGHEST_ROOT_LEVEL + 2)
    throw tooLarge(
      `The pattern would be more than 2^${HIGHEST_ROOT_LEVEL} cells wide, which is HashLife's limit.`,
    );
  for (; level < wanted; level++) {
    const [nw, ne, sw, se] = [0, 1, 2, 3].map((index) => store.quarter(root, index));
    root = store.join(
      store.join(0, 0, 0, nw),
      store.join(0, 0, ne, 0),
      store.join(0, sw, 0, 0),
      store.join(se, 0, 0, 0),
    );
  }
  return { level, root };
}

/** The smallest root that holds it all. Equal worlds have the very same one. */
export function trimmed(store: Store, { level, root }: Root): Root {
  for (; level > LOWEST_ROOT_LEVEL; level--) {
    const parts = [0, 1, 2, 3].map((index) => store.quarter(root, index));
    const hasRim = parts.some((part, index) =>
      [0, 1, 2, 3].some((at) => at !== 3 - index && store.quarter(part, at) !== 0),
    );
    if (hasRim) break;
    const [nw, ne, sw, se] = parts.map((part, index) => store.quarter(part, 3 - index));
    root = store.join(nw, ne, sw, se);
  }
  return { level, root };
}

/** 2 to that power generations later. With the cells in its middle sixteenth, not even light leaves the root's result. */
export function leapt(store: Store, from: Root, power: number, stack: Stack, deadline: number): Root {
  const roomy = padded(store, from, Math.max(from.level + 2, power + 3));
  return trimmed(store, { level: roomy.level - 1, root: store.leap(roomy, power, stack, deadline) });
}

/** Without most of what lies outside a rectangle of cells. */
export function cropped(store: Store, { level, root }: Root, area: Rect): Root {
  const grain = Math.max(LEAF_LEVEL, Math.ceil(Math.log2(Math.max(area.width, area.height) / 8)));
  const { first, size } = squaresOver(area, grain);
  const crop = (square: Square, above: number, x: bigint, y: bigint): Square => {
    const side = 1n << BigInt(above);
    if (square === 0 || x >= size.width || y >= size.height || x <= -side || y <= -side) return 0;
    if (above === 0) return square;
    const part = (index: number): Square =>
      crop(
        store.quarter(square, index),
        above - 1,
        index & 1 ? x + side / 2n : x,
        index & 2 ? y + side / 2n : y,
      );
    return store.join(part(0), part(1), part(2), part(3));
  };
  if (grain >= level) return { level, root };
  const half = 1n << BigInt(level - grain - 1);
  return { level, root: crop(root, level - grain, -half - first.x, -half - first.y) };
}

/** One tree with those bits of its states inverted that are set in another. */
export function flipped(store: Store, cells: Root, flips: Root): Root {
  const flip = (square: Square, bits: Square, level: number): Square => {
    if (square === 0 || bits === 0) return square || bits;
    if (level === LEAF_LEVEL) {
      const before = store.rows(square).slice();
      return store.leaf(store.rows(bits).map((row, at) => row ^ before[at]));
    }
    const part = (index: number): Square =>
      flip(store.quarter(square, index), store.quarter(bits, index), level - 1);
    return store.join(part(0), part(1), part(2), part(3));
  };
  const level = Math.max(cells.level, flips.level);
  return trimmed(store, {
    level,
    root: flip(padded(store, cells, level).root, padded(store, flips, level).root, level),
  });
}

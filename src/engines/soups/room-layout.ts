// The room that a small soup is run in, as strips and blocks of `../cpu/quads/quad-layout.ts`.

import { BLOCK_QUADS, BLOCK_ROWS, STRIP_WIDTH } from '../cpu/quads/quad-layout.ts';

export const STRIPS = 91;
export const STRIP_BLOCKS = 17;
export const BLOCKS = STRIPS * STRIP_BLOCKS;
export const STRIP_QUADS = STRIP_BLOCKS * BLOCK_QUADS;
export const STRIP_ROWS = STRIP_BLOCKS * BLOCK_ROWS;

/** The column and the row of (0, 0). It is in the middle of a block, so that most soups never leave that row of blocks. */
export const MIDDLE = { x: (STRIPS * STRIP_WIDTH) / 2, y: STRIP_ROWS / 2 };

/** A soup is looked at this often. */
export const LOOK_INTERVAL = 60;

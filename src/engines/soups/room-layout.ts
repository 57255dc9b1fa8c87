// Where a small soup's cells are kept, on the CPU and on a GPU.
//
// A room is cut into upright strips of 24 columns. A row of a strip is a 32-bit word, with its cells in the middle and
// 4 spare bits on each side. Four rows make a quad, which is one SIMD vector, and 32 quads make a block. What is known of
// a block's quads, such as which are awake, is a mask of 32 bits.

/** The generations in a pass. The spare bits of a row, and a quad above and below, hold all that can matter in one. */
export const PASS = 4;
export const STRIP_WIDTH = 32 - 2 * PASS;
export const QUAD_ROWS = 4;
export const BLOCK_QUADS = 32;
export const BLOCK_ROWS = BLOCK_QUADS * QUAD_ROWS;
export const STRIP_CELLS = 0x0ffffff0;

/** Blocks are numbered down each strip in turn, and so are quads and rows. */
export const STRIPS = 91;
export const STRIP_BLOCKS = 17;
export const BLOCKS = STRIPS * STRIP_BLOCKS;
export const STRIP_QUADS = STRIP_BLOCKS * BLOCK_QUADS;
export const STRIP_ROWS = STRIP_BLOCKS * BLOCK_ROWS;

/** The column and the row of (0, 0). It is in the middle of a block, so that most soups never leave that row of blocks. */
export const MIDDLE = { x: (STRIPS * STRIP_WIDTH) / 2, y: STRIP_ROWS / 2 };

/** A soup is looked at this often. */
export const LOOK_INTERVAL = 60;

// A way to keep cells in which very little need be stepped when little is happening.
//
// The plane is cut into upright strips of 24 columns. A row of a strip is a 32-bit word, with its cells in the middle and
// 4 spare bits on each side. Four rows make a quad, which is one SIMD vector, and 32 quads make a block. What is known of
// a block's quads, such as which are awake, is a mask of 32 bits. Blocks, quads and rows are numbered down each strip in turn.

/** The generations in a pass. The spare bits of a row, and a quad above and below, hold all that can matter in one. */
export const PASS = 4;
export const STRIP_WIDTH = 32 - 2 * PASS;
export const QUAD_ROWS = 4;
export const BLOCK_QUADS = 32;
export const BLOCK_ROWS = BLOCK_QUADS * QUAD_ROWS;
export const STRIP_CELLS = 0x0ffffff0;

export interface QuadShape {
  readonly strips: number;
  readonly stripBlocks: number;
}

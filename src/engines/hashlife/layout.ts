// HashLife's memory, which WebAssembly and JavaScript share:
//
//   empty space | registers | scratch | frames | the rule's tree | slots → | the hash table
//
// A slot is a header, a result and a key, and a square is the address of its slot. A branch's key is its four quarters,
// and a leaf's is its cells. Address 0 is all zeros, so it is empty space, and its own result, at every level. An odd
// word in a branch's key is no address but a label: such a slot is a memo about the squares that are in it.

import { HIGHEST_ROOT_LEVEL } from '../../cells/tree/quadtree.ts';

export const HEADER = 0;
/** The middle of the square, as far on in time as its own cells decide. */
export const RESULT = 4;
export const KEY = 8;
export const BRANCH_BYTES = KEY + 16;
export const UNKNOWN = -1;

/** The bits of a header. A slot is reused once a search has found it. Above these is a count, or 0 until one is made. */
export const IS_REUSED = 1;
export const IS_LEAF = 2;
export const IS_MARKED = 4;
export const COUNT_SHIFT = 3;

/** An entry of the table is twice a slot's address, with these bits of its hash, which spare most visits to wrong slots. */
export const TAG_BITS = 15;

export const REGISTERS = {
  /** Where the next slot goes. */
  top: 512,
  table: 516,
  buckets: 520,
  /** How many more squares may be begun before the host is called. */
  fuel: 524,
  /** A leap is 2 to this power generations. */
  power: 528,
} as const;

/** The key of the leaf that is being looked for. */
export const NEW_LEAF = 576;
export const SCRATCH = 1024;

/** Each level of a leap keeps here the slots whose results it needs, so that collecting loses none of its progress. */
export const FRAMES = 2048;
export const FRAME_BYTES = 64;
export const STACK_BYTES = (HIGHEST_ROOT_LEVEL + 8) * FRAME_BYTES;
/** One stack is for the world's leap, and the other for a picture's, which may come in the middle of it. */
export const RULE_TREE = FRAMES + 2 * STACK_BYTES;

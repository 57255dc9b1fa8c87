// What readers and writers accept.

import { MAX_SIDE } from '../base/geometry.ts';

export const MEBIBYTE = 1 << 20;

/** The longest file, measured after any gzip is undone. */
export const MAX_FILE_BYTES = 512 * MEBIBYTE;

/** A little under the longest string that V8 can make. */
export const MAX_TEXT_LENGTH = 500_000_000;

/** About a gigabyte of heap. */
export const MAX_MACROCELL_NODES = 1 << 22;

/** As many leaves as the largest two-state pattern has. With many states, each cell is a leaf. */
export const MAX_MACROCELL_LEAVES = (MAX_SIDE / 8) ** 2;

export const MAX_RULE_FILE_BYTES = 32 * MEBIBYTE;

export const MAX_COMMENT_LENGTH = 4_000_000;

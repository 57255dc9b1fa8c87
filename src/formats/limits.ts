// What readers and writers accept.

export const MEBIBYTE = 1 << 20;

/** The longest file, measured after any gzip is undone. */
export const MAX_FILE_BYTES = 512 * MEBIBYTE;

/** A little under the longest string that V8 can make. */
export const MAX_TEXT_LENGTH = 500_000_000;

/** A `Map` of a tree's squares can hold no more. */
export const MAX_MACROCELL_NODES = 16_000_000;

/** Beyond this, sums of the coordinates in a list would no longer be exact. */
export const MAX_LISTED_PLACE = 2 ** 52;

export const MAX_RULE_FILE_BYTES = 32 * MEBIBYTE;

export const MAX_COMMENT_LENGTH = 4_000_000;

// Frees HashLife's memory, by marking what is worth keeping and sliding it together. It runs only when no recursion is
// under way, so every address may change.

import { BRANCH_BYTES, HEADER, IS_LEAF, IS_MARKED, IS_REUSED, KEY, RESULT, UNKNOWN } from './layout.ts';

export interface Heap {
  readonly words: Int32Array;
  /** The slots lie from `first` up to `top`. */
  readonly first: number;
  readonly top: number;
  readonly leafBytes: number;
  /** Space to work in, with a word for each slot that there could be. */
  readonly spare: Int32Array;
}

/** Labels and `UNKNOWN` are odd, and empty space is no slot. */
function isSlot(word: number): boolean {
  return word !== 0 && (word & 1) === 0;
}

/**
 * The slots in `needed` are kept with their results, and their new addresses are written there. Then, up to `wantedBytes`
 * in all, come the results of what is kept, and last the squares that have turned up twice since the last collection.
 * Most squares never do. Returns the new top.
 */
export function collect(heap: Heap, needed: readonly Int32Array[], wantedBytes: number): number {
  const { words, first, top, leafBytes } = heap;
  let keptBytes = 0;

  function mark(slot: number): void {
    const header = words[(slot + HEADER) >> 2];
    if (header & IS_MARKED) return;
    words[(slot + HEADER) >> 2] = header | IS_MARKED;
    keptBytes += header & IS_LEAF ? leafBytes : BRANCH_BYTES;
    if (header & IS_LEAF) return;
    for (let at = (slot + KEY) >> 2, end = at + 4; at < end; at++) if (isSlot(words[at])) mark(words[at]);
  }

  function markWithResult(slot: number): void {
    mark(slot);
    const result = words[(slot + RESULT) >> 2];
    if (isSlot(result)) mark(result);
  }

  for (const slots of needed) slots.filter(isSlot).forEach(markWithResult);
  for (const flags of [IS_MARKED, IS_MARKED | IS_REUSED]) {
    for (let slot = first; slot < top && keptBytes < wantedBytes;) {
      const header = words[(slot + HEADER) >> 2];
      if (header & flags && words[(slot + RESULT) >> 2] !== UNKNOWN) markWithResult(slot);
      slot += header & IS_LEAF ? leafBytes : BRANCH_BYTES;
    }
  }
  return slideTogether(heap, needed);
}

function slideTogether(
  { words, first, top, leafBytes, spare: moves }: Heap,
  needed: readonly Int32Array[],
): number {
  const indexOf = (slot: number): number => ((slot - first) / BRANCH_BYTES) | 0;
  const afterMove = (word: number): number => (isSlot(word) ? moves[indexOf(word)] : word);
  for (let slot = first, to = first; slot < top;) {
    const header = words[(slot + HEADER) >> 2];
    const bytes = header & IS_LEAF ? leafBytes : BRANCH_BYTES;
    // A result that is not kept becomes unknown again.
    moves[indexOf(slot)] = header & IS_MARKED ? to : UNKNOWN;
    if (header & IS_MARKED) to += bytes;
    slot += bytes;
  }
  let to = first >> 2;
  for (let from = to; from < top >> 2;) {
    const header = words[from];
    const length = (header & IS_LEAF ? leafBytes : BRANCH_BYTES) >> 2;
    if (header & IS_MARKED) {
      words[to] = header & ~(IS_MARKED | IS_REUSED);
      for (let at = 1; at < length; at++)
        words[to + at] = header & IS_LEAF ? words[from + at] : afterMove(words[from + at]);
      to += length;
    }
    from += length;
  }
  for (const slots of needed) slots.set(slots.map(afterMove));
  return to << 2;
}

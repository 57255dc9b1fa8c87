export function popCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest set bit of a word that is not zero. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** A word with its lowest `count` bits set. Counts outside 0 to 32 are clamped, where a shift would wrap. */
export function lowBits(count: number): number {
  return count >= 32 ? -1 : count <= 0 ? 0 : ~(-1 << count);
}

/** The lower half of every group of 32, 16, 8, 4 and 2 bits. */
export const HALVES = [0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555];

export function reversedBits(word: number): number {
  for (let level = 0, shift = 16; shift > 0; level++, shift >>= 1) {
    word = ((word >>> shift) & HALVES[level]) | ((word & HALVES[level]) << shift);
  }
  return word;
}

/** Transposes 32×32 cells by swapping two of their quarters, and then two quarters of each quarter. */
export function transposeBlock(rows: Uint32Array): void {
  for (let level = 0, shift = 16; shift > 0; level++, shift >>= 1) {
    for (let row = 0; row < 32; row = (row + shift + 1) & ~shift) {
      const difference = ((rows[row] >>> shift) ^ rows[row + shift]) & HALVES[level];
      rows[row] ^= difference << shift;
      rows[row + shift] ^= difference;
    }
  }
}

/** MurmurHash3's finaliser: a one-to-one scramble in which every input bit reaches every output bit. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

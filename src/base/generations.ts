// A generation is a bigint, as a world that repeats can be taken any distance at once.

export function least(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function greatest(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/**
 * A generation's tick is its low bits, as a plain number. It is all that an engine, a picture or a census needs, as
 * they ask only for the parity and for short distances. Below 4.5 × 10¹⁵ it is the generation itself.
 */
export function tickOf(generation: bigint): number {
  return Number(BigInt.asUintN(52, generation));
}

/** The generation that has a tick and is nearest to `now`, for telling the user. */
export function generationNear(now: bigint, tick: number): bigint {
  return now + BigInt.asIntN(52, BigInt(tick) - now);
}

/** From 0 to 1, though both may be too large for a number. */
export function shareOf(part: bigint, whole: bigint): number {
  return whole > 0n ? Number((part << 64n) / whole) / 2 ** 64 : 0;
}

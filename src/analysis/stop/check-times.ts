// Which generations are checked by the stop conditions that need not see them all.

/** For `settled`. A multiple of every period that soups commonly leave: 1, 2, 3, 4, 5, 6, 8, 15 and 30. */
export const SETTLE_INTERVAL = 120;
/** A whole number of passes of every fused kernel. */
const SHORTEST_STRIDE = 48;

/** How far apart checks are, so long into a run. A square root keeps both checks and `RepeatFinder`'s scans cheap. */
export function strideAt(age: number): number {
  let stride = SHORTEST_STRIDE;
  while (stride ** 2 <= 4 * age) stride *= 2;
  return stride;
}

/** For `extinct`, `still` and `repeat`: the next generation to check, in a run that began at `first`. */
export function checkAfter(generation: number, first: number): number {
  const stride = strideAt(generation - first);
  return generation - (generation % stride) + stride;
}

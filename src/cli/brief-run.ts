import type { Invocation } from './arguments.ts';

const LONGEST_SIDE = 256;
const MOST_GENERATIONS = 1000;

/**
 * Whether the CPU would be done with a world before a GPU could be found. It reads the bare words, since it is asked before
 * the code that checks them has loaded.
 */
export function isBriefRun({ file, options, flags }: Invocation): boolean {
  const sides = typeof options.size === 'string' ? options.size.split('x') : [];
  const isSmall = sides.length > 0 && sides.every((side) => Number(side) <= LONGEST_SIDE);
  const isShort =
    (flags.until ?? flags.strip) === undefined && Number(flags.generations ?? 0) <= MOST_GENERATIONS;
  return file === undefined && isSmall && isShort;
}

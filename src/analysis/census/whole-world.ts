import { hasCode, tooLarge } from '../../base/errors.ts';
import { formatLargeSize } from '../../base/large-numbers.ts';
import type { Universe } from '../../world/universe.ts';
import { checkCensusSetup } from './check-rule.ts';
import { type CensusWorld, censusWorldOf } from './types.ts';

/** A minute or two of work for two cores. */
const MOST_REPEATED_CELLS = 4_000_000;

/** The world for a census of all of it. One that cannot be taken, or would hardly end, is refused before it begins. */
export async function wholeCensusWorldOf(world: Universe, isHashed: boolean): Promise<CensusWorld> {
  checkCensusSetup(world.setup);
  const whole = await censusWorldOf(world).catch(async (cause: unknown) => {
    if (!hasCode(cause, 'too-large')) throw cause;
    const size = formatLargeSize((await world.bounds())!);
    const limit = 'A census takes in up to about 65,000 cells a side, within 2⁵¹ of the middle';
    throw tooLarge(
      `${limit}, and this pattern is ${size}. Take one of a smaller part, or at an earlier generation.`,
      { cause },
    );
  });
  const population = isHashed ? Number(await world.population()) : 0;
  // A tree of under a byte for each cell is a few parts over and over. Any other is counted as in a grid, where `auto`
  // might just as well have had it.
  if (population <= MOST_REPEATED_CELLS || !(await world.contents(population))) return whole;
  const [count, most] = [population, MOST_REPEATED_CELLS].map((cells) => cells.toLocaleString('en'));
  throw tooLarge(
    `A census of these ${count} live cells would take minutes: under HashLife the limit is ${most}. Take one of a smaller part, or choose another engine and wait.`,
  );
}

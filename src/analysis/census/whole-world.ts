import { hasCode, tooLarge } from '../../base/errors.ts';
import { formatLargeSize } from '../../base/large-numbers.ts';
import type { Universe } from '../../world/universe.ts';
import { checkCensusSetup } from './check-rule.ts';
import { type CensusWorld, censusWorldOf } from './types.ts';

/** About a minute's work. A tree holds far more cells than this in next to no memory. */
const MOST_HASHED_CELLS = 50_000_000n;

const ADVICE = 'Take a census of a smaller part, or at an earlier generation.';

/** The world for a census of all of it. One that cannot be taken, or would hardly end, is refused before it begins. */
export async function wholeCensusWorldOf(world: Universe, isHashed: boolean): Promise<CensusWorld> {
  checkCensusSetup(world.setup);
  const whole = await censusWorldOf(world).catch(async (cause: unknown) => {
    if (!hasCode(cause, 'too-large')) throw cause;
    const size = formatLargeSize((await world.bounds())!);
    const limit = 'A census takes in up to about 65,000 cells a side, within 2⁵¹ of the middle';
    throw tooLarge(`${limit}, and this pattern is ${size}. ${ADVICE}`, { cause });
  });
  const population = isHashed ? await world.population() : 0n;
  if (population <= MOST_HASHED_CELLS) return whole;
  const [count, most] = [population, MOST_HASHED_CELLS].map((cells) => cells.toLocaleString('en'));
  throw tooLarge(
    `A census of ${count} live cells would take minutes: under HashLife the limit is ${most}. ${ADVICE}`,
  );
}

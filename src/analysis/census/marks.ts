// A History or Super rule's world, as its base rule sees it.

import { LifeError } from '../../base/errors.ts';
import { planesFor, type Tile, TILE_PLANE_WORDS, withPlanes } from '../../cells/tiles.ts';
import { MARKED_STATES } from '../../rules/tree/marked-rule.ts';

const PLANES = planesFor(MARKED_STATES.Super);

/** One plane, of the cells in odd states. Planes 1 to 5 hold a state minus one: see `cells/tiles.ts`. */
export function withoutMarks(marked: Tile): Tile {
  const tile = withPlanes(marked, PLANES);
  return new Uint32Array(TILE_PLANE_WORDS).map((_, index) => {
    const ones = tile[TILE_PLANE_WORDS + index];
    const twos = tile[2 * TILE_PLANE_WORDS + index];
    const fours = tile[3 * TILE_PLANE_WORDS + index];
    const higher = tile[4 * TILE_PLANE_WORDS + index] | tile[5 * TILE_PLANE_WORDS + index];
    if (ones & ~twos & fours & ~higher) {
      throw new LifeError(
        'unsupported-rule',
        'A census cannot be taken among boundary cells (state 6), which kill what touches them. Erase them first.',
      );
    }
    return tile[index] | ((twos | fours | higher) & ~ones);
  });
}

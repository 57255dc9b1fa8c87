// The slips of a program that would explain why its board differs from a world of the same size.

import type { BoxedCells, Differences } from '../../analysis/differences.ts';
import { contains, grown, type Point, type Rect, wrap } from '../../base/geometry.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';

/** They are looked for at each picture. */
const MOST_CELLS = 2 ** 20;

/** Where the board would have a cell of the world, both counted from the corner, and then wrapped. */
type Slip = readonly [wording: string, place: (x: number, y: number) => readonly [number, number]];

const SLIPS: readonly Slip[] = [
  ['upside down', (x, y) => [x, -1 - y]],
  ['mirrored left to right', (x, y) => [-1 - x, y]],
  ['turned half round', (x, y) => [-1 - x, -1 - y]],
  ...[-1, 0, 1].flatMap((down) =>
    [-1, 0, 1].map((across): Slip => {
      const ways = [
        ['a row up', '', 'a row down'][down + 1],
        ['a column left', '', 'a column right'][across + 1],
      ];
      return [`moved ${ways.filter(Boolean).join(' and ')}`, (x, y) => [x + across, y + down]];
    }),
  ),
];

function placesOf({ cells, origin }: PlacedCells): Point[] {
  const places: Point[] = [];
  cells.forEachCell((x, y) => void places.push({ x: origin.x + x, y: origin.y + y }));
  return places;
}

function stateAt({ cells, origin }: PlacedCells, { x, y }: Point): number {
  return cells.get(x - origin.x, y - origin.y);
}

export function slipIn(
  board: BoxedCells,
  here: BoxedCells,
  differences: Differences,
  world: Rect,
): string | undefined {
  const { origin, cells, counts, total } = differences;
  if (total === 0 || world.width * world.height > MOST_CELLS) return undefined;
  const isInside = (place: Point): boolean => contains(grown(world, -1), { ...place, width: 1, height: 1 });
  const mayBeBorder = total > 1 && total <= 2 * (world.width + world.height);
  if (mayBeBorder && Object.values(cells).every((kind) => !placesOf({ cells: kind, origin }).some(isInside)))
    return 'They all lie on the border. Does the program have the edges that are set under World?';
  if (counts.onlyHere !== counts.onlyThere) return undefined;
  const places = placesOf(here);
  const [wording] =
    SLIPS.find(([, move]) =>
      places.every((place) => {
        const [across, down] = move(place.x - world.x, place.y - world.y);
        const cell = { x: world.x + wrap(across, world.width), y: world.y + wrap(down, world.height) };
        const isInBox = contains(board.box!, { ...cell, width: 1, height: 1 });
        return isInBox && stateAt(board, cell) === stateAt(here, place);
      }),
    ) ?? [];
  return wording && `The file has the same cells, ${wording}.`;
}

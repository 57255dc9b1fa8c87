import type { ColourMeaning } from '../engines/sampling.ts';
import type { ThemeName } from '../simulation/options.ts';

/** Colours as `#rrggbb`, in the order in which the gradient passes through them. */
export interface Colours {
  readonly background: string;
  /** Where a cell has just died; also ash, seen from afar. */
  readonly trail: string;
  /** The main colour of live cells. */
  readonly settled: string;
  /** The colours that the gradient passes through, on its way from `settled` to `newborn`. */
  readonly hues?: readonly string[];
  /** The newest or the busiest cells. */
  readonly newborn: string;
}

export const MOST_HUES = 4;

export const CELL_SHAPES = ['square', 'rounded', 'dot'] as const;
export type CellShape = (typeof CELL_SHAPES)[number];

/** What a scheme sets besides its colours. */
export interface Character {
  readonly colourBy: ColourMeaning;
  /** The generations that a trail takes to fade, while `trails` is on. */
  readonly trailLength: number;
  /** While `glow` is on, the share of a blurred copy of the picture that is added to it. */
  readonly glowStrength: number;
  /** How a cell is drawn, once it is large enough to have a shape. */
  readonly cellShape: CellShape;
}

export interface Theme extends Colours {
  readonly label: string;
  readonly character: Character;
}

function theme(
  label: string,
  gradient: string,
  ...[colourBy, trailLength, glowStrength, cellShape]: [ColourMeaning, number, number, CellShape]
): Theme {
  const [background, trail, settled, ...hues] = gradient.split(' ');
  const newborn = hues.pop()!;
  return {
    label,
    background,
    trail,
    settled,
    hues,
    newborn,
    character: { colourBy, trailLength, glowStrength, cellShape },
  };
}

/** Links and saves hold these names, so none may go. */
export const THEMES = {
  aurora: theme('Aurora', '#070a16 #33288a #17b6c9 #63f2b0 #d6ffdc', 'activity', 24, 0.4, 'rounded'),
  ember: theme('Ember', '#0e0708 #701a2c #f2711c #ffc33d #fff3b8', 'activity', 60, 0.6, 'rounded'),
  orchid: theme('Orchid', '#0d0616 #43207f #e44fb0 #ff9a8a #ffe9d6', 'activity', 12, 0.7, 'dot'),
  phosphor: theme('Phosphor', '#030a05 #0e4d22 #2bc457 #dcffd0', 'age', 120, 0.6, 'square'),
  // Blue against yellow, rising in lightness: it reads the same with any kind of colour blindness.
  beacon: theme(
    'Beacon (colour-blind safe)',
    '#04101f #134a86 #eaa818 #ffc524 #ffe07a',
    'activity',
    8,
    0.3,
    'dot',
  ),
  paper: theme('Paper (light)', '#f7f4ec #b4c6dc #27496d #10131c', 'activity', 24, 0, 'square'),
  chalk: theme('Chalk', '#000000 #484848 #ffffff #ffffff', 'age', 6, 0.1, 'square'),
  comet: theme(
    'Comet (long exposure)',
    '#02040c #12508f #5cc8ff #fff0c2 #ffffff',
    'activity',
    600,
    0.5,
    'dot',
  ),
  thermal: theme(
    'Thermal (density)',
    '#05031a #4a1a8c #d8326e #ff8a24 #ffe14d #ffffff',
    'density',
    16,
    0.2,
    'square',
  ),
  prism: theme(
    'Prism',
    '#08080d #2a1f8f #2f7bff #1fe0a0 #f4f03a #ff8a24 #ff3d7a',
    'age',
    48,
    0.35,
    'rounded',
  ),
} as const satisfies Record<Exclude<ThemeName, 'custom'>, Theme>;

import { clamp } from '../base/geometry.ts';
import { TONES } from '../engines/sampling.ts';

/** Colours as `#rrggbb`. */
export interface Colours {
  readonly background: string;
  /** Where a cell has just died; also thin ash, seen from afar. */
  readonly trail: string;
  /** Cells that have long been alive. */
  readonly settled: string;
  readonly newborn: string;
  /** The colours that the gradient passes through, on its way from `settled` to `newborn`. */
  readonly hues?: readonly string[];
}

export interface Theme extends Colours {
  readonly label: string;
}

/** Links and saves hold these names, so none may go. */
export const THEMES = {
  aurora: {
    label: 'Aurora',
    background: '#070a16',
    trail: '#33288a',
    settled: '#17b6c9',
    newborn: '#d6ffdc',
  },
  ember: { label: 'Ember', background: '#0e0708', trail: '#701a2c', settled: '#f2711c', newborn: '#fff3b8' },
  orchid: {
    label: 'Orchid',
    background: '#0d0616',
    trail: '#43207f',
    settled: '#e44fb0',
    newborn: '#ffe9d6',
  },
  phosphor: {
    label: 'Phosphor',
    background: '#030a05',
    trail: '#0e4d22',
    settled: '#2bc457',
    newborn: '#dcffd0',
  },
  // Blue against yellow, rising in lightness: it reads the same with any kind of colour blindness.
  beacon: {
    label: 'Beacon (colour-blind safe)',
    background: '#04101f',
    trail: '#134a86',
    settled: '#e6b422',
    newborn: '#ffffff',
  },
  paper: {
    label: 'Paper (light)',
    background: '#f7f4ec',
    trail: '#b4c6dc',
    settled: '#27496d',
    newborn: '#10131c',
  },
  chalk: { label: 'Chalk', background: '#000000', trail: '#484848', settled: '#ffffff', newborn: '#ffffff' },
} as const satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES | 'custom';

export const COLOUR_MEANINGS = ['activity', 'age', 'density'] as const;
export type ColourMeaning = (typeof COLOUR_MEANINGS)[number];
export const CELL_SHAPES = ['square', 'rounded', 'dot'] as const;
export type CellShape = (typeof CELL_SHAPES)[number];
export const VIEWS = ['flat', 'torus'] as const;

/** The least and the most of each number in an `Appearance`. */
export const APPEARANCE_RANGES = {
  trailLength: { min: 0, max: 1000 },
  glowStrength: { min: 0, max: 1 },
  exposure: { min: -2, max: 2 },
} as const;

export interface Appearance {
  readonly theme: ThemeName;
  /** The colours of the `custom` theme. */
  readonly custom: Colours;
  readonly colourBy: ColourMeaning;
  /** In stops, from what automatic contrast chose. It is part of the palette. */
  readonly exposure: number;
  readonly trails: boolean;
  /** The generations that a trail takes to fade, while `trails` is on. */
  readonly trailLength: number;
  readonly glow: boolean;
  /** While `glow` is on, the share of a blurred copy of the picture that is added to it. */
  readonly glowStrength: number;
  /** How a cell is drawn, once it is large enough to have a shape. */
  readonly cellShape: CellShape;
  readonly grid: boolean;
  readonly seam: boolean;
  readonly view: (typeof VIEWS)[number];
}

export const DEFAULT_APPEARANCE: Appearance = {
  theme: 'aurora',
  custom: { background: '#101418', trail: '#2c4a52', settled: '#7fd1ae', newborn: '#fff8e7' },
  colourBy: 'activity',
  exposure: 0,
  trails: true,
  trailLength: 24,
  glow: true,
  glowStrength: 0.4,
  cellShape: 'rounded',
  grid: true,
  seam: true,
  view: 'flat',
};

export function coloursOf({ theme, custom }: Appearance): Colours {
  return theme === 'custom' ? custom : THEMES[theme];
}

export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

function blend(from: string, to: string, share: number): number[] {
  const target = channelsOf(to);
  return channelsOf(from).map((channel, index) => Math.round(channel + (target[index] - channel) * share));
}

export function mix(from: string, to: string, share: number): string {
  const digits = blend(from, to, share).map((channel) => channel.toString(16).padStart(2, '0'));
  return `#${digits.join('')}`;
}

export function isLight({ background }: Colours): boolean {
  const [red, green, blue] = channelsOf(background);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 140;
}

/** The colour of every tone, as red, green, blue and alpha bytes. */
export type Palette = Uint8Array<ArrayBuffer>;

export interface PaletteUse {
  readonly level: number;
  readonly zoom: number;
  /** How many states the rule has. */
  readonly states: number;
}

/** The palette for a sample of blocks of that level, seen at that many CSS pixels to a cell. */
export function paletteFor(appearance: Appearance, { level, zoom, states }: PaletteUse): Palette {
  // Close up, a full-strength trail could be mistaken for a live cell. Dying states share its colours, and keep them.
  return paletteOf(coloursOf(appearance), states > 2 || level > 0 ? 0 : clamp((zoom - 3) / 12, 0, 0.55));
}

export function paletteOf({ background, trail, settled, newborn }: Colours, trailDimming = 0): Palette {
  const stops = [
    { tone: 0, colour: background },
    { tone: TONES.TRAIL, colour: mix(trail, background, trailDimming) },
    { tone: TONES.SETTLED, colour: settled },
    { tone: TONES.NEWBORN, colour: newborn },
  ];
  const palette = new Uint8Array(4 * 256);
  for (let tone = 0; tone < 256; tone++) {
    const next = stops.findIndex((stop) => stop.tone >= Math.max(1, tone));
    const [low, high] = [stops[next - 1], stops[next]];
    palette.set(
      [...blend(low.colour, high.colour, (tone - low.tone) / (high.tone - low.tone)), 255],
      4 * tone,
    );
  }
  return palette;
}

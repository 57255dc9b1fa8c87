import { clamp } from '../base/geometry.ts';
import { TONES } from '../engines/sampling.ts';
import { type Character, type Colours, THEMES, type ThemeName } from './schemes.ts';

export type { CellShape, Colours } from './schemes.ts';

export const VIEWS = ['flat', 'torus'] as const;

/** The least and the most of each number in an `Appearance`. */
export const APPEARANCE_RANGES = {
  trailLength: { min: 0, max: 2000 },
  glowStrength: { min: 0, max: 1 },
  exposure: { min: -2, max: 2 },
} as const;

export interface Appearance extends Character {
  readonly theme: ThemeName;
  /** The colours of the `custom` theme. */
  readonly custom: Colours;
  /** In stops, from what automatic contrast chose. It is part of the palette. */
  readonly exposure: number;
  readonly trails: boolean;
  readonly glow: boolean;
  readonly grid: boolean;
  readonly seam: boolean;
  readonly view: (typeof VIEWS)[number];
}

export const DEFAULT_APPEARANCE: Appearance = {
  theme: 'aurora',
  custom: { background: '#101418', trail: '#2c4a52', settled: '#7fd1ae', newborn: '#fff8e7' },
  ...THEMES.aurora.character,
  exposure: 0,
  trails: true,
  glow: true,
  grid: true,
  seam: true,
  view: 'flat',
};

/** What choosing a scheme changes: a built-in one brings its character. */
export function lookOf(theme: ThemeName): Partial<Appearance> {
  return theme === 'custom' ? { theme } : { theme, ...THEMES[theme].character };
}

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

/** A tone, and its colour. Between two stops the colours are blended. */
type Stop = readonly [tone: number, colour: string];

const { TRAIL, DYING, SETTLED, NEWBORN } = TONES;
/** When colour means activity, live cells below this tone are on their way to being ash. */
const STIRRING = 196;

/** The stops from `settled`, at that tone, up to `newborn`. */
function liveStops({ settled, hues = [], newborn }: Colours, first: number): Stop[] {
  return [settled, ...hues, newborn].map((colour, index) => [
    first + ((NEWBORN - first) * index) / (hues.length + 1),
    colour,
  ]);
}

function cellStops(appearance: Appearance, { zoom, states }: PaletteUse): Stop[] {
  const colours = coloursOf(appearance);
  const { background, trail, settled } = colours;
  // Small cells run together as blocks do. Large ones stand apart: trails sink, and ash rises well clear of them.
  const closeness = clamp(Math.log2(zoom) / 3, 0, 1);
  // Dying states come between trails and ash, and need the room.
  const ash = states > 2 ? settled : mix(trail, settled, 0.1 + 0.45 * closeness);
  const byActivity = appearance.colourBy === 'activity';
  return [
    [0, background],
    [TRAIL / 2, mix(background, trail, 0.75 - 0.5 * closeness)],
    [TRAIL, mix(mix(trail, settled, 0.4), mix(background, trail, 0.6), Math.sqrt(closeness))],
    [TRAIL + 1, mix(background, trail, 0.7)],
    [DYING, mix(trail, settled, 0.4)],
    [SETTLED, byActivity ? ash : mix(ash, settled, Math.min(1, 2 * closeness))],
    ...liveStops(colours, byActivity ? STIRRING : SETTLED + 1),
  ];
}

/** The palette for a sample of blocks of that level, seen at that many CSS pixels to a cell. */
export function paletteFor(appearance: Appearance, use: PaletteUse): Palette {
  const colours = coloursOf(appearance);
  /** Exposure bends a range of tones and leaves its ends, so that the dead never look alive, nor the reverse. */
  const expose = (tone: number, low: number, high: number): number =>
    low + (high - low) * ((tone - low) / (high - low)) ** (2 ** (-appearance.exposure / 2));
  if (use.level > 0) return paletteThrough(blockStops(colours), (tone) => expose(tone, 0, NEWBORN));
  return paletteThrough(cellStops(appearance, use), (tone) =>
    tone <= TRAIL ? expose(tone, 0, TRAIL) : tone < SETTLED ? tone : expose(tone, SETTLED, NEWBORN),
  );
}

/** The plain gradient of some colours. */
export function paletteOf(colours: Colours): Palette {
  return paletteThrough(blockStops(colours), (tone) => tone);
}

function blockStops(colours: Colours): Stop[] {
  return [[0, colours.background], [TRAIL, colours.trail], ...liveStops(colours, SETTLED)];
}

function paletteThrough(stops: readonly Stop[], bend: (tone: number) => number): Palette {
  const palette = new Uint8Array(4 * 256);
  for (let tone = 0, next = 1; tone < 256; tone++) {
    const place = bend(tone);
    while (next < stops.length - 1 && stops[next][0] < place) next++;
    const [[low, from], [high, to]] = [stops[next - 1], stops[next]];
    palette.set([...blend(from, to, (place - low) / (high - low)), 255], 4 * tone);
  }
  return palette;
}

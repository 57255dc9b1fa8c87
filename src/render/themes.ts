import { TONES } from '../engines/sampling.ts';

/** Colours as `#rrggbb`. */
export interface Colours {
  readonly background: string;
  /** Where a cell has just died; also thin ash, seen from afar. */
  readonly trail: string;
  /** Cells that have long been alive. */
  readonly settled: string;
  readonly newborn: string;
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

export interface Appearance {
  readonly theme: ThemeName;
  /** The colours of the `custom` theme. */
  readonly custom: Colours;
  readonly trails: boolean;
  readonly glow: boolean;
  readonly grid: boolean;
  readonly seam: boolean;
}

export const DEFAULT_APPEARANCE: Appearance = {
  theme: 'aurora',
  custom: { background: '#101418', trail: '#2c4a52', settled: '#7fd1ae', newborn: '#fff8e7' },
  trails: true,
  glow: true,
  grid: true,
  seam: true,
};

export function coloursOf({ theme, custom }: Appearance): Colours {
  return theme === 'custom' ? custom : THEMES[theme];
}

function channelsOf(colour: string): number[] {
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

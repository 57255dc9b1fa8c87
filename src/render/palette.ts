// From an engine's tones to colours.

import { clamp } from '../base/geometry.ts';
import { isToneState, TONES } from '../engines/sampling.ts';
import type { Rule } from '../rules/rule.ts';
import {
  type Appearance,
  blend,
  channelsOf,
  colourOf,
  type Colours,
  coloursOf,
  isLight,
  mix,
} from './themes.ts';

/** The colour of every tone, as red, green, blue and alpha bytes. */
export type Palette = Uint8Array<ArrayBuffer>;

export interface PaletteUse {
  readonly level: number;
  readonly zoom: number;
  readonly rule: Rule;
}

/** A tone, and its colour. Between two stops the colours are blended. */
type ColourStop = readonly [tone: number, colour: string];

const { TRAIL, DYING, SETTLED, NEWBORN } = TONES;
/** When colour means activity, live cells below this tone are on their way to being ash. */
const STIRRING = 196;
/** The tones of blocks of ash end about here. */
const ASH = 52;
/** Each hue brings the gradient of blocks down by this many tones, or only the fiercest fires would show any. */
const TONES_TO_A_HUE = 12;
/** Between a state's colour and the background, in weighted steps of a channel. */
const LEAST_DISTANCE = 48;

/** The stops from `settled`, at that tone, up to `newborn`. */
function liveStops({ settled, hues = [], newborn }: Colours, first: number): ColourStop[] {
  return [settled, ...hues, newborn].map((colour, index) => [
    first + ((NEWBORN - first) * index) / (hues.length + 1),
    colour,
  ]);
}

function cellStops(appearance: Appearance, { zoom, rule }: PaletteUse): ColourStop[] {
  const colours = coloursOf(appearance);
  const { background, trail, settled } = colours;
  // Small cells run together as blocks do. Large ones stand apart: trails sink, and ash rises well clear of them.
  const closeness = clamp(Math.log2(zoom) / 3, 0, 1);
  // Dying states come between trails and ash, and need the room.
  const ash = rule.states > 2 ? settled : mix(trail, settled, 0.3 + 0.3 * closeness);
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

/** A rule's colours are chosen for one background. One that would vanish on this one is moved just clear of it. */
function legibleOn(colours: Colours, colour: string): string {
  const onLight = isLight(colours);
  // Lightness tells colours apart on a light page, where yellow is lost. On a dark one, navy is not.
  const weights = onLight ? [0.3, 0.6, 0.1] : [0.7, 0.9, 0.6];
  const background = channelsOf(colours.background);
  const distanceOf = (other: string): number =>
    channelsOf(other).reduce((sum, channel, at) => sum + weights[at] * Math.abs(channel - background[at]), 0);
  let moved = colour;
  for (let share = 0.05; share < 1 && distanceOf(moved) < LEAST_DISTANCE; share += 0.05)
    moved = mix(colour, onLight ? '#000000' : '#ffffff', share);
  return moved;
}

/** For each state, where `isToneState`. Empty space keeps the scheme's background. A rule with no colours gets its gradient. */
export function coloursOfTreeStates(colours: Colours, rule: Rule): string[] {
  const own = rule.kind === 'tree' ? rule.colours : undefined;
  const gradient = own ? undefined : paletteOf(colours);
  return Array.from({ length: rule.states }, (_, state) => {
    if (state === 0) return colours.background;
    if (own) return legibleOn(colours, colourOf(own.subarray(3 * state, 3 * state + 3)));
    const tone = Math.round(NEWBORN - ((NEWBORN - DYING) * (state - 1)) / (rule.states - 2));
    return colourOf(gradient!.subarray(4 * tone, 4 * tone + 3));
  });
}

/** The palette for a sample of blocks of that level, seen at that many CSS pixels to a cell. */
export function paletteFor(appearance: Appearance, use: PaletteUse): Palette {
  const colours = coloursOf(appearance);
  /** Exposure bends a range of tones and leaves its ends, so that the dead never look alive, nor the reverse. */
  const expose = (tone: number, low: number, high: number): number =>
    low + (high - low) * ((tone - low) / (high - low)) ** (2 ** (-appearance.exposure / 2));
  const own = isToneState(use.rule) ? coloursOfTreeStates(colours, use.rule) : undefined;
  if (own)
    return paletteThrough(
      own.map((colour, state) => [state, colour]),
      (tone) => Math.min(tone, own.length - 1),
    );
  if (use.level > 0) return paletteThrough(blockStops(colours), (tone) => expose(tone, 0, NEWBORN));
  return paletteThrough(cellStops(appearance, use), (tone) =>
    tone <= TRAIL ? expose(tone, 0, TRAIL) : tone < SETTLED ? tone : expose(tone, SETTLED, NEWBORN),
  );
}

/** The plain gradient of some colours. */
export function paletteOf(colours: Colours): Palette {
  return paletteThrough(blockStops(colours), (tone) => tone);
}

function blockStops(colours: Colours): ColourStop[] {
  const { background, trail, settled, hues = [] } = colours;
  return [
    [0, background],
    [ASH / 2, mix(background, trail, 0.45)],
    [ASH, trail],
    [TRAIL, mix(trail, settled, 0.06)],
    ...liveStops(colours, SETTLED - TONES_TO_A_HUE * Math.max(0, hues.length - 1)),
  ];
}

function paletteThrough(stops: readonly ColourStop[], bend: (tone: number) => number): Palette {
  const palette = new Uint8Array(4 * 256);
  for (let tone = 0, next = 1; tone < 256; tone++) {
    const place = bend(tone);
    while (next < stops.length - 1 && stops[next][0] < place) next++;
    const [[low, from], [high, to]] = [stops[next - 1], stops[next]];
    palette.set([...blend(from, to, (place - low) / (high - low)), 255], 4 * tone);
  }
  return palette;
}

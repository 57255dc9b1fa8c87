// How a world looks, as saves and links hold it. See docs/saving.md.

import { clamp } from '../base/geometry.ts';
import {
  type Appearance,
  APPEARANCE_RANGES,
  CELL_SHAPES,
  COLOUR_MEANINGS,
  type Colours,
  DEFAULT_APPEARANCE,
  VIEWS,
} from '../render/themes.ts';
import { parseOptions } from '../simulation/options.ts';

type Fields = Readonly<Record<string, unknown>>;

const SWITCHES = ['trails', 'glow', 'grid', 'seam'];
const CHOICES = { colourBy: COLOUR_MEANINGS, cellShape: CELL_SHAPES, view: VIEWS };
const MOST_HUES = 8;

function readColour(colour: unknown): string {
  if (typeof colour !== 'string' || !/^#[\da-f]{6}$/i.test(colour))
    throw new Error('a colour is not #rrggbb');
  return colour;
}

function readColours({ background, trail, settled, newborn, hues }: Fields): Colours {
  return {
    background: readColour(background),
    trail: readColour(trail),
    settled: readColour(settled),
    newborn: readColour(newborn),
    ...(Array.isArray(hues) && { hues: hues.slice(0, MOST_HUES).map(readColour) }),
  };
}

/** A setting that is missing, as the newer ones are from older saves, or that makes no sense, has its default. */
export function readAppearance(fields: Fields): Partial<Appearance> {
  const switches = SWITCHES.filter((name) => typeof fields[name] === 'boolean').map((name) => [
    name,
    fields[name],
  ]);
  const choices = Object.entries(CHOICES).map(([name, known]) => [
    name,
    known.find((choice) => choice === fields[name]) ?? DEFAULT_APPEARANCE[name as keyof typeof CHOICES],
  ]);
  const numbers = Object.entries(APPEARANCE_RANGES).map(([name, { min, max }]) => {
    const value = fields[name];
    return [
      name,
      typeof value === 'number'
        ? clamp(value, min, max)
        : DEFAULT_APPEARANCE[name as keyof typeof APPEARANCE_RANGES],
    ];
  });
  return {
    theme: parseOptions({ theme: (fields.theme ?? null) as string }).theme,
    ...(Object.fromEntries([...switches, ...choices, ...numbers]) as Partial<Appearance>),
    ...(fields.custom ? { custom: readColours(fields.custom as Fields) } : {}),
  };
}

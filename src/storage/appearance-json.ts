// A world's appearance, as saves and links hold it.

import * as v from 'valibot';
import { clamp } from '../base/geometry.ts';
import { COLOUR_MEANINGS } from '../engines/sampling.ts';
import { CELL_SHAPES, MOST_HUES, THEMES } from '../render/schemes.ts';
import { type ThemeName, VIEWS } from '../simulation/options.ts';
import { type Appearance, APPEARANCE_RANGES, DEFAULT_APPEARANCE } from '../render/themes.ts';

const THEME_NAMES = [...Object.keys(THEMES), 'custom'] as ThemeName[];
const BAD_COLOUR = 'a colour is not #rrggbb';

const COLOUR = v.pipe(v.string(BAD_COLOUR), v.regex(/^#[\da-f]{6}$/i, BAD_COLOUR));
const HUES = v.pipe(
  v.array(COLOUR, BAD_COLOUR),
  v.transform((hues) => hues.slice(0, MOST_HUES)),
);
const COLOURS = v.object(
  { background: COLOUR, trail: COLOUR, settled: COLOUR, newborn: COLOUR, hues: v.optional(HUES) },
  BAD_COLOUR,
);

function numberInRange(name: keyof typeof APPEARANCE_RANGES): v.GenericSchema<number> {
  const { min, max } = APPEARANCE_RANGES[name];
  const clamped = v.transform((value: number) => clamp(value, min, max));
  return v.fallback(v.pipe(v.number(), clamped), DEFAULT_APPEARANCE[name]);
}

/** A switch, a choice or a number that is missing, or that makes no sense, has its default. */
const STORED_APPEARANCE: v.GenericSchema<unknown, Partial<Appearance>> = v.pipe(
  v.looseObject({}, 'its appearance is missing'),
  // The first release stored no choices. It coloured cells by age, and rounded them only with the grid on.
  v.transform((stored): unknown => ({
    colourBy: 'age',
    cellShape: stored.grid === false ? 'square' : 'rounded',
    ...stored,
  })),
  v.object(
    {
      theme: v.picklist(THEME_NAMES, `its theme is not one of ${THEME_NAMES.join(', ')}`),
      custom: v.optional(COLOURS),
      trails: v.fallback(v.boolean(), DEFAULT_APPEARANCE.trails),
      glow: v.fallback(v.boolean(), DEFAULT_APPEARANCE.glow),
      grid: v.fallback(v.boolean(), DEFAULT_APPEARANCE.grid),
      seam: v.fallback(v.boolean(), DEFAULT_APPEARANCE.seam),
      colourBy: v.fallback(v.picklist(COLOUR_MEANINGS), DEFAULT_APPEARANCE.colourBy),
      cellShape: v.fallback(v.picklist(CELL_SHAPES), DEFAULT_APPEARANCE.cellShape),
      view: v.fallback(v.picklist(VIEWS), DEFAULT_APPEARANCE.view),
      trailLength: numberInRange('trailLength'),
      glowStrength: numberInRange('glowStrength'),
      exposure: numberInRange('exposure'),
    },
    'its theme is missing',
  ),
);

export function readAppearance(stored: unknown): Partial<Appearance> {
  return v.parse(STORED_APPEARANCE, stored);
}

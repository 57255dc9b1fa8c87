// A figure's colours, as the one palette that a PNG or a GIF has. They do not depend on the page's theme.

import { nearestColorIndex, type Palette } from 'gifenc/dist/gifenc.esm.js';
import { coloursOfTreeStates } from '../render/palette.ts';
import { channelsOf, colourOf, type Colours, mix } from '../render/themes.ts';
import type { Rule } from '../rules/rule.ts';

/** Places in every palette. */
export const PAPER = 0;
export const INK = 1;
export const LINE = 2;

const WHITE = '#ffffff';
const BLACK = '#000000';
const LINE_GREY = '#b8b8b8';
const DYING_GREYS = { first: '#707070', last: '#d8d8d8' };
/** For a table with no colours of its own. They grow lighter with the state, so that they differ in grey too. */
const TABLE_COLOURS: Colours = {
  background: WHITE,
  trail: '#f0d060',
  settled: '#e69f00',
  hues: ['#0072b2'],
  newborn: BLACK,
};
const MOST_COLOURS = 256;

function coloursOfStates(rule: Rule): string[] {
  if (rule.states === 2) return [WHITE, BLACK];
  if (rule.kind === 'tree') return coloursOfTreeStates(TABLE_COLOURS, rule);
  const dying = Array.from({ length: rule.states - 2 }, (_, age) =>
    mix(DYING_GREYS.first, DYING_GREYS.last, age / Math.max(1, rule.states - 3)),
  );
  return [WHITE, BLACK, ...dying];
}

export class Inks {
  readonly palette: Palette = [WHITE, BLACK, LINE_GREY].map(channelsOf);
  readonly #byRule = new Map<Rule, Uint8Array>();

  /** A timeline may change its rule on the way. */
  constructor(rules: Iterable<Rule>) {
    for (const rule of new Set(rules))
      this.#byRule.set(
        rule,
        Uint8Array.from(coloursOfStates(rule), (colour) => this.#placeOf(colour)),
      );
  }

  /** For each state, its place in the palette. */
  of(rule: Rule): Uint8Array {
    return this.#byRule.get(rule)!;
  }

  colourAt(place: number): string {
    return colourOf(this.palette[place]);
  }

  #placeOf(colour: string): number {
    const channels = channelsOf(colour);
    const nearest = nearestColorIndex(this.palette, channels);
    const isNew = this.colourAt(nearest) !== colour && this.palette.length < MOST_COLOURS;
    return isNew ? this.palette.push(channels) - 1 : nearest;
  }
}

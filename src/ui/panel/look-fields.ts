import { type ColourMeaning, isToneState } from '../../engines/sampling.ts';
import { randomLook } from '../../render/random-look.ts';
import { type CellShape, type Colours, MOST_HUES, THEMES } from '../../render/schemes.ts';
import { appearanceIn, APPEARANCE_RANGES, coloursOf, isLight, mix } from '../../render/themes.ts';
import { parseOptions } from '../../simulation/options.ts';
import type { App } from '../shell/app.ts';
import { repeating } from '../shell/double-clicks.ts';
import { readNumber } from '../shell/typed-numbers.ts';
import type { FieldOptions, Section } from './section.ts';
import { readTypedColours } from './typed-colours.ts';

/** The parts of the appearance that a field shows and sets just as they are. */
type PlainSetting = 'colourBy' | 'exposure' | 'cellShape' | 'grid' | 'seam';

const MEANINGS: Record<string, ColourMeaning> = { Activity: 'activity', Age: 'age', Density: 'density' };
const SHAPES: Record<string, CellShape> = { Square: 'square', Rounded: 'rounded', Dot: 'dot' };

function addThemeList({ simulation, panel }: App, section: Section, gradient: Section): void {
  const options = [
    ...Object.entries(THEMES).map(([value, { label }]) => ({ text: label, value })),
    { text: 'Custom', value: 'custom' },
  ];
  function choose(theme: string): void {
    if (theme === 'custom') gradient.open();
    simulation.setAppearance(appearanceIn(parseOptions({ theme })));
  }
  const chosen = (): string => simulation.appearance.theme;
  section.summarise(() => options.find(({ value }) => value === chosen())!.text);
  section.field('Colours', chosen, choose, { options, keywords: 'theme scheme palette dark light mode' });
  panel.top.mirror(() =>
    document.documentElement.toggleAttribute('data-light', isLight(coloursOf(simulation.appearance))),
  );
}

export function addLookSection(app: App): void {
  const { simulation, panel } = app;
  const section = panel.section('Look');
  const addSetting = (label: string, name: PlainSetting, options?: FieldOptions): unknown =>
    section.field(
      label,
      () => simulation.appearance[name],
      (value, group) => simulation.setAppearance({ [name]: value }, options?.live ? group : undefined),
      options,
    );
  const gradient = section.folder('Gradient');
  addThemeList(app, section, gradient);
  section.note(() =>
    isToneState(simulation.setup.rule)
      ? 'Under this rule each state has its own colour. Colour by, trails, glow and exposure apply only when zoomed out.'
      : '',
  );
  section.buttons({ 'Surprise me': () => simulation.setAppearance(randomLook()) }).forEach(repeating);
  addSetting('Colour by', 'colourBy', { options: MEANINGS });
  addTrailsAndGlow(app, section);
  addSetting('Exposure', 'exposure', { live: true, ...APPEARANCE_RANGES.exposure, step: 0.1 });
  addSetting('Cell shape', 'cellShape', { options: SHAPES });
  addSetting('Grid lines', 'grid');
  addSetting('Seam', 'seam');
  addGradient(app, gradient);
}

/** Each has one slider, which turns it off at 0. */
function addTrailsAndGlow({ simulation }: App, section: Section): void {
  const { trailLength: lengths, glowStrength: strengths } = APPEARANCE_RANGES;
  // The slider runs over the cube root of the length, or the short trails would all be in its first pixels.
  const lengthAt = (place: number): number => Math.round(place ** 3);
  section.field(
    'Trail length',
    () => (simulation.appearance.trails ? Math.cbrt(simulation.appearance.trailLength) : 0),
    (place, group) => {
      const trailLength = Math.min(lengths.max, lengthAt(place));
      simulation.setAppearance(trailLength > 0 ? { trails: true, trailLength } : { trails: false }, group);
    },
    {
      live: true,
      min: 0,
      max: Math.cbrt(lengths.max),
      format: (place: number) => String(lengthAt(place)),
      read: (text) => Math.cbrt(readNumber('trail length', text, { ...lengths, isWhole: true })),
    },
  );
  section.field(
    'Glow',
    () => (simulation.appearance.glow ? simulation.appearance.glowStrength : 0),
    (glowStrength, group) =>
      simulation.setAppearance(glowStrength > 0 ? { glow: true, glowStrength } : { glow: false }, group),
    { live: true, ...strengths, step: 0.05, isShown: () => !isLight(coloursOf(simulation.appearance)) },
  );
}

/** Changing one colour of a scheme makes a custom one from it. */
function addGradient({ simulation, messages }: App, section: Section): void {
  const colours = (): Required<Colours> => {
    const { background, trail, settled, hues = [], newborn } = coloursOf(simulation.appearance);
    return { background, trail, settled, hues, newborn };
  };
  const recolour = (changes: Partial<Colours>, group?: string): void =>
    simulation.setAppearance({ theme: 'custom', custom: { ...colours(), ...changes } }, group);
  /** A picker is hidden while `get` gives no colour. */
  function addPicker(
    label: string,
    get: () => string | undefined,
    edit: (to: string) => Partial<Colours>,
  ): void {
    const row = section.field(
      label,
      () => get() ?? colours().newborn,
      (colour, group) => recolour(edit(colour), group),
      { view: 'color', live: true, picker: 'inline', isShown: () => get() !== undefined },
    );
    readTypedColours(row.element, label, messages);
  }
  const addColour = (label: string, name: Exclude<keyof Colours, 'hues'>): void =>
    addPicker(
      label,
      () => colours()[name],
      (colour) => ({ [name]: colour }),
    );

  addColour('Background', 'background');
  addColour('Trail', 'trail');
  addColour('Old cells', 'settled');
  for (let index = 0; index < MOST_HUES; index++) {
    addPicker(
      `Hue ${index + 1}`,
      () => colours().hues[index],
      (colour) => ({ hues: colours().hues.map((hue, at) => (at === index ? colour : hue)) }),
    );
  }
  addColour('New cells', 'newborn');
  const [add, remove] = section
    .buttons({
      'Add a hue': () => {
        const { settled, hues, newborn } = colours();
        recolour({ hues: [...hues, mix(hues.at(-1) ?? settled, newborn, 0.5)] });
      },
      'Remove a hue': () => recolour({ hues: colours().hues.slice(0, -1) }),
    })
    .map(repeating);
  section.mirror(() => {
    add.disabled = colours().hues.length >= MOST_HUES;
    remove.disabled = colours().hues.length === 0;
  });
}

import { type Colours, coloursOf, isLight, THEMES } from '../../render/themes.ts';
import type { App } from '../shell/app.ts';

const SWITCHES = {
  trails: 'Fading trails',
  glow: 'Glow',
  grid: 'Grid lines',
  seam: 'Show the seam',
} as const;
const COLOURS: Record<Exclude<keyof Colours, 'hues'>, string> = {
  background: 'Background',
  trail: 'Trail',
  settled: 'Old cells',
  newborn: 'New cells',
};

export function addThemeList({ simulation, panel }: App): void {
  const options = [
    ...Object.entries(THEMES).map(([value, { label }]) => ({ text: label, value })),
    { text: 'Custom', value: 'custom' },
  ];
  function choose(theme: string): Promise<void> {
    if (theme === 'custom') panel.section('Look').open();
    return simulation.configure({ theme });
  }
  panel.top.field<string>('Colours', () => simulation.appearance.theme, choose, { options });
  panel.top.mirror(() =>
    document.documentElement.toggleAttribute('data-light', isLight(coloursOf(simulation.appearance))),
  );
}

export function addLookSection({ simulation, panel }: App): void {
  const section = panel.section('Look');
  for (const name of Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]) {
    section.field(
      SWITCHES[name],
      () => simulation.appearance[name],
      (isOn) => simulation.setAppearance({ [name]: isOn }),
    );
  }
  // Changing one colour of a scheme makes a custom one from it.
  for (const name of Object.keys(COLOURS) as (keyof typeof COLOURS)[]) {
    const recolour = (colour: string): void => {
      const { background, trail, settled, newborn } = coloursOf(simulation.appearance);
      simulation.setAppearance(
        {
          theme: 'custom',
          custom: { background, trail, settled, newborn, [name]: colour },
        },
        name,
      );
    };
    section.field(COLOURS[name], () => coloursOf(simulation.appearance)[name], recolour, {
      live: true,
      picker: 'inline',
    });
  }
}

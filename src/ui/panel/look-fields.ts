import { type Colours, coloursOf, isLight, THEMES } from '../../render/themes.ts';
import type { App } from '../app.ts';

const SWITCHES = {
  trails: 'Fading trails',
  glow: 'Glow',
  grid: 'Grid lines',
  seam: 'Show the seam',
} as const;
const COLOURS: Record<keyof Colours, string> = {
  background: 'Background',
  trail: 'Trail',
  settled: 'Old cells',
  newborn: 'New cells',
};

export function addThemeList({ life, panel }: App): void {
  const options = [
    ...Object.entries(THEMES).map(([value, { label }]) => ({ text: label, value })),
    { text: 'Custom', value: 'custom' },
  ];
  function choose(theme: string): Promise<void> {
    if (theme === 'custom') panel.section('Look').open();
    return life.configure({ theme });
  }
  panel.top.field<string>('Colours', () => life.appearance.theme, choose, { options });
  panel.top.mirror(() =>
    document.documentElement.toggleAttribute('data-light', isLight(coloursOf(life.appearance))),
  );
}

export function addLookSection({ life, panel }: App): void {
  const section = panel.section('Look');
  for (const name of Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]) {
    section.field(
      SWITCHES[name],
      () => life.appearance[name],
      (isOn) => life.setAppearance({ [name]: isOn }),
    );
  }
  // Changing one colour of a scheme makes a custom one from it.
  for (const name of Object.keys(COLOURS) as (keyof Colours)[]) {
    const recolour = (colour: string): void => {
      const { background, trail, settled, newborn } = coloursOf(life.appearance);
      life.setAppearance({
        theme: 'custom',
        custom: { background, trail, settled, newborn, [name]: colour },
      });
    };
    section.field(COLOURS[name], () => coloursOf(life.appearance)[name], recolour, {
      live: true,
      picker: 'inline',
    });
  }
}

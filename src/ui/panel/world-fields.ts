import { formatSize } from '../../core/geometry.ts';
import { BUILT_IN_PATTERNS, findPattern } from '../../patterns/built-in.ts';
import type { App } from '../app.ts';
import { configureAndTell, tellOfNewSetup } from '../setup-notices.ts';
import { formatSpeed, SPEEDS, stopOf } from '../speeds.ts';
import { ENGINE_LABELS } from '../wording.ts';

const SIDES = [8, 32, 100, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536];
/** A list's value when the truth is none of its choices. */
const OTHER = '';

export function addStartAndSize(app: App): void {
  const { life, panel } = app;
  const starts = [
    { text: 'Random soup', value: 'random' },
    { text: 'Empty', value: 'empty' },
    ...BUILT_IN_PATTERNS.map(({ id, name }) => ({ text: name, value: id })),
    { text: 'From a file', value: OTHER },
  ];
  async function start(id: string): Promise<void> {
    if (id === OTHER) return;
    const before = life.setup;
    await life.reset({ start: id, rule: findPattern(id)?.rule });
    tellOfNewSetup(app, before);
  }
  panel.top.field('Start', () => (life.origin.loaded ? OTHER : life.origin.start), start, {
    options: starts,
  });

  const sizes = SIDES.map((side) => ({ text: `${side} × ${side}`, value: `${side}x${side}` }));
  const preset = (): string =>
    sizes.find(({ value }) => value === formatSize(life.setup.size))?.value ?? OTHER;
  const choose = (size: string): unknown =>
    size === OTHER ? panel.section('World').open() : configureAndTell(app, { size });
  panel.top.field('Size', preset, choose, { options: [...sizes, { text: 'Other…', value: OTHER }] });
}

export function addSpeed({ life, panel }: App): void {
  const current = (): number => stopOf(life.playback.settings.speed);
  const { element } = panel.top.field('Speed', current, (stop) => life.configure({ speed: SPEEDS[stop] }), {
    min: 0,
    max: SPEEDS.length - 1,
    step: 1,
    live: true,
    format: (stop: number) => formatSpeed(stop === current() ? life.playback.settings.speed : SPEEDS[stop]),
  });
  // The box shows a speed, but the value behind it is only the slider's stop. Speeds are typed under Time.
  Object.assign(element.querySelector('input')!, { readOnly: true, tabIndex: -1 });
}

export function addWorldSection(app: App): void {
  const { life, panel } = app;
  const section = panel.section('World');
  section.field(
    'Width × height',
    () => formatSize(life.setup.size),
    (size) => configureAndTell(app, { size }),
  );
  section.field(
    'Edges',
    () => life.setup.edges,
    (edges) => life.configure({ edges }),
    { options: { Torus: 'torus', Dead: 'dead' } },
  );
  const soup = { start: 'random' };
  section.field(
    'Soup density',
    () => life.origin.density,
    (density) => life.reset({ ...soup, density }),
    { min: 0, max: 1, step: 0.0001, keyScale: 0.01 },
  );
  section.field(
    'Soup seed',
    () => String(life.origin.seed),
    (seed) => life.reset({ ...soup, seed }),
  );
}

export function addEngineSection({ life, panel, messages }: App): void {
  const section = panel.section('Engine');
  const options = [
    { text: 'Automatic', value: 'auto' },
    ...Object.entries(ENGINE_LABELS).map(([value, text]) => ({ text, value })),
  ];
  section.field<string>(
    'Engine',
    () => life.engineChoice,
    (engine) => life.configure({ engine }),
    { options },
  );
  section.note(() => `${ENGINE_LABELS[life.device.engineName]}: ${life.device.description}`);
  section.buttons({
    Benchmark: async () => (await import('../benchmark-dialog.ts')).showBenchmark(life, messages),
  });
}

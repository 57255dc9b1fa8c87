import { formatSize } from '../../base/geometry.ts';
import { strongerGpuAdvice } from '../../engines/gpu/renderer-name.ts';
import { BUILT_IN_PATTERNS, findPattern } from '../../patterns/built-in.ts';
import { EDGE_NAMES, SURFACES } from '../../topology/topology.ts';
import { formatSpeed, SPEEDS, stopOf } from '../playback/speeds.ts';
import type { App } from '../shell/app.ts';
import { formatShare, readNumber, readShare, readSize } from '../shell/typed-numbers.ts';
import { ENGINE_LABELS } from '../shell/wording.ts';
import { configureAndTell } from '../world/setup-notices.ts';

const SIDES = [8, 32, 100, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536];
const SEEDS = { min: -(2 ** 31), max: 2 ** 32 - 1, isWhole: true };
/** A list's value when the truth is none of its choices. */
const OTHER = '';
const CHOOSE_FILE = 'choose a file';

export function addStartAndSize(app: App): void {
  const { simulation, panel } = app;
  const starts = [
    { text: 'Random soup', value: 'random' },
    { text: 'Empty', value: 'empty' },
    ...BUILT_IN_PATTERNS.map(({ id, name }) => ({ text: name, value: id })),
    { text: 'From a file…', value: CHOOSE_FILE },
    { text: 'An opened pattern', value: OTHER },
  ];
  async function start(id: string): Promise<void> {
    if (id === CHOOSE_FILE) return app.commands.runByLabel('Open a pattern');
    await simulation.start.reset({ start: id, rule: findPattern(id)?.rule });
  }
  const current = (): string => (simulation.origin.loaded ? OTHER : simulation.origin.start);
  const row = panel.top.field('Start', current, start, { options: starts });
  // The last line only says what the world began from, and cannot be chosen.
  Object.assign(row.element.querySelector('option:last-child')!, { hidden: true, disabled: true });

  const sizes = SIDES.map((side) => ({ text: `${side} × ${side}`, value: `${side}x${side}` }));
  const preset = (): string =>
    sizes.find(({ value }) => value === formatSize(simulation.setup.size))?.value ?? OTHER;
  const choose = (size: string): unknown =>
    size === OTHER ? panel.section('World').open() : configureAndTell(app, { size });
  panel.top.field('Size', preset, choose, { options: [...sizes, { text: 'Other…', value: OTHER }] });
}

export function addSpeed({ simulation, panel }: App): void {
  const current = (): number => stopOf(simulation.playback.settings.speed);
  const { element } = panel.top.field(
    'Speed',
    current,
    (stop) => simulation.configure({ speed: SPEEDS[stop] }),
    {
      min: 0,
      max: SPEEDS.length - 1,
      step: 1,
      live: true,
      format: (stop: number) =>
        formatSpeed(stop === current() ? simulation.playback.settings.speed : SPEEDS[stop]),
    },
  );
  // The box shows a speed, but the value behind it is only the slider's stop. Speeds are typed under Time.
  Object.assign(element.querySelector('input')!, { readOnly: true, tabIndex: -1 });
}

export function addWorldSection(app: App): void {
  const { simulation, panel } = app;
  const section = panel.section('World');
  section.field(
    'Width × height',
    () => formatSize(simulation.setup.size),
    (text) => configureAndTell(app, { size: readSize(text) }),
  );
  section.field(
    'Edges',
    () => simulation.setup.edges,
    (edges) => simulation.configure({ edges }),
    { options: EDGE_NAMES.map((value) => ({ text: SURFACES[value].label, value })) },
  );
  const soup = { start: 'random' };
  section.field(
    'Soup density',
    () => simulation.origin.density,
    (density) => simulation.start.reset({ ...soup, density }),
    {
      min: 0,
      max: 1,
      step: 0.0001,
      keyScale: 0.01,
      format: formatShare,
      read: (text) => readShare('density', text),
    },
  );
  section.field(
    'Soup seed',
    () => String(simulation.origin.seed),
    (text) => simulation.start.reset({ ...soup, seed: readNumber('seed', text, SEEDS) }),
  );
}

export function addEngineSection({ simulation, panel, messages }: App): void {
  const section = panel.section('Engine');
  const options = [
    { text: 'Automatic', value: 'auto' },
    ...Object.entries(ENGINE_LABELS).map(([value, text]) => ({ text, value })),
  ];
  section.field<string>(
    'Engine',
    () => simulation.engineChoice,
    (engine) => simulation.configure({ engine }),
    { options },
  );
  section.note(() => `${ENGINE_LABELS[simulation.device.engineName]}: ${simulation.device.description}`);
  section.note(() => strongerGpuAdvice(simulation.device.description, navigator.userAgent));
  section.buttons({
    Benchmark: async () =>
      (await import('../benchmark/benchmark-dialog.ts')).showBenchmark(simulation, messages),
  });
}

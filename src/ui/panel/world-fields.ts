import { findShapedStart } from '../../cells/shaped-starts.ts';
import { soupStartOf } from '../../simulation/history/journal.ts';
import { DEFAULTS, type Speed } from '../../simulation/options.ts';
import { choiceOf, SURFACE_KINDS } from '../../topology/edge-choices.ts';
import { isUnbounded, sidesOf, type Topology } from '../../topology/topology.ts';
import { formatSpeed, SPEEDS, stopOf } from '../playback/speeds.ts';
import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { causeOfField } from '../shell/messages.ts';
import { formatShare, readSeed, readShare, readSize, readSpeed } from '../shell/typed-numbers.ts';
import { configureAndTell } from '../world/setup-notices.ts';
import { addEdgeFields } from './edge-fields.ts';
import type { Section } from './section.ts';

const SIDES = [8, 32, 100, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536];

export function addStart(app: App): void {
  const { simulation, panel, commands } = app;
  const label = 'Start a new world';
  const run = async (): Promise<void> => (await import('../gallery/start-gallery.ts')).showStartGallery(app);
  commands.add('World', {
    gallery: { label, keys: ['A'], keywords: 'gallery patterns soups text words', run },
    catagolueSoup: {
      label: 'Start a Catagolue soup',
      keywords: 'seed symmetry apgsearch hashsoup address',
      run: async () => (await import('../gallery/start-forms.ts')).askForSoup(app),
    },
  });
  const current = (): string => {
    const { start, loaded, info } = simulation.origin;
    if (loaded) return info.name ?? 'An opened pattern';
    return info.name ?? findShapedStart(start)?.label ?? (start === 'empty' ? 'Empty' : 'Random soup');
  };
  // A button takes the place of the row's box.
  const opener = element('button.panel-opener.one-line', { type: 'button', title: `${label} (A)` });
  Object.assign(opener, { ariaHasPopup: 'dialog', onclick: () => commands.runById('gallery') });
  panel.top
    .field('Start', current, () => undefined)
    .element.querySelector('input')!
    .replaceWith(opener);
  panel.top.mirror(() => (opener.ariaLabel = `Start: ${(opener.textContent = current())}`));
}

/** One field takes any size, and has the common ones in a list at its end. */
function addSize(app: App, section: Section): void {
  const { simulation, panel, messages } = app;
  const current = (): string => sidesOf(simulation.setup).join(' × ');
  // A tube's endless side may be left as it reads.
  const resize = (text: string): Promise<void> =>
    configureAndTell(app, { size: readSize(text.replaceAll('∞', String(DEFAULTS.size.width))) });
  const list = element(
    'select',
    { ariaLabel: 'Common sizes' },
    ...SIDES.map((side) => new Option(`${side} × ${side}`)),
  );
  list.onchange = (): void =>
    messages.attempt(() => resize(list.value).finally(panel.refresh), causeOfField('Size'));
  const row = section.field('Size', current, resize, {
    keywords: 'width height resize dimensions grid board bigger larger smaller',
  });
  row.element.querySelector('input')!.after(element('span.panel-presets', list));
  section.mirror(() => (list.value = current()));
}

/** The slider has a few stops, and its box takes any speed. */
export function addSpeed({ simulation, panel }: App): void {
  const speed = (): Speed => simulation.playback.settings.speed;
  const format = (stop: number): string => formatSpeed(stop === stopOf(speed()) ? speed() : SPEEDS[stop]);
  const row = panel.top.field(
    'Speed',
    () => stopOf(speed()),
    (stop) => simulation.configure({ speed: SPEEDS[stop] }),
    {
      min: 0,
      max: SPEEDS.length - 1,
      step: 1,
      live: true,
      format,
      keywords: 'generations/s max',
      setTyped: (text) => simulation.configure({ speed: readSpeed(text) }),
    },
  );
  // Tweakpane rewrites the box only when the stop changes, and two speeds may share one.
  const box = row.element.querySelector('input')!;
  panel.top.mirror(() => box === document.activeElement || (box.value = formatSpeed(speed())));
}

function summaryOf(topology: Topology): string {
  const { label, inASentence = label.toLowerCase() } = SURFACE_KINDS[choiceOf(topology).kind];
  return isUnbounded(topology) ? label : `${sidesOf(topology).join(' × ')}, ${inASentence}`;
}

export function addWorldSection(app: App): void {
  const { simulation, panel } = app;
  const section = panel.section('World');
  section.summarise(() => summaryOf(simulation.setup));
  addSize(app, section);
  addEdgeFields(app, section);
  const start = (): string => soupStartOf(simulation.origin) ?? 'random';
  section.field(
    'Soup density',
    () => simulation.origin.density,
    (density) => simulation.start.reset({ start: start(), density }),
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
    (text) => simulation.start.reset({ start: start(), seed: readSeed(text) }),
  );
}

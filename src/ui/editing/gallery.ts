import type { Simulation } from '../../simulation/simulation.ts';
import type { Clip } from '../../cells/clip.ts';
import { PATTERN_CATEGORIES, type PatternCategory } from '../../patterns/built-in-pattern.ts';
import { BUILT_IN_PATTERNS, type BuiltInPattern, cellsOf } from '../../patterns/built-in.ts';
import { type Colours, coloursOf } from '../../render/themes.ts';
import { element, showDialog } from '../shell/dom.ts';
import { formatRule } from './controls.ts';
import type { Stamp } from './stamp-tool.ts';

const THUMBNAIL_PIXELS = 76;
const LARGEST_CELL_PIXELS = 11;

const HEADINGS: Record<PatternCategory, string> = {
  spaceship: 'Spaceships',
  gun: 'Guns',
  grower: 'Growers',
  methuselah: 'Methuselahs',
  oscillator: 'Oscillators',
  'still life': 'Still lifes',
  'other rules': 'Other rules',
};

function thumbnailOf({ cells, size }: Clip, { background, settled }: Colours): HTMLCanvasElement {
  const side = Math.round(THUMBNAIL_PIXELS * devicePixelRatio);
  const canvas = element('canvas', { width: side, height: side, ariaHidden: 'true' });
  const context = canvas.getContext('2d')!;
  const fit = Math.min(
    LARGEST_CELL_PIXELS * devicePixelRatio,
    (0.9 * side) / Math.max(size.width, size.height),
  );
  const pitch = fit >= 1 ? Math.floor(fit) : fit;
  const dot = pitch >= 4 ? pitch - 1 : Math.max(1, pitch);
  const [left, top] = [size.width, size.height].map((length) => Math.round((side - length * pitch) / 2));
  Object.assign(context, { fillStyle: background }).fillRect(0, 0, side, side);
  context.fillStyle = settled;
  cells.forEachCell((x, y) => context.fillRect(left + x * pitch, top + y * pitch, dot, dot));
  return canvas;
}

function itemFor(
  pattern: BuiltInPattern,
  simulation: Simulation,
  choose: (stamp: Stamp) => void,
): HTMLButtonElement {
  const { name, rule, description, discoverer, year } = pattern;
  const cells = cellsOf(pattern);
  const { width, height } = cells.bounds()!;
  const clip = { cells, size: { width, height } };
  const credit = [discoverer, year].filter(Boolean).join(', ');
  const words = element(
    'span',
    {},
    element('strong', {}, name),
    credit !== '' && element('span', { className: 'muted' }, credit),
    element('span', {}, description),
    rule !== simulation.setup.rule.name &&
      element('span', { className: 'gallery-rule' }, `For ${formatRule(rule)}`),
  );
  const onclick = (): void => choose({ name, clip, rule });
  const thumbnail = thumbnailOf(clip, coloursOf(simulation.appearance));
  return element('button', { type: 'button', className: 'button gallery-item', onclick }, thumbnail, words);
}

function matches(
  { id, name, category, description, discoverer, year, rule }: BuiltInPattern,
  query: string,
): boolean {
  const text = [id, name, HEADINGS[category], description, discoverer, year, formatRule(rule)]
    .join(' ')
    .toLowerCase();
  return query.split(/\s+/).every((word) => text.includes(word));
}

/** Lets the user pick a built-in pattern. Enter in the search field takes the best match. */
export function showGallery(simulation: Simulation, onChosen: (stamp: Stamp) => void): void {
  const choose = (stamp: Stamp): void => {
    dialog.close();
    onChosen(stamp);
  };
  const items = BUILT_IN_PATTERNS.map((pattern) => ({
    pattern,
    button: itemFor(pattern, simulation, choose),
  }));
  const sections = PATTERN_CATEGORIES.map((category) => {
    const buttons = items.filter(({ pattern }) => pattern.category === category).map(({ button }) => button);
    const grid = element('div', { className: 'gallery-grid' }, ...buttons);
    return element('section', {}, element('h3', {}, HEADINGS[category]), grid);
  });
  const nothing = element('p', { className: 'muted', role: 'status' });
  const search = element('input', {
    className: 'field',
    type: 'search',
    ariaLabel: 'Search the patterns',
    placeholder: 'Search by name, kind, discoverer or rule',
  });
  const query = (): string => search.value.trim().toLowerCase();
  search.oninput = (): void => {
    for (const { pattern, button } of items) button.hidden = !matches(pattern, query());
    for (const section of sections) section.hidden = !section.querySelector('button:not([hidden])');
    nothing.textContent = sections.every(({ hidden }) => hidden)
      ? 'No built-in pattern matches. You can also paste any RLE while a tool is in hand.'
      : '';
  };
  search.onkeydown = (event): void => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const shown = items.filter(({ button }) => !button.hidden);
    const byName = shown.find(({ pattern }) => pattern.name.toLowerCase().includes(query()));
    (byName ?? shown.at(0))?.button.click();
  };
  const dialog = showDialog(
    'Stamp a pattern',
    element('div', { className: 'gallery-search' }, search),
    ...sections,
    nothing,
  );
  dialog.classList.add('gallery');
  // On a phone, the keyboard would cover the gallery.
  if (!matchMedia('(pointer: coarse)').matches) search.focus();
}

import { Maximize, Pause, Play, ZoomIn, ZoomOut } from 'lucide';
import { RULE_NAMES } from '../../rule-thumbnails/rule-names.ts';
import { element, icon, iconButton, type Widget } from '../../shell/dom.ts';
import { repeating } from '../../shell/double-clicks.ts';
import type { AtlasMap } from './atlas-map.ts';

/** The buttons under the map, and a line that says what it shows. Call `show` when the map has been drawn. */
export function createMapBar(map: AtlasMap, onPlayingChange: () => void): Widget<[]> {
  const names = [...RULE_NAMES].sort(([, a], [, b]) => a.localeCompare(b, 'en'));
  const list = element(
    'select.field',
    { ariaLabel: 'Go to a named rule' },
    new Option('Go to…', ''),
    ...names.map(([rule, name]) => new Option(name, String(rule))),
  );
  list.onchange = (): void => {
    if (list.value) map.visit(Number(list.value));
  };
  const pause = iconButton(Pause, '', () => {
    map.movie.isPlaying = !map.movie.isPlaying;
    onPlayingChange();
    show();
  });
  const caption = element('span.muted.small.digits');

  function show(): void {
    const { isPlaying, generation } = map.movie;
    caption.textContent = map.isShowingCells ? `Generation ${generation}` : 'Zoom in to see the cells';
    if (list.value !== String(map.chosen)) list.value = '';
    const label = isPlaying ? 'Pause the cells' : 'Play the cells';
    if (pause.title === label) return;
    pause.title = pause.ariaLabel = label;
    pause.replaceChildren(icon(isPlaying ? Pause : Play));
  }
  show();
  const buttons = [
    repeating(iconButton(ZoomIn, 'Zoom in', () => map.zoom(2))),
    repeating(iconButton(ZoomOut, 'Zoom out', () => map.zoom(0.5))),
    iconButton(Maximize, 'Show the whole map', () => map.showWholeMap()),
  ];
  return { element: element('div.atlas-bar', ...buttons, pause, caption, list), show };
}

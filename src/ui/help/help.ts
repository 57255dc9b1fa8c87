import { CircleHelp } from 'lucide';
import type { App } from '../shell/app.ts';
import { type Command, COMMAND_GROUPS } from '../shell/commands.ts';
import { element, showDialog } from '../shell/dom.ts';

const SYMBOLS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };

function lineOf({ label, keys = [] }: Command): HTMLElement {
  // A modifier that all four arrows share is shown once.
  const isShiftedArrows = keys.every((key) => key.startsWith('Shift+Arrow'));
  const names = isShiftedArrows ? ['Shift', ...keys.map((key) => key.replace('Shift+', ''))] : keys;
  const caps = names.map((key) =>
    element(
      'kbd',
      {},
      key.replace(/Arrow(\w+)/, (_, way: string) => SYMBOLS[way]),
    ),
  );
  return element('p', {}, element('span', {}, label), ...caps);
}

function showHelp(commands: readonly Command[]): void {
  const sections = COMMAND_GROUPS.map((name) => {
    const lines = commands.filter(({ group, keys }) => group === name && keys).map(lineOf);
    return lines.length > 0 && element('section', {}, element('h3', {}, name), ...lines);
  });
  const pointing =
    'Drag to move and scroll or pinch to zoom. With a drawing tool, the right button or two fingers move the world. Drop or paste a pattern to open it. Space or Escape stops a long jump.';
  const keys = element(
    'div',
    { className: 'help', tabIndex: 0, role: 'group', ariaLabel: 'Keys' },
    ...sections,
  );
  showDialog('Keys and gestures', element('p', { className: 'muted' }, pointing), keys).style.setProperty(
    '--width',
    '900px',
  );
}

export function installHelp({ commands }: App): void {
  commands.add({
    label: 'Keys and gestures',
    group: 'View',
    keys: ['?'],
    run: () => showHelp(commands.all),
    button: { section: 'more', icon: CircleHelp },
  });
}

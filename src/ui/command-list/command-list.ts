import { invitation } from '../collections/invitation.ts';
import type { ListedPatterns } from '../gallery/listed-patterns.ts';
import type { App } from '../shell/app.ts';
import { button, element, icon } from '../shell/dom.ts';
import { isCompactScreen } from '../shell/layout.ts';
import { showSearchDialog } from '../shell/search-dialog.ts';
import './command-list.css';
import { type ListedAction, listEntries } from './entries.ts';

const ARROWS: Record<string, string> = { Left: '←', Right: '→', Up: '↑', Down: '↓' };
const GESTURES =
  'Drag to move and scroll or pinch to zoom. With a drawing tool, the right button or two fingers move the world. Drop or paste a pattern to open it. Space or Escape stops a long jump.';

function keyCaps(keys: readonly string[]): HTMLElement[] {
  // A modifier that all four arrows share is shown once.
  const isShiftedArrows = keys.length > 1 && keys.every((key) => key.startsWith('Shift+Arrow'));
  const names = isShiftedArrows ? ['Shift', ...keys.map((key) => key.replace('Shift+', ''))] : keys;
  const withArrows = names.map((key) => key.replace(/Arrow(\w+)/, (_, way: string) => ARROWS[way]));
  return withArrows.map((name) => element('kbd', name));
}

/** One searchable list of everything that can be done, and of patterns. On a small screen it is also the toolbar's overflow. */
export function showCommandList(app: App): void {
  const closeAnd = (run: () => void) => (): void => {
    dialog.close();
    run();
  };
  function rowFor({ label, keys = [], place, run }: ListedAction): HTMLElement {
    const parts = [element('span', label), place && element('small', place), ...keyCaps(keys)];
    if (!run) return element('p.command.muted.row', ...parts);
    return element('button.command.row', { type: 'button', onclick: closeAnd(run) }, ...parts);
  }

  const entries = listEntries(app);
  const tiles = (isCompactScreen() ? app.commands.withHiddenButtons() : []).map((command) => {
    const tile = button(
      command.button!.caption ?? command.label,
      closeAnd(() => app.commands.run(command)),
    );
    tile.prepend(icon(command.button!.icon));
    return Object.assign(tile, { ariaLabel: command.label, disabled: command.isEnabled?.() === false });
  });
  const sections = [...new Set(entries.map(({ heading }) => heading))].map((name) => {
    const rows = entries.filter(({ heading }) => heading === name).map(rowFor);
    return element('section', element('h3', name), ...rows);
  });
  const showScenes = closeAnd(() => app.commands.runById('scenes'));
  const everything = [
    element('p', button('New here? Pick a scene', showScenes)),
    element('div.command-tiles.tiles', ...tiles),
    element('div.command-groups', ...sections),
    element('p.muted', GESTURES),
  ];
  const list = element('div.commands', ...everything);
  const howToAdd = Object.assign(invitation(app), { hidden: true });
  let patterns: ListedPatterns | undefined;
  let patternRows: HTMLElement[] = [];
  let loading: Promise<void> | undefined;
  /** The commands' rows stay as they are, since one may have the focus when the patterns arrive. */
  const showPatterns = (): void => {
    for (const row of patternRows) row.remove();
    patternRows = patterns && field.value.trim() !== '' ? patterns.find(field.value).map(rowFor) : [];
    list.append(...patternRows);
    const isFruitless = patterns !== undefined && list.childElementCount === 0;
    status.textContent = isFruitless ? 'No command, setting or pattern matches.' : '';
    howToAdd.hidden = !isFruitless || patterns!.hasCollection;
  };
  const loadPatterns = async (): Promise<void> =>
    (await import('../gallery/listed-patterns.ts')).followPatterns(app, dialog, (latest) => {
      patterns = latest;
      showPatterns();
    });
  const show = (found: ListedAction[], isSearching: boolean): void => {
    list.replaceChildren(...(isSearching ? found.map(rowFor) : everything));
    dialog.scrollTop = 0;
    showPatterns();
    loading ??= loadPatterns().catch((error: unknown) => app.messages.error(error));
  };
  const wording = { prompt: 'Search commands, settings and patterns', noMatch: '' };
  const { dialog, field, status } = showSearchDialog(
    'All commands',
    { ...wording, items: entries, show },
    list,
  );
  dialog.append(howToAdd);
  const runBest = async (): Promise<void> => {
    if (list.childElementCount === 0) await loading;
    if (dialog.open) list.querySelector<HTMLElement>('button.command')?.click();
  };
  dialog.classList.add('command-list');
  dialog.onkeydown = (event): void => {
    const stops = [field, ...list.querySelectorAll<HTMLElement>('button:enabled')];
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isRunning = event.key === 'Enter' && event.target === field && field.value.trim() !== '';
    if (way || isRunning) event.preventDefault();
    if (way) stops.at((stops.indexOf(event.target as HTMLElement) + way) % stops.length)!.focus();
    else if (isRunning) void runBest();
    // Typing goes on in the field, wherever the arrows have led.
    else if (/^(\S|Backspace)$/.test(event.key)) field.focus();
  };
}

import { Eraser, Pencil, PencilRuler, Slash, SquareDashed, Stamp } from 'lucide';
import type { App } from '../shell/app.ts';
import { isTyping } from '../shell/dom.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { HAND } from '../shell/pointer.ts';
import { type ActionName, ACTIONS, type Handlers } from './actions.ts';
import { wasCopiedHere } from './copied-here.ts';
import type { Editor } from './editor.ts';
import { selectionOf } from './selection.ts';

const TOOLS = [
  { name: 'pencil', label: 'Pencil', key: 'P', icon: Pencil },
  { name: 'eraser', label: 'Eraser', key: 'E', icon: Eraser },
  { name: 'line', label: 'Line', key: 'L', icon: Slash },
  { name: 'select', label: 'Select', key: 'S', icon: SquareDashed },
  { name: 'stamp', label: 'Stamp', key: 'B', icon: Stamp },
] as const;

/** Adds the tools' buttons and keys. The tools themselves load when one is first chosen. */
export function installEditing(app: App): void {
  const { commands, pointer, messages } = app;
  let editor: Editor | undefined;
  const load = loadOnce(async () => (editor = new (await import('./editor.ts')).Editor(app)));
  const handlers = (): Handlers => editor?.handlers ?? { selectAll: async () => (await load()).selectAll() };

  const takeUp = async (name: (typeof TOOLS)[number]['name']): Promise<void> =>
    (editor ?? (await load())).choose(name);
  const putDown = (): unknown => (pointer.tool = HAND);
  const isDrawing = (): boolean => editor?.toolName !== undefined;

  commands.add('Draw', {
    draw: {
      label: 'Draw',
      keywords: 'edit tools paint',
      run: () => (isDrawing() ? putDown() : takeUp('pencil')),
      isPressed: isDrawing,
      button: { section: 'world', icon: PencilRuler, isOnPhone: true },
    },
    hand: { label: 'Hand', keys: ['H'], keywords: 'move pan stop drawing', run: putDown },
  });
  for (const { name, label, key, icon } of TOOLS) {
    const isPressed = (): boolean => editor?.toolName === name;
    const button = { section: 'tools', icon, isOnPhone: true } as const;
    const keywords = name === 'stamp' ? 'gallery patterns' : undefined;
    commands.add('Draw', {
      [name]: { label, keys: [key], keywords, run: () => takeUp(name), isPressed, button },
    });
  }
  for (const [name, action] of Object.entries(ACTIONS)) {
    const handler = (): Handlers[ActionName] => handlers()[name as ActionName];
    const run = (event?: KeyboardEvent): unknown => (handler() || undefined)?.(event!);
    commands.add(action.group, { [name]: { ...action, isEnabled: () => Boolean(handler()), run } });
  }
  // Added before the listener that opens any other paste as a new world.
  addEventListener('paste', (event) => {
    const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData('text/plain') ?? '';
    const isStamp = isDrawing() || (typeof source === 'string' && wasCopiedHere(source));
    if (event.defaultPrevented || isTyping(event) || !isStamp) return;
    event.preventDefault();
    messages.attempt(async () => (await load()).paste(source));
  });
  // Another feature may select something, and it is the editor that shows it.
  selectionOf(app).on('change', () => editor ?? messages.attempt(load));
}

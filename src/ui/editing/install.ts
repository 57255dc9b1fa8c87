import { Eraser, Hand, Pencil, Slash } from 'lucide';
import type { App } from '../app.ts';
import { HAND } from '../pointer.ts';
import type { Editor } from './editor.ts';

const TOOLS = [
  { name: 'pencil', label: 'Pencil', key: 'P', icon: Pencil },
  { name: 'eraser', label: 'Eraser', key: 'E', icon: Eraser },
  { name: 'line', label: 'Line', key: 'L', icon: Slash },
] as const;

export function installEditing(app: App): void {
  let editor: Editor | undefined;
  const load = async (): Promise<Editor> => {
    const { Editor } = await import('./editor.ts');
    return (editor ??= new Editor(app));
  };
  app.commands.add({
    label: 'Hand',
    group: 'Draw',
    keys: ['H'],
    run: () => (app.pointer.tool = HAND),
    isPressed: () => app.pointer.tool === HAND,
    button: { section: 'tools', icon: Hand },
  });
  for (const { name, label, key, icon } of TOOLS) {
    app.commands.add({
      label,
      group: 'Draw',
      keys: [key],
      run: async () => (await load()).use(name),
      isPressed: () => editor?.toolName === name,
      button: { section: 'tools', icon },
    });
  }
}

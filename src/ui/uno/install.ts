import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import type { UnoPanel } from './uno-panel.ts';

/** The Uno's code is loaded when its section opens, or when a board from an earlier visit is plugged in. */
export function installUno(app: App): void {
  const { panel, commands, messages } = app;
  let uno: UnoPanel | undefined;
  const load = loadOnce(async () => (uno = (await import('./uno-panel.ts')).addUnoPanel(app)));

  panel.section('Arduino Uno').onFirstOpen(load);
  commands.add('World', {
    uno: {
      label: 'Arduino Uno',
      keys: ['U'],
      keywords:
        'connect serial port flash firmware wiring guide matrix joystick nano display chain fc-16 led brightness power keep on the board',
      run: async () => (await load()).reveal(),
    },
    virtualUno: {
      label: 'Virtual Uno',
      keys: ['Shift+U'],
      run: async () => (await load()).toggleVirtual(),
      isPressed: () => uno?.isVirtualShown() ?? false,
    },
  });

  if (!('serial' in navigator)) return;
  navigator.serial.addEventListener('connect', () => messages.attempt(load));
  navigator.serial.getPorts().then(
    (granted) => granted.length > 0 && messages.attempt(load),
    // A page that may not use serial ports says so when the user tries to connect.
    () => undefined,
  );
}

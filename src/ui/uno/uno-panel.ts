import { UnoLink } from '../../serial/uno-link.ts';
import type { App } from '../shell/app.ts';
import { addBoardFields } from './board-fields.ts';
import { Display } from './display.ts';
import { addLinkFields } from './link-fields.ts';
import { SetupDialog } from './setup-dialog.ts';
import { addViewFields } from './view-fields.ts';
import { VirtualCard } from './virtual-card.ts';
import { showWiringGuide } from './wiring-guide.ts';
import { WorldBridge } from './world-bridge.ts';
import './uno.css';

export interface UnoPanel {
  /** Unfolds the section, and puts the focus in it. */
  reveal(): void;
  /** Shows the virtual Uno with the focus on its joystick, or puts it away. */
  toggleVirtual(): Promise<void>;
  isVirtualShown(): boolean;
}

/** Fills the panel's section, and links to a board from an earlier visit if there is one. */
export function addUnoPanel(app: App): UnoPanel {
  const { panel, messages } = app;
  const section = panel.section('Arduino Uno');
  const link = new UnoLink();
  const display = new Display(link);
  const bridge = new WorldBridge(app, link, display);
  const virtual = new VirtualCard(app, link, display);
  const setUp = (): unknown => new SetupDialog(link, display, bridge);
  const reveal = addLinkFields(app, section, link, setUp, () => virtual.isLinked);
  const [, , virtualButton] = section.buttons({
    'Set up the display': setUp,
    'Wiring guide': () => showWiringGuide(display.settings),
    'Virtual Uno': () => virtual.toggle(),
  });
  section.mirror(() => (virtualButton.ariaPressed = String(virtual.isShown)));
  addViewFields(app, section, bridge, display);
  addBoardFields(app, section, link, bridge, () => virtual.isLinked);
  link.on('state', panel.refresh);
  link.on('settings', panel.refresh);
  messages.attempt(() => link.reconnect());
  return {
    reveal,
    isVirtualShown: () => virtual.isShown,
    toggleVirtual: () => virtual.toggle().then(() => virtual.focusStick()),
  };
}

const MESSAGES = {
  unsupported:
    'This browser has no Web Serial. Use Chrome or Edge on a computer, with the page on localhost or HTTPS, ' +
    'or try the virtual Uno.',
  disconnected: 'No board is connected.',
  cancelled: 'No port was chosen. If your board was not in the list, try showing all ports.',
  blocked: 'The browser does not let this page use serial ports. Check its site settings.',
  busy:
    'The port is busy or not allowed. Close any Serial Monitor or other tab that uses it. ' +
    'On Linux, join the dialout group.',
  connecting: 'Waiting for the board to start…',
  linked: 'Linked.',
  silent: 'The board has stopped answering. It will link again as soon as it does.',
  unplugged: 'The cable was pulled. Plug it back in to carry on.',
  'no-firmware': 'The board does not answer as Torus Life does. Flash the firmware to set it up.',
  'wrong-firmware': 'The board runs another version of Torus Life. Flash the firmware to match this page.',
  flashing: 'Flashing the firmware. Keep the cable in.',
  'flash-failed': 'Flashing failed.',
} as const;

export type LinkStatus = keyof typeof MESSAGES;

export interface LinkState {
  readonly status: LinkStatus;
  /** Plain words, fit to be shown as they are. */
  readonly message: string;
  /** A port is open, so there is something to disconnect. */
  readonly isOpen: boolean;
  readonly canFlash: boolean;
  /** Flashing is the cure for this state, and should be offered. */
  readonly needsFlash: boolean;
}

const CURED_BY_FLASHING: LinkStatus[] = ['no-firmware', 'wrong-firmware', 'flash-failed'];

export function linkStateOf(
  status: LinkStatus,
  port: { readonly setSignals?: unknown } | undefined,
  message: string = MESSAGES[status],
): LinkState {
  const canFlash = port?.setSignals !== undefined && status !== 'flashing';
  const needsFlash = canFlash && CURED_BY_FLASHING.includes(status);
  return { status, message, isOpen: port !== undefined, canFlash, needsFlash };
}

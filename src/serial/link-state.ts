const MESSAGES = {
  unsupported:
    'This browser has no Web Serial. Use Chrome, Edge, or Firefox 151 or later, on a computer, with the page on ' +
    'localhost or HTTPS. Or try the virtual Uno.',
  disconnected: 'No board is connected.',
  cancelled: 'No port was chosen. If your board was not in the list, try showing all ports.',
  blocked: 'The browser does not let this page use serial ports. Check its site settings.',
  busy:
    'The port is busy or not allowed. Close any Serial Monitor or other tab that uses it. ' +
    'On Linux, join the dialout group.',
  connecting: 'Waiting for the board to start…',
  greeted: 'The board is playing alone until the page has a picture for it…',
  linked: 'Linked.',
  silent: 'The board has stopped answering. It will link again as soon as it does.',
  unplugged: 'The cable was pulled. Plug it back in, and choose Connect if it does not link by itself.',
  'no-firmware': 'The board does not answer as Torus Life does. Flash the firmware to set it up.',
  'wrong-firmware': 'The board runs another version of Torus Life. Flash the firmware to match this page.',
  flashing: 'Flashing the firmware. Keep the cable in.',
  'flash-failed': 'Flashing failed.',
} as const;

const OUTDATED =
  'Linked. The board has older firmware, which drives only one module. Flash it to update: its settings are kept.';
export const UNPLUGGED_AND_FORGOTTEN =
  'The cable was pulled. Plug it back in and choose Connect, as the browser may not remember this kind of board.';

export type LinkStatus = keyof typeof MESSAGES;

export interface LinkState {
  readonly status: LinkStatus;
  /** Plain words, fit to be shown as they are. */
  readonly message: string;
  /** A port is open, so there is something to disconnect. */
  readonly isOpen: boolean;
  readonly canFlash: boolean;
  /** The board works, but runs an earlier revision of the firmware. */
  readonly isOutdated: boolean;
  /** Flashing is the cure for this state, and should be offered. */
  readonly needsFlash: boolean;
}

const CURED_BY_FLASHING: LinkStatus[] = ['no-firmware', 'wrong-firmware', 'flash-failed'];

export interface LinkDetails {
  /** The port that is open, if any. */
  readonly port?: { readonly setSignals?: unknown };
  readonly isOutdated?: boolean;
  /** In place of the status's usual words. */
  readonly message?: string;
}

export function linkStateOf(
  status: LinkStatus,
  { port, isOutdated = false, message }: LinkDetails = {},
): LinkState {
  const canFlash = port?.setSignals !== undefined && status !== 'flashing';
  return {
    status,
    message: message ?? (isOutdated && status === 'linked' ? OUTDATED : MESSAGES[status]),
    isOpen: port !== undefined,
    canFlash,
    isOutdated,
    needsFlash: canFlash && (isOutdated || CURED_BY_FLASHING.includes(status)),
  };
}

import type { UnoLink } from '../../serial/uno-link.ts';
import type { Section } from '../panel/section.ts';
import type { App } from '../shell/app.ts';
import { button, element, showDialog, watchOnScreen } from '../shell/dom.ts';
import { announceLinkNews } from './link-news.ts';

const FLASH_OUTCOME = 'uno flash';

function askToFlash(flash: () => void): void {
  const confirm = (): void => {
    dialog.close();
    flash();
  };
  const dialog = showDialog(
    'Flash the firmware?',
    element('p', 'This replaces the sketch that is on the board with Torus Life. That cannot be undone.'),
    element(
      'p.muted',
      'It is for an Uno R3, a Nano, or a clone with an ATmega328P. It takes a few seconds, and every byte is read back.',
    ),
    element(
      'div.actions',
      button('Cancel', () => dialog.close()),
      button('Replace the sketch', confirm, 'primary'),
    ),
  );
  dialog.style.setProperty('--width', '420px');
}

/** The link's state in words, and the buttons that change it. Returns a function that brings them into view. */
export function addLinkFields(
  { panel, messages }: App,
  section: Section,
  link: UnoLink,
  setUpDisplay: () => unknown,
  isVirtual: () => boolean,
): () => void {
  const status = element('p.uno-status', { role: 'status', tabIndex: -1 });
  const progress = element('progress.uno-progress', { ariaLabel: 'Flashing', value: 0 });
  section.block(element('div', status, progress));
  const hasRealPort = (): boolean => link.state.isOpen && !isVirtual();
  const offerFlash = (): void => askToFlash(() => messages.attempt(flash, FLASH_OUTCOME));
  const [connect, disconnect, allPorts, forget, flashButton] = section.buttons({
    Connect: () => link.choosePort(),
    Disconnect: () => link.disconnect(),
    'All ports': () => link.choosePort({ allPorts: true }),
    'Forget port': () => link.disconnect(),
    'Flash firmware': offerFlash,
  });
  allPorts.title = 'Choose from every serial port, not only those that look like an Uno';

  function reveal(): void {
    panel.top.open();
    section.open();
    // Never Disconnect, where a Space meant for Play would drop the board.
    (connect.hidden ? status : connect).focus();
  }

  async function flash(): Promise<void> {
    reveal();
    progress.value = 0;
    await link.flash((share) => (progress.value = share));
    messages.notice('The firmware was written, and read back correctly.', {
      cause: FLASH_OUTCOME,
      offer: { label: 'Set up the display', run: setUpDisplay },
    });
  }

  section.mirror(() => {
    const { state } = link;
    const words = isVirtual() && state.status === 'linked' ? 'Linked to the virtual Uno.' : state.message;
    if (status.textContent !== words) status.textContent = words;
    status.dataset.status = state.status;
    progress.hidden = state.status !== 'flashing';
    const focused = [connect, disconnect, allPorts, forget, flashButton].find(
      (each) => each === document.activeElement,
    );
    connect.hidden = hasRealPort();
    disconnect.hidden = !hasRealPort();
    disconnect.disabled = state.status === 'flashing';
    forget.hidden = state.status !== 'busy';
    connect.classList.toggle('primary', !state.isOpen && state.status !== 'unsupported');
    allPorts.hidden = hasRealPort() || state.status === 'unsupported';
    flashButton.hidden = !hasRealPort();
    flashButton.disabled = !state.canFlash;
    flashButton.classList.toggle('primary', state.needsFlash);
    if (focused?.hidden) status.focus({ preventScroll: true });
  });

  let isInSight = false;
  watchOnScreen(status, (isOnScreen) => (isInSight = isOnScreen));
  announceLinkNews(messages, link, { isStatusInSight: () => isInSight, offerFlash });
  // What came of a flash says nothing of the next board, or of this one once it has been plugged in afresh.
  link.on('state', (state) => state.status === 'connecting' && messages.withdraw(FLASH_OUTCOME));
  return reveal;
}

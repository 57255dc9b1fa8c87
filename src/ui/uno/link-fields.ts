import type { LinkStatus } from '../../serial/link-state.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { Section } from '../panel/section.ts';
import type { App } from '../shell/app.ts';
import { button, element, showDialog } from '../shell/dom.ts';
import type { VirtualCard } from './virtual-card.ts';

/** Trouble that comes unasked, and so may come while the section is folded away. */
const NEWS: LinkStatus[] = ['busy', 'silent', 'unplugged', 'no-firmware', 'wrong-firmware'];

function askToFlash(flash: () => void): void {
  const confirm = (): void => {
    dialog.close();
    flash();
  };
  const dialog = showDialog(
    'Flash the firmware?',
    element('p', {}, 'This replaces the sketch that is on the board with Torus Life. That cannot be undone.'),
    element(
      'p',
      { className: 'muted' },
      'It is for an Uno R3, or a clone with an ATmega328P. It takes a few seconds, and every byte is read back.',
    ),
    element(
      'div',
      { className: 'actions' },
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
  virtual: VirtualCard,
): () => void {
  const status = element('p', { className: 'uno-status', role: 'status' });
  const progress = element('progress', { className: 'uno-progress', ariaLabel: 'Flashing', value: 0 });
  section.block(element('div', {}, status, progress));
  const hasRealPort = (): boolean => link.state.isOpen && !virtual.isLinked;
  const offerFlash = (): void => askToFlash(() => messages.attempt(flash));
  const [connect, allPorts, flashButton, virtualButton] = section.buttons({
    Connect: () => (hasRealPort() ? link.disconnect() : link.choosePort()),
    'All ports': () => link.choosePort({ allPorts: true }),
    'Flash firmware': offerFlash,
    'Virtual Uno': () => virtual.toggle(),
  });
  allPorts.title = 'Choose from every serial port, not only those that look like an Uno';

  function reveal(): void {
    panel.top.open();
    section.open();
    connect.focus();
  }

  async function flash(): Promise<void> {
    reveal();
    progress.value = 0;
    await link.flash((share) => (progress.value = share));
    messages.notice('The firmware was written, and read back correctly.');
  }

  section.mirror(() => {
    const { state } = link;
    const words =
      virtual.isLinked && state.status === 'linked' ? 'Linked to the virtual Uno.' : state.message;
    if (status.textContent !== words) status.textContent = words;
    status.dataset.status = state.status;
    progress.hidden = state.status !== 'flashing';
    const action = hasRealPort() ? 'Disconnect' : 'Connect';
    if (connect.textContent !== action) connect.textContent = action;
    connect.disabled = state.status === 'flashing';
    connect.classList.toggle('primary', !state.isOpen && state.status !== 'unsupported');
    allPorts.hidden = hasRealPort() || state.status === 'unsupported';
    flashButton.hidden = !hasRealPort();
    flashButton.disabled = !state.canFlash;
    flashButton.classList.toggle('primary', state.needsFlash);
    virtualButton.ariaPressed = String(virtual.isShown);
  });

  let isInSight = false;
  new IntersectionObserver((entries) => (isInSight = entries.at(-1)!.isIntersecting)).observe(status);
  link.on('state', (state) => {
    if (isInSight || !NEWS.includes(state.status)) return;
    const offer = state.needsFlash ? { label: 'Flash firmware', run: offerFlash } : undefined;
    messages.notice(`Arduino Uno: ${state.message}`, { offer });
  });
  return reveal;
}

import type { LinkState, LinkStatus } from '../../serial/link-state.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { Messages, Offer } from '../shell/messages.ts';

/** Trouble that comes unasked, and so may come while the section is folded away. */
const TROUBLE: LinkStatus[] = ['busy', 'silent', 'unplugged', 'no-firmware', 'wrong-firmware'];

// The messages' causes.
const LINK_TROUBLE = 'uno link';
const OLD_FIRMWARE = 'uno firmware';
const SPARE_BOARD = 'uno spare board';

export interface NewsOptions {
  /** While the section's own words can be seen, they are not repeated. */
  readonly isStatusInSight: () => boolean;
  readonly offerFlash: () => void;
}

/** Tells of what happens to the link, offers the cure, and takes each message back when it is no longer so. */
export function announceLinkNews(messages: Messages, link: UnoLink, options: NewsOptions): void {
  const cureFor = ({ status, needsFlash }: LinkState): Offer | undefined => {
    if (needsFlash) return { label: 'Flash firmware', run: options.offerFlash };
    if (status === 'unplugged') return { label: 'Connect', run: () => link.choosePort() };
    return status === 'busy' ? { label: 'Forget port', run: () => link.disconnect() } : undefined;
  };
  const tell = (state: LinkState, cause: string): void => {
    if (!options.isStatusInSight())
      messages.notice(`Arduino Uno: ${state.message}`, { cause, offer: cureFor(state) });
  };

  // Once for each connection, however often the board is reset.
  let hasOfferedUpdate = false;
  link.on('state', (state) => {
    messages.withdraw(LINK_TROUBLE);
    if (state.status !== 'linked') messages.withdraw(OLD_FIRMWARE);
    if (TROUBLE.includes(state.status)) tell(state, LINK_TROUBLE);
    hasOfferedUpdate &&= state.isOutdated;
    if (state.status !== 'linked' || !state.isOutdated || hasOfferedUpdate) return;
    hasOfferedUpdate = true;
    tell(state, OLD_FIRMWARE);
  });

  link.on('spareBoard', (port) => {
    if (!port) return messages.withdraw(SPARE_BOARD);
    // Linking another board would close the port of one in mid-flash.
    const run = (): unknown =>
      link.state.status === 'flashing'
        ? messages.notice('Wait for the flashing to end.')
        : link.connect(port);
    messages.notice('Arduino Uno: A board was plugged in, but the page links to one at a time.', {
      cause: SPARE_BOARD,
      offer: { label: 'Link it instead', run },
    });
  });
}

import { Clapperboard, FileDown, Frame, Globe, Grid3x3, type IconNode, Image } from 'lucide';
import { misuse, tooLarge } from '../../base/errors.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import type { Format } from '../../formats/write.ts';
import { type Link, makeLink } from '../../storage/link.ts';
import { patternFile, savePattern } from '../files/save-pattern.ts';
import type { App } from '../shell/app.ts';
import { copyText } from '../shell/copy-text.ts';
import { button, element, icon, showDialog } from '../shell/dom.ts';
import { formatCount } from '../shell/wording.ts';
import './saving.css';

const FORMAT_CHOICES: Record<string, Format> = {
  RLE: 'rle',
  Plaintext: 'cells',
  'Life 1.06': 'life106',
  Macrocell: 'mc',
  CSV: 'csv',
  MATLAB: 'mat',
  NumPy: 'npy',
};

/** Past this, some mail and chat programs break a link. */
const COMFORTABLE_LENGTH = 2000;
/** More characters than this freeze whatever they are pasted into. */
const LONGEST_COPY = 20_000_000;

function describeLink({ generation, isRecipe, lacksComments }: Link, address: string): string {
  const isReplayed = isRecipe && generation > 0;
  const isLocal = ['', 'localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  return [
    `It opens this world and this view at generation ${formatGeneration(generation)}${isReplayed ? ', by replaying it from its start' : ''}.`,
    'The world is in the link itself: nothing is uploaded.',
    lacksComments && 'The pattern’s comments and labels do not fit in a link. A file or a web page has them.',
    address.length > COMFORTABLE_LENGTH &&
      `It is ${formatCount(address.length)} characters long, so see that it arrives whole.`,
    isLocal && 'This page is on your own computer, so to send the world to others, save it as a web page.',
  ]
    .filter(Boolean)
    .join(' ');
}

function createLinkRow(link: Link): HTMLElement[] {
  const address = location.href.split(/[?#]/)[0] + link.fragment;
  const field = element('input.field', {
    readOnly: true,
    value: address,
    ariaLabel: 'Link',
    onfocus: () => field.select(),
  });
  const note = element('p.muted', { role: 'status' }, describeLink(link, address));
  async function copyLink(): Promise<void> {
    if (await copyText(address)) copy.textContent = 'Copied';
    else {
      field.focus();
      note.textContent = 'The browser would not let the page copy it. The link is selected, for you to copy.';
    }
  }
  const copy = button('Copy link', () => void copyLink(), 'primary');
  copy.ariaLive = 'polite';
  return [element('div.share-link.field-row', field, copy), note];
}

/** For a forum post, or for Golly. */
function createCopyButton({ simulation, messages }: App): HTMLButtonElement {
  async function copyRle(): Promise<void> {
    const rle = simulation.read.export('rle').then((text) => {
      if (text.length > LONGEST_COPY)
        throw tooLarge('This world is too large for the clipboard. Save a file instead.');
      return text;
    });
    if (!(await copyText(rle)))
      throw misuse('The browser would not let the page copy it. Save a file instead.');
    copy.textContent = 'Copied';
  }
  const copy = button('Copy RLE', () => messages.attempt(copyRle));
  copy.ariaLive = 'polite';
  return copy;
}

export async function showShareDialog(app: App): Promise<void> {
  const { simulation, view, messages, commands } = app;
  const link = await makeLink(simulation, view.camera.pose);
  const choice = (shape: IconNode, label: string, run: () => unknown): HTMLButtonElement => {
    const made = button(label, () => {
      dialog.close();
      messages.attempt(run);
    });
    made.prepend(icon(shape));
    return made;
  };
  const command = (shape: IconNode, label: string, id: string): HTMLButtonElement =>
    choice(shape, label, () => commands.runById(id));
  const formats = element('select.field', { ariaLabel: 'Format' });
  formats.append(...Object.entries(FORMAT_CHOICES).map(([text, value]) => new Option(text, value)));
  formats.value = patternFile.format;
  formats.onchange = (): void => void (patternFile.format = formats.value as Format);
  const file = choice(FileDown, 'Save a file', () => savePattern(app));
  file.classList.toggle('primary', !link);
  const tooLong = element(
    'p',
    'This world is too big for a link. Send it as a web page, or as a file, which also opens in Golly.',
  );
  const dialog = showDialog(
    'Share',
    ...(link ? createLinkRow(link) : [tooLong]),
    element('div.share-link.field-row.wraps', formats, file, createCopyButton(app)),
    element(
      'div.share-choices.tiles',
      command(Globe, 'Save as a web page', 'saveWebPage'),
      command(Grid3x3, 'Make a figure', 'makeFigure'),
      command(Image, 'Save a picture', 'savePicture'),
      command(Frame, 'Make a poster', 'makePoster'),
      command(Clapperboard, 'Make a clip', 'makeClip'),
    ),
  );
  dialog.querySelector<HTMLElement>('.primary')!.focus();
}

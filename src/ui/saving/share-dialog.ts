import { Clapperboard, FileDown, Frame, type IconNode, Image } from 'lucide';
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

function describeLink({ generation, isRecipe }: Link, address: string): string {
  const isReplayed = isRecipe && generation > 0;
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  return [
    `It opens this world and this view at generation ${formatGeneration(generation)}${isReplayed ? ', by replaying it from its start' : ''}.`,
    'The world is in the link itself: nothing is uploaded.',
    address.length > COMFORTABLE_LENGTH &&
      `It is ${formatCount(address.length)} characters long, so see that it arrives whole.`,
    isLocal &&
      'This page is served from your own computer, so others need Torus Life running at the same address.',
  ]
    .filter(Boolean)
    .join(' ');
}

function createLinkRow(link: Link): HTMLElement[] {
  const address = location.origin + location.pathname + link.fragment;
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
    'This world is too big for a link. Send it as a file instead: it opens here and in Golly.',
  );
  const dialog = showDialog(
    'Share',
    ...(link ? createLinkRow(link) : [tooLong]),
    element('div.share-link.field-row', formats, file),
    element(
      'div.share-choices.tiles',
      command(Image, 'Save a picture', 'savePicture'),
      command(Clapperboard, 'Make a clip', 'makeClip'),
      command(Frame, 'Make a poster', 'makePoster'),
    ),
  );
  dialog.querySelector<HTMLElement>('.primary')!.focus();
}

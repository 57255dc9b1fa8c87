// Says what a collection is and where to get one, with the buttons that add it.

import type { App } from '../shell/app.ts';
import { button, element } from '../shell/dom.ts';
import './collections.css';

function link(text: string, href: string): HTMLAnchorElement {
  return element('a', { href, target: '_blank', rel: 'noreferrer' }, text);
}

function chooserButton(app: App, label: string, kind: Partial<HTMLInputElement>): HTMLButtonElement {
  const chooser = element('input', { type: 'file', multiple: true, ...kind });
  chooser.onchange = (): void => {
    const files = [...(chooser.files ?? [])];
    // Otherwise choosing the same again would do nothing.
    chooser.value = '';
    if (files.length > 0)
      app.messages.attempt(async () => (await import('./add-collection.ts')).addFiles(app, files));
  };
  return button(label, () => chooser.click(), 'primary');
}

export function invitation(app: App): HTMLElement {
  return element(
    'div.stack.collection-invitation',
    element(
      'p',
      'Add a folder or a zip of patterns, or drop one on the page, and it joins the gallery. It is kept in this browser, and nothing is sent anywhere.',
    ),
    element(
      'p.muted',
      'Thousands of patterns are in ',
      link('LifeWiki’s all.zip', 'https://conwaylife.com/patterns/all.zip'),
      '. Hundreds more come with ',
      link('Golly', 'https://golly.sourceforge.io/'),
      ', in its folders Patterns and Rules.',
    ),
    element(
      'div.row.wraps',
      chooserButton(app, 'Add a zip or files', {}),
      chooserButton(app, 'Add a folder', { webkitdirectory: true }),
    ),
  );
}

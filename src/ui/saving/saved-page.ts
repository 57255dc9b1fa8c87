// "Save as a web page": the page as one file, with the present world in it.

import { tooLarge } from '../../base/errors.ts';
import { ownPage, SAVED_WORLD_ID } from '../../offline/own-page.ts';
import type { Arrival } from '../../storage/autosave.ts';
import { IN_A_PAGE, makeLink } from '../../storage/link.ts';
import { fileNameOf } from '../files/save-pattern.ts';
import type { App } from '../shell/app.ts';
import { download } from '../shell/dom.ts';
import { readSavedPage } from './first-world.ts';

/** A parsed document runs no script. */
const parse = (html: string): Document => new DOMParser().parseFromString(html, 'text/html');

/** The world of a saved page, to be opened by this release and not by the one that is in the file. */
export async function worldInPage(file: File): Promise<Arrival | undefined> {
  const fragment = parse(await file.text()).getElementById(SAVED_WORLD_ID)?.textContent;
  return fragment ? readSavedPage(fragment) : undefined;
}

export async function saveAsWebPage({ simulation, view }: App): Promise<void> {
  const name = fileNameOf(simulation);
  const title = simulation.origin.info.name;
  const [html, link] = await Promise.all([ownPage.read(), makeLink(simulation, view.camera.pose, IN_A_PAGE)]);
  if (!link) throw tooLarge('This world is too large for a web page. Save it as a pattern file instead.');
  const page = parse(html);
  page.title = title ? `${title} – Torus Life` : 'Torus Life';
  page.getElementById(SAVED_WORLD_ID)!.textContent = link.fragment;
  download(
    `${name}.html`,
    new Blob(['<!doctype html>\n', page.documentElement.outerHTML], { type: 'text/html' }),
  );
}

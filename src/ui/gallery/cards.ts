// What a gallery offers, each as a picture with some words.

import type { Size } from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { element } from '../shell/dom.ts';
import type { Searchable } from '../shell/search-dialog.ts';

export interface GalleryItem {
  readonly heading: string;
  readonly name: string;
  readonly description: string;
  readonly picture: Element;
  readonly credit?: string;
  readonly caveat?: string;
  readonly keywords?: string;
  readonly choose: () => void;
}

/** An item as it is searched and listed. Its button is made only when it is to be seen. */
export interface Card extends Searchable {
  readonly heading: string;
  readonly button: () => HTMLButtonElement;
}

interface Drawable {
  readonly cells: Pick<CellMap, 'forEachCell'>;
  readonly size: Size;
}

const THUMBNAIL_PIXELS = 76;
const LARGEST_CELL_PIXELS = 11;

export function thumbnailOf({ cells, size }: Drawable, stateColours: readonly string[]): HTMLCanvasElement {
  const side = Math.round(THUMBNAIL_PIXELS * devicePixelRatio);
  const canvas = element('canvas', { width: side, height: side, ariaHidden: 'true' });
  const context = canvas.getContext('2d')!;
  const fit = Math.min(
    LARGEST_CELL_PIXELS * devicePixelRatio,
    (0.9 * side) / Math.max(size.width, size.height),
  );
  const pitch = fit >= 1 ? Math.floor(fit) : fit;
  const dot = pitch >= 4 ? pitch - 1 : Math.max(1, pitch);
  const [left, top] = [size.width, size.height].map((length) => Math.round((side - length * pitch) / 2));
  Object.assign(context, { fillStyle: stateColours[0] }).fillRect(0, 0, side, side);
  cells.forEachCell((x, y, state) => {
    context.fillStyle = stateColours[state];
    context.fillRect(left + x * pitch, top + y * pitch, dot, dot);
  });
  return canvas;
}

export function buttonFor(
  { name, credit, description, caveat, picture }: Omit<GalleryItem, 'heading' | 'choose'>,
  onclick: () => void,
): HTMLButtonElement {
  const words = element(
    'span',
    element('strong', name),
    credit && element('span.muted', credit),
    element('span.gallery-description', description),
    caveat && element('span.gallery-rule', caveat),
  );
  return element('button.button.gallery-item', { type: 'button', onclick }, picture, words);
}

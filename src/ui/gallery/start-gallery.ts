// The gallery of what a new world can begin from: soups, the user's own, the built-in patterns and any collections.

import { Dices, FolderOpen, History, type IconNode, SquareDashed } from 'lucide';
import { catagolueSoup } from '../../cells/catagolue-soups.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { shapedSoupCells } from '../../cells/shaped-soup.ts';
import { SHAPED_STARTS, type ShapedStart } from '../../cells/shaped-starts.ts';
import { shapeSoup } from '../../cells/shapes/shape-soup.ts';
import { coloursOf } from '../../render/themes.ts';
import { openPattern } from '../files/open-pattern.ts';
import type { App } from '../shell/app.ts';
import { icon } from '../shell/dom.ts';
import { offerTorus } from '../world/edge-notices.ts';
import { type GalleryItem, thumbnailOf } from './cards.ts';
import type { Opening } from './collections-bar.ts';
import { patternItems, showGallery } from './gallery.ts';
import { askForSoup, askForText } from './start-forms.ts';

const PREVIEW = { size: { width: 68, height: 68 }, soup: { seed: 3, density: 0.5 } };

const DESCRIPTIONS: Record<ShapedStart['id'], string> = {
  kaleidoscope: 'Eightfold symmetry, which Life keeps for ever.',
  pinwheel: 'The same after a quarter turn.',
  mirrored: 'Mirrored left to right, and top to bottom.',
  clouds: 'Drifts of soup, with empty sky between.',
  gradient: 'From sparse to dense, to see what survives.',
  patch: 'A soup in the middle, with room to spread.',
  text: 'Your own words, written in living cells.',
};

async function previewOf(start: string): Promise<CellMap> {
  const { size, soup } = PREVIEW;
  const stateAt = shapedSoupCells(await shapeSoup(start, soup, size), size);
  const cells = new CellMap();
  for (let y = 0; y < size.height; y++)
    for (let x = 0; x < size.width; x++) if (stateAt(x, y)) cells.set(x, y, 1);
  return cells;
}

function catagolueItem(app: App): GalleryItem {
  const { background, settled } = coloursOf(app.simulation.appearance);
  const { cells } = catagolueSoup('C1', 'k_example42');
  return {
    heading: 'Soups',
    name: 'Catagolue soup',
    description: 'A small soup from its seed, as Life’s hunters share them.',
    picture: thumbnailOf({ cells, size: { width: 16, height: 16 } }, [background, settled]),
    keywords: 'apgsearch hashsoup symmetry address',
    choose: () => askForSoup(app),
  };
}

function shapedItems(app: App, begin: (start: string) => void): Promise<GalleryItem[]> {
  const { background, settled } = coloursOf(app.simulation.appearance);
  return Promise.all(
    SHAPED_STARTS.map(async ({ id, label }) => ({
      heading: 'Soups',
      name: label,
      description: DESCRIPTIONS[id],
      picture: thumbnailOf({ cells: await previewOf(id), size: PREVIEW.size }, [background, settled]),
      choose: () => (id === 'text' ? askForText(app) : begin(id)),
    })),
  );
}

export function beginWorld(app: App, start: string, rule?: string): void {
  app.messages.attempt(async () => {
    await app.simulation.start.reset({ start, rule });
    offerTorus(app);
  });
}

export async function showStartGallery(app: App, opening: Opening = {}): Promise<void> {
  const { simulation, commands } = app;
  const begin = (start: string, rule?: string): void => beginWorld(app, start, rule);
  const plain = (shape: IconNode, name: string, description: string, choose: () => void): GalleryItem => ({
    heading: 'Your own',
    name,
    description,
    picture: icon(shape),
    choose,
  });
  const random = plain(Dices, 'Random soup', 'Cells at random, all over the world.', () => begin('random'));
  const items = [
    { ...random, heading: 'Soups' },
    ...(await shapedItems(app, begin)),
    catagolueItem(app),
    plain(SquareDashed, 'Empty', 'Nothing at all, to draw on.', () => begin('empty')),
    plain(FolderOpen, 'From a file', 'A pattern in any format, or an image.', () => commands.runById('open')),
    plain(History, 'Recent worlds', 'Go back to one that this browser has saved.', () =>
      commands.runById('recentWorlds'),
    ),
    ...patternItems(simulation, ({ id, rule }) => begin(id, rule)),
  ];
  showGallery('Start a new world', items, { ...opening, app, choose: (file) => openPattern(app, file) });
}

// Figures for a report: the board alone, dark on white, with whole pixels to a cell. An `Album` takes the generations from
// a world, `layout.ts` places them, and this writes the file. None of it needs a canvas, so the page and the command share it.

import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { createYielder, stage, type TaskControl, type Yielder } from '../base/tasks.ts';
import type { Album } from './album.ts';
import { Inks, PAPER } from './inks.ts';
import type { Layout } from './layout.ts';
import { FIGURE_TYPES, type FigureStyle, USUAL_FRAME_RATE } from './plan.ts';
import { pngOf } from './png.ts';
import { Raster } from './raster.ts';
import { svgOf } from './svg.ts';

async function stillOf(album: Album, layout: Layout, inks: Inks, yieldIfDue: Yielder): Promise<BlobPart[]> {
  const raster = new Raster(layout, album.area, inks);
  for (const [index, shot] of album.shots.entries()) {
    raster.drawPanel(shot, layout.panels[index]);
    await yieldIfDue(index / album.shots.length / 2);
  }
  return pngOf(raster.pixels, layout, inks.palette, stage(yieldIfDue, 0.5, 1));
}

async function gifOf(
  album: Album,
  layout: Layout,
  inks: Inks,
  delay: number,
  yieldIfDue: Yielder,
): Promise<BlobPart> {
  const raster = new Raster(layout, album.area, inks);
  const gif = GIFEncoder();
  const colorDepth = Math.ceil(Math.log2(inks.palette.length));
  for (const [index, shot] of album.shots.entries()) {
    raster.pixels.fill(PAPER);
    raster.drawPanel(shot, layout.panels[0]);
    const palette = index === 0 ? inks.palette : undefined;
    gif.writeFrame(raster.pixels, layout.width, layout.height, { palette, delay, colorDepth });
    await yieldIfDue(index / album.shots.length);
  }
  gif.finish();
  return gif.bytesView();
}

export async function writeFigure(album: Album, style: FigureStyle, control?: TaskControl): Promise<Blob> {
  const { format, framesPerSecond = USUAL_FRAME_RATE } = style;
  const layout = album.layOut(style);
  const inks = new Inks(album.shots.map(({ rule }) => rule));
  const yieldIfDue = createYielder(control);
  const writers = {
    png: () => stillOf(album, layout, inks, yieldIfDue),
    svg: async () => [await svgOf(album, layout, inks, yieldIfDue)],
    gif: async () => [await gifOf(album, layout, inks, 1000 / framesPerSecond, yieldIfDue)],
  };
  return new Blob(await writers[format](), { type: FIGURE_TYPES[format] });
}

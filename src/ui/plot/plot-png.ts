import UPlot from 'uplot';
import { pngOf } from '../saving/pictures.ts';
import { element } from '../shell/dom.ts';
import { type PlotContent, labelsIn } from './content.ts';
import { colourAt, FONT, PAPER_INK } from './ink.ts';
import { PlotCanvas } from './plot-canvas.ts';

/** The layout is in units of `SHARPNESS` pixels: 2400 across is 300 to the inch on a page's width. */
const SHARPNESS = 3;
const [WIDTH, PLOT_HEIGHT, MARGIN, LINE, SWATCH] = [800, 440, 20, 20, 16];
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const SMALL_FONT = `12px ${FONT}`;

/** Where each entry of the legend goes, in rows that wrap. A single series needs none. */
function layOutLegend(
  context: CanvasRenderingContext2D,
  labels: readonly string[],
): { label: string; left: number; row: number }[] {
  let [right, row] = [0, 0];
  context.font = SMALL_FONT;
  return (labels.length > 1 ? labels : []).map((label) => {
    const width = 2 * SWATCH + context.measureText(label).width;
    if (right > 0 && right + width > INNER_WIDTH) [right, row] = [0, row + 1];
    right += width;
    return { label, left: MARGIN + right - width, row };
  });
}

/** The plot for a report: dark on white whatever the theme, and the same size on every screen. */
export async function plotToPng(content: PlotContent): Promise<Blob> {
  const canvas = element('canvas');
  const context = canvas.getContext('2d')!;
  const legend = layOutLegend(context, labelsIn(content));
  const legendTop = MARGIN + LINE * (content.caption ? 2.2 : 1.2);
  const plotTop = Math.round(legendTop + LINE * ((legend.at(-1)?.row ?? -1) + 1));
  canvas.width = WIDTH * SHARPNESS;
  canvas.height = (plotTop + PLOT_HEIGHT + MARGIN / 2) * SHARPNESS;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);

  const zoom = SHARPNESS / UPlot.pxRatio;
  const size = { width: (WIDTH - MARGIN) * zoom, height: PLOT_HEIGHT * zoom };
  const { chart } = await new Promise<PlotCanvas>((resolve) => {
    const plot: PlotCanvas = new PlotCanvas(
      element('div'),
      size,
      content,
      () => ({ ...PAPER_INK, zoom }),
      () => resolve(plot),
    );
  });
  context.drawImage(chart.ctx.canvas, (MARGIN / 2) * SHARPNESS, plotTop * SHARPNESS);
  chart.destroy();

  context.scale(SHARPNESS, SHARPNESS);
  context.textBaseline = 'top';
  const write = (text: string, left: number, top: number, font: string, colour: string): void => {
    Object.assign(context, { font, fillStyle: colour });
    context.fillText(text, left, top, WIDTH - MARGIN - left);
  };
  write(content.title, MARGIN, MARGIN, `600 16px ${FONT}`, PAPER_INK.text);
  write(content.caption ?? '', MARGIN, MARGIN + 1.1 * LINE, SMALL_FONT, PAPER_INK.muted);
  legend.forEach(({ label, left, row }, place) => {
    context.fillStyle = colourAt(PAPER_INK, place);
    context.fillRect(left, legendTop + row * LINE + 1, 10, 10);
    write(label, left + SWATCH, legendTop + row * LINE, SMALL_FONT, PAPER_INK.text);
  });
  return pngOf(canvas);
}

import { formatSize, sameSize } from '../../base/geometry.ts';
import { describeLedScale, ledEdges } from '../../serial/led-region.ts';
import { pictureWhere } from '../../serial/leds.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame, watchOnScreen } from '../shell/dom.ts';
import { isOnWall } from '../shell/layout.ts';
import type { Section } from '../panel/section.ts';
import { drawCursor, drawLedBlocks } from './canvas-marks.ts';
import type { Display } from './display.ts';
import { LedMatrix } from './led-matrix.ts';
import type { ViewMode, WorldBridge } from './world-bridge.ts';

const MODES: Record<string, ViewMode> = {
  'The whole world': 'world',
  'The visible area': 'screen',
  'The cells at the cursor': 'cursor',
};

/** The display's view: its preview, its mode, and its marks on the canvas. */
export function addViewFields(app: App, section: Section, bridge: WorldBridge, display: Display): void {
  const { simulation, view, commands } = app;
  const matrix = new LedMatrix(
    'Preview of the matrix',
    pictureWhere(display.size, () => false),
  );
  const scale = element('p.fills');
  const preview = element('div.uno-preview.row.wraps', matrix.element, scale);
  section.block(preview);
  const ledForEachCell = (): LifeOptions => ({
    size: formatSize(display.size),
    edges: 'torus',
    paused: true,
  });
  section.buttons({
    'Write on it': async () => (await import('../gallery/start-forms.ts')).askForText(app, ledForEachCell()),
    'Draw on it': async () => {
      if (sameSize(simulation.setup.size, display.size)) simulation.pause();
      else await simulation.start.reset({ ...ledForEachCell(), start: 'empty' });
      commands.runById('pencil');
    },
  });
  section.field(
    'Matrix shows',
    () => bridge.mode,
    (mode) => (bridge.mode = mode),
    { options: MODES },
  );
  let isOutlined = true;
  section.field(
    'Outline',
    () => isOutlined,
    (wanted) => {
      isOutlined = wanted;
      view.redraw();
    },
  );
  section.buttons({ 'Centre the cursor on the screen': () => bridge.centreCursor() });

  const showPreview = oncePerFrame(() => {
    const { picture, region, cursorLed } = bridge;
    if (picture) matrix.show(picture, { cursor: cursorLed });
    const words = region && describeLedScale(region, simulation.setup, display.size);
    if (words && scale.textContent !== words) scale.textContent = words;
  });
  bridge.on('picture', showPreview);
  bridge.on('marks', () => {
    showPreview();
    view.redraw();
  });
  // Folded or scrolled away, the preview costs nothing.
  watchOnScreen(preview, (isOnScreen) => (bridge.isPreviewed = isOnScreen));

  const showsOutline = (): boolean => isOutlined && !isOnWall();
  view.addOverlay(
    (context, camera) => {
      const { region, cursorCell } = bridge;
      if (region && showsOutline())
        drawLedBlocks(context, camera, ledEdges(region, simulation.setup, display.size));
      if (cursorCell) drawCursor(context, camera, cursorCell);
    },
    () => Boolean((showsOutline() && bridge.region) || bridge.cursorCell),
  );
}

import type { Rect } from '../../base/geometry.ts';
import { ledsFor } from '../../serial/led-region.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame } from '../shell/dom.ts';
import type { Section } from '../panel/section.ts';
import { formatCount } from '../shell/wording.ts';
import { drawCursor, drawRegion } from './canvas-marks.ts';
import { LedMatrix } from './led-matrix.ts';
import type { ViewMode, WorldBridge } from './world-bridge.ts';

const MODES: Record<string, ViewMode> = {
  'The whole world': 'world',
  'The visible area': 'screen',
  '8 × 8 cells at the cursor': 'cursor',
};

function describeScale(region: Rect): string {
  const leds = ledsFor(region);
  const [across, down] = [region.width / leds.width, region.height / leds.height];
  if (across === 1 && down === 1) return 'Each LED is one cell.';
  const about = Number.isInteger(across) && Number.isInteger(down) ? '' : 'about ';
  const block = [across, down].map((side) => formatCount(Math.round(side))).join('\u00a0×\u00a0');
  return `Each LED is ${about}${block} cells. The denser blocks are lit.`;
}

/** The 8×8 view: its preview, its mode, and its marks on the canvas. */
export function addViewFields({ view }: App, section: Section, bridge: WorldBridge): void {
  const matrix = new LedMatrix('Preview of the matrix');
  const scale = element('p');
  const preview = element('div', { className: 'uno-preview' }, matrix.element, scale);
  section.block(preview);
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
    const { rows, region, cursorLed } = bridge;
    if (rows) matrix.show(rows, cursorLed);
    if (region && scale.textContent !== describeScale(region)) scale.textContent = describeScale(region);
  });
  bridge.on('picture', showPreview);
  bridge.on('marks', () => {
    showPreview();
    view.redraw();
  });
  // Folded or scrolled away, the preview costs nothing.
  new IntersectionObserver((entries) => (bridge.isPreviewed = entries.at(-1)!.isIntersecting)).observe(
    preview,
  );

  view.addOverlay((context, camera) => {
    const { region, cursorCell } = bridge;
    if (region && isOutlined) drawRegion(context, camera, region);
    if (cursorCell) drawCursor(context, camera, cursorCell);
  });
}

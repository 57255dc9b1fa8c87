import { grown, middleOf, type Rect } from '../../base/geometry.ts';
import type { Camera, Pose } from '../../render/camera.ts';
import { type Colours, coloursOf } from '../../render/themes.ts';
import { mapPoint } from '../../topology/isometry.ts';
import type { App } from '../shell/app.ts';
import { isOnWall } from '../shell/layout.ts';

const MARGIN_CELLS = 1.5;
/** In CSS pixels, so that a ring can be found from afar. */
const SMALLEST_SIDE = 18;
const CLOSEST_ZOOM = 16;
const SHARE_OF_SCREEN = 0.4;

export interface Highlight {
  readonly box: Rect;
  readonly caption?: string;
}

/** A view of an object with room round it, and not so close that a block fills the screen. */
export function closeUpOf(camera: Camera, box: Rect): Pose {
  const pose = camera.poseFor(box, SHARE_OF_SCREEN);
  return { ...pose, zoom: Math.min(pose.zoom, CLOSEST_ZOOM) };
}

/** Rings a box wherever it is on the screen. */
function drawHighlight(
  context: CanvasRenderingContext2D,
  camera: Camera,
  { box, caption = '' }: Highlight,
  { background, newborn }: Colours,
): void {
  const ring = grown(box, MARGIN_CELLS);
  const sides = [ring.width, ring.height].map((side) => Math.max(SMALLEST_SIDE, side * camera.pose.zoom));
  Object.assign(context, {
    font: '600 13px Inter, system-ui, sans-serif',
    textAlign: 'center',
    lineJoin: 'round',
  });
  for (const move of camera.copiesOf(ring)) {
    const middle = mapPoint(move, middleOf(ring));
    // On a sphere some copies lie on their side.
    const [width, height] = move.xx === 0 ? sides.toReversed() : sides;
    if (camera.torus?.hides(middle)) continue;
    const { x, y } = camera.project(middle);
    const top = y - height / 2;
    context.beginPath();
    context.roundRect(x - width / 2, top, width, height, 9);
    // A casing in the background's colour keeps it clear of the cells.
    Object.assign(context, { strokeStyle: background, lineWidth: 6 }).stroke();
    context.strokeText(caption, x, top - 8);
    Object.assign(context, { strokeStyle: newborn, fillStyle: newborn, lineWidth: 1.5 }).stroke();
    context.fillText(caption, x, top - 8);
  }
}

/** In every frame, rings what `highlightNow` gives. */
export function addHighlight({ simulation, view }: App, highlightNow: () => Highlight | undefined): void {
  view.addOverlay(
    (context, camera) => {
      const highlight = highlightNow();
      if (highlight && !isOnWall())
        drawHighlight(context, camera, highlight, coloursOf(simulation.appearance));
    },
    () => highlightNow() !== undefined,
  );
}

import { clamp, moved, type Point } from '../../base/geometry.ts';
import { placeOfLabel, type ViewerLabel } from '../../formats/viewer-script.ts';
import type { Camera } from '../../render/camera.ts';
import { nudged } from '../../render/fine-points.ts';
import { type Colours, isLight } from '../../render/themes.ts';
import { mapPoint } from '../../topology/isometry.ts';
import { toWorldAt } from '../../topology/topology.ts';

/** In CSS pixels. Letters grow with the zoom, between these heights. */
const LETTERS = { smallest: 8, largest: 64 };
const LINE_SPACING = 1.15;

function isBetween(value: number, [least, most]: readonly [number, number]): boolean {
  return value >= least && value <= most;
}

/** `corner` is the pattern's, in the world, and `age` is the generations since the pattern's own. */
export function drawLabels(
  context: CanvasRenderingContext2D,
  camera: Camera,
  labels: readonly ViewerLabel[],
  corner: Point,
  age: number,
  colours: Colours,
): void {
  const { zoom } = camera.pose;
  const fillStyle = isLight(colours) ? '#9a3412' : '#ffd166';
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', lineWidth: 4 });
  Object.assign(context, { fillStyle, strokeStyle: colours.background });
  for (const label of labels) {
    if (!isBetween(zoom, label.zooms) || !isBetween(age, label.generations)) continue;
    const unwrapped = nudged(moved(corner, { x: 0.5, y: 0.5 }), placeOfLabel(label, age));
    // A label goes round the world with its spaceship, and may stand beyond a dead edge.
    const toWorld = toWorldAt(camera.setup, unwrapped);
    const place = { ...unwrapped, ...(toWorld && mapPoint(toWorld, unwrapped)) };
    if (camera.torus?.hides(place)) continue;
    const { x, y } = camera.project(place);
    const height = clamp((label.size * zoom) / label.zoom, LETTERS.smallest, LETTERS.largest);
    // Authors space their labels for this font.
    context.font = `${height}px Arial, sans-serif`;
    label.lines.forEach((line, index) => {
      const down = y + (index - (label.lines.length - 1) / 2) * height * LINE_SPACING;
      context.strokeText(line, x, down);
      context.fillText(line, x, down);
    });
  }
}

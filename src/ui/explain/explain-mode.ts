import { intersect, moved, type Point } from '../../base/geometry.ts';
import { Explanation } from '../../render/explain/explanation.ts';
import { mapCell } from '../../topology/isometry.ts';
import { offWalls } from '../../topology/regions.ts';
import { lapTowards } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { wayOfArrow } from '../shell/keys.ts';
import { showCard } from '../shell/layout.ts';
import { HAND } from '../shell/pointer.ts';
import { lifeInView } from '../world/life-in-view.ts';
import { createExplainCard } from './explain-card.ts';

export interface ExplainMode {
  toggle(): Promise<void>;
  isOn(): boolean;
}

/** Explain in the page: its card, and the mouse, fingers and keys that point at a cell. */
export function createExplainMode(app: App): ExplainMode {
  let explanation: Explanation | undefined;
  /** Where the mouse is, while that is what points. The world may move under it. */
  let mouse: Point | undefined;
  const { simulation, pointer, view, motion, commands, messages } = app;
  const { camera } = view;
  const card = createExplainCard(
    () => messages.attempt(() => zoomIn()),
    () => commands.runById('explain'),
  );
  // A finger's cell stays chosen after it lifts, as the finger was hiding it.
  view.canvas.addEventListener('pointerdown', ({ offsetX: x, offsetY: y, pointerType }) => {
    if (pointerType === 'touch') pointAtCell(camera.pick({ x, y }));
  });
  pointer.on('hover', (aim) => {
    if (aim ? !aim.isTouch : mouse) pointAtPixel(aim?.pixel);
  });
  pointer.on('cursor', (cell) => pointAtCell(cell));
  camera.on('move', () => mouse && pointAtPixel(mouse));
  simulation.on('replace', () => pointAtPixel(mouse));
  commands.add('View', {
    explainNextCell: {
      label: 'Point at the next cell',
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
      repeats: true,
      isKeyOnly: true,
      // A tool has a cursor of its own.
      isEnabled: () => explanation?.isTooFar === false && pointer.tool === HAND,
      run: (event) => moveCursor(wayOfArrow(event!)),
    },
  });

  async function toggle(): Promise<void> {
    commands.refresh();
    if (explanation) {
      explanation.dispose();
      explanation = undefined;
      return card.element.remove();
    }
    const opened = (explanation = new Explanation(view));
    const show = (): void => card.show(opened, simulation);
    opened.on('change', show);
    show();
    showCard(card.element, 'bar');
    if (opened.isTooFar) await zoomIn();
  }

  /** Flies to the life that is nearest to the middle of the view, as there is nothing to explain in empty space. */
  async function zoomIn(): Promise<void> {
    const { x, y } = (await lifeInView(app)) ?? camera.pose;
    if (!explanation) return;
    motion.flyTo({ x, y, zoom: Math.max(explanation.comfortableZoom, 1.5 * camera.pose.zoom) });
  }

  function pointAtPixel(pixel: Point | undefined): void {
    mouse = pixel;
    if (!explanation) return;
    const isOnWorld = pixel && (!camera.torus || camera.torus.pointAt(pixel));
    explanation.pointAt(isOnWorld ? camera.pick(pixel) : undefined);
  }

  function pointAtCell(cell: Point): void {
    mouse = undefined;
    explanation?.pointAt(cell);
  }

  /** The first press points at the middle of the view. The view follows when the cell would leave it. */
  function moveCursor(way: Point): void {
    const isInView = (cell: Point): boolean => {
      const pixel = camera.project(moved(cell, { x: 0.5, y: 0.5 }));
      return intersect(view.clearArea(), { ...pixel, width: 1, height: 1 }) !== undefined;
    };
    const from = explanation!.pointed;
    const next = from && isInView(from) ? moved(from, way) : camera.pick(motion.middle);
    const cell = offWalls(camera.setup, { ...next, width: 1, height: 1 });
    pointAtCell(cell);
    if (isInView(cell) && !camera.torus) return;
    pointer.notePan();
    camera.moveTo({ x: cell.x + 0.5, y: cell.y + 0.5, zoom: camera.pose.zoom });
    // The camera may have come round to another copy of the world.
    pointAtCell(mapCell(lapTowards(camera.setup, cell, camera.pose), cell));
  }
  return { toggle, isOn: () => explanation !== undefined };
}

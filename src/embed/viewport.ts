import { attachView, context2dOf, displayOn } from '../api/attach-view.ts';
import { messageOf } from '../base/errors.ts';
import { contains, grown, type Rect, sameSize, type Size } from '../base/geometry.ts';
import type { Pose } from '../render/camera.ts';
import type { CanvasView } from '../render/canvas-view.ts';
import { OverlayLayer } from '../render/overlay-layer.ts';
import { SOUP_ZOOM } from '../render/poses.ts';
import { coloursOf, isLight } from '../render/themes.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { isUnbounded } from '../topology/topology.ts';
import { element, watchPixels } from '../ui/shell/dom.ts';
import type { Frame } from './frame.ts';
import { followGestures } from './gestures.ts';

/** No cards surround this world, as they do in the page, so it can have nearly all of the canvas. */
const WHOLE_WORLD_SHARE = 0.96;
/** Round a pattern that is kept in view, since Explain marks its neighbours. */
const SPARE_CELLS = 1;

/** The canvas's size in device pixels: as the browser reports it, where it does and that is believable. */
function pixelsOf(canvas: HTMLCanvasElement, entry?: ResizeObserverEntry): Size {
  const [exact] = entry?.devicePixelContentBoxSize ?? [];
  const side = (cssPixels: number, reported = Infinity): number => {
    const estimate = Math.round(cssPixels * devicePixelRatio);
    // A browser that imitates a phone reports the pixels of the real screen.
    return Math.max(1, Math.abs(reported - estimate) <= devicePixelRatio ? reported : estimate);
  };
  return {
    width: side(canvas.clientWidth, exact?.inlineSize),
    height: side(canvas.clientHeight, exact?.blockSize),
  };
}

/** The world on a canvas that has a pixel for each of the screen's, at any size. */
export class Viewport {
  readonly view: CanvasView;
  /** Has the last word on where `goHome` puts the camera. */
  adjustHome: ((box: Rect | undefined) => void) | undefined;
  #homeBox: Rect | undefined;
  /** Where `goHome` left the camera. Until it is moved from there, a resize fits the world again. */
  #homePose: Pose | undefined;

  constructor(simulation: ShownSimulation, frame: Frame) {
    const canvas = element('canvas', { role: 'img', ariaLabel: 'A Game of Life world' });
    const overlays = element('canvas.overlays', { ariaHidden: 'true', hidden: true });
    frame.stage.append(canvas, overlays);
    Object.assign(canvas, pixelsOf(canvas));
    const overlayLayer = new OverlayLayer(context2dOf(overlays, true));
    this.view = attachView(simulation, { ...displayOn(canvas), overlayLayer });
    this.view.on('error', (error) => frame.showNotice(messageOf(error)));
    followGestures(this.view);

    const observer = watchPixels(canvas, (entry) => this.#resize(entry));
    simulation.on('dispose', () => observer.disconnect());

    const matchTheme = (): void => void (frame.isLight = isLight(coloursOf(simulation.appearance)));
    matchTheme();
    simulation.on('settings', matchTheme);
    let { origin } = simulation;
    simulation.on('cells', ({ cause, box }) => {
      // A world that has only gone back to its start keeps its origin, and comes with no box.
      if (cause === 'begin' && origin !== simulation.origin) this.setHome(box);
      ({ origin } = simulation);
    });
  }

  /** Shows the pattern in that box, or a soup, and remembers it for `goHome`. */
  setHome(box: Rect | undefined): void {
    this.#homeBox = box;
    this.goHome();
  }

  goHome(): void {
    const { camera } = this.view;
    const first = this.view.firstPose(this.#homeBox);
    const whole = camera.poseFor(camera.extent, WHOLE_WORLD_SHARE);
    const hasWhole = !camera.torus && !(this.#homeBox && isUnbounded(camera.setup));
    camera.moveTo(hasWhole && whole.zoom >= Math.min(first.zoom, SOUP_ZOOM) ? whole : first);
    this.adjustHome?.(this.#homeBox);
    this.#homePose = camera.pose;
    const mayLeave = this.#homeBox && (isUnbounded(camera.setup) || camera.pose.zoom > whole.zoom);
    const framer = (life: Rect | undefined): Pose => this.#catchUpWith(life);
    this.view.framer = mayLeave ? Object.assign(framer, { measuresAnyWorld: true }) : undefined;
  }

  get isAtHome(): boolean {
    const { x, y, zoom } = this.view.camera.pose;
    return x === this.#homePose?.x && y === this.#homePose.y && zoom === this.#homePose.zoom;
  }

  /** A spaceship crosses the view, and is then put back in its middle. Life that has outgrown the view is let go. */
  #catchUpWith(life: Rect | undefined): Pose {
    const { camera } = this.view;
    if (!life || !this.isAtHome) return camera.pose;
    const { x, y, zoom } = camera.pose;
    const width = camera.screen.width / zoom;
    const height = camera.screen.height / zoom;
    const wanted = grown(life, SPARE_CELLS);
    const isShown = contains({ x: x - width / 2, y: y - height / 2, width, height }, wanted);
    if (isShown || wanted.width > width || wanted.height > height) return camera.pose;
    return (this.#homePose = { ...camera.poseFor(life), zoom });
  }

  zoomBy(factor: number): void {
    const { camera } = this.view;
    camera.zoomAbout({ x: camera.screen.width / 2, y: camera.screen.height / 2 }, factor);
  }

  #resize(entry: ResizeObserverEntry): void {
    const { canvas, camera } = this.view;
    // An element that is hidden, or is being moved, keeps its view.
    if (canvas.clientWidth === 0) return;
    const size = pixelsOf(canvas, entry);
    if (sameSize(size, canvas) && camera.screen.width === canvas.clientWidth) return;
    const { isAtHome } = this;
    Object.assign(canvas, size);
    this.view.reshape();
    if (isAtHome) this.goHome();
    // Resizing has blanked the canvas, and the next frame would be too late to hide that.
    this.view.draw();
  }
}

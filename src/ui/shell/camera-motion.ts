import { Emitter } from '../../base/emitter.ts';
import { clamp, type Point } from '../../base/geometry.ts';
import { type Camera, type Pose, samePose } from '../../render/camera.ts';
import { eased, flightTo } from '../../render/flight.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { DeepZoom } from './deep-zoom.ts';
import { prefersReducedMotion } from './dom.ts';

const GLIDE_MS = 70;
/** A flight takes this long, or if it is a long one so long for each octave, up to a limit. */
const FLIGHT_MS = { least: 700, eachOctave: 80, most: 5000 };

/** Moves the camera smoothly. One motion runs at a time, and any other move of the camera ends it. */
export class CameraMotion extends Emitter<{ start: undefined }> {
  readonly #camera: Camera;
  readonly #deepZoom: DeepZoom;
  #frame = 0;
  #isMoving = false;
  /** What is left of a glide: the logarithm of a zoom, and pixels to drag. */
  #left = { zoom: 0, x: 0, y: 0 };

  constructor(camera: Camera, simulation: Simulation) {
    super();
    this.#camera = camera;
    this.#deepZoom = new DeepZoom(camera, simulation);
    let before = camera.pose;
    camera.on('move', (pose) => {
      // A resize of the canvas, as when a sheet closes, reports a move to where the camera already is.
      const hasMoved = !samePose(pose, before);
      before = pose;
      if (hasMoved && !this.#isMoving && !camera.pin) this.#stop();
    });
  }

  zoomAbout(pixel: Point, factor: number): void {
    this.#left.zoom += Math.log(this.#deepZoom.note(pixel, factor));
    this.#glide(pixel);
  }

  panBy(right: number, down: number): void {
    this.#deepZoom.letGo();
    this.#left.x += right;
    this.#left.y += down;
    this.#glide(this.middle);
  }

  get middle(): Point {
    return { x: this.#camera.screen.width / 2, y: this.#camera.screen.height / 2 };
  }

  /** Goes the short way round the torus, pulling back in mid-flight if it is far. */
  flyTo(target: Pose): void {
    this.#stop();
    const camera = this.#camera;
    const flight = flightTo(camera, target);
    const duration = clamp(flight.octaves * FLIGHT_MS.eachOctave, FLIGHT_MS.least, FLIGHT_MS.most);
    this.#animate((elapsed) => {
      const time = Math.min(1, elapsed / duration);
      camera.moveTo(flight.poseAt(eased(time)));
      return time < 1;
    });
  }

  #glide(pixel: Point): void {
    let before = 0;
    this.#animate((elapsed) => {
      const { zoom, x, y } = this.#left;
      const isNearlyThere = Math.abs(zoom) < 0.003 && Math.hypot(x, y) < 1;
      const share = isNearlyThere ? 1 : 1 - Math.exp((before - elapsed) / GLIDE_MS);
      before = elapsed;
      this.#left = { zoom: zoom * (1 - share), x: x * (1 - share), y: y * (1 - share) };
      const { anchor } = this.#deepZoom;
      if (anchor) this.#camera.zoomAboutPlace(anchor, Math.exp(zoom * share));
      else this.#camera.zoomAbout(pixel, Math.exp(zoom * share));
      this.#camera.panBy(x * share, y * share);
      return share < 1;
    });
  }

  /** `advance` is given the time since the start, and says whether there is more to do. */
  #animate(advance: (elapsed: number) => boolean): void {
    cancelAnimationFrame(this.#frame);
    this.emit('start', undefined);
    const start = performance.now() - (prefersReducedMotion() ? 1e6 : 0);
    const onFrame = (): void => {
      this.#isMoving = true;
      if (advance(performance.now() - start)) this.#frame = requestAnimationFrame(onFrame);
      this.#isMoving = false;
    };
    onFrame();
  }

  #stop(): void {
    cancelAnimationFrame(this.#frame);
    this.#left = { zoom: 0, x: 0, y: 0 };
    this.#deepZoom.letGo();
  }
}

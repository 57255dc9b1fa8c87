import type { App } from '../shell/app.ts';
import { isCompactScreen } from '../shell/layout.ts';

/** In CSS pixels. A world that was drawn no larger than this was most likely all in view. */
const LAPTOP_SIDE = 1500;

/** A link or a page that showed a whole world on its sender's screen would be cropped on a phone. */
export function fitSentWorld({ simulation: { extent }, view }: App): void {
  const { zoom } = view.camera.pose;
  const whole = view.wholeWorldPose();
  const wasWhole = zoom * Math.max(extent.width, extent.height) <= LAPTOP_SIDE;
  if (isCompactScreen() && wasWhole && whole.zoom < zoom) view.camera.moveTo(whole);
}

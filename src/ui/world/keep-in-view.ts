import type { Framer } from '../../render/canvas-view.ts';
import { LifeFramer } from '../../render/life-framer.ts';
import type { App } from '../shell/app.ts';
import { prefersReducedMotion } from '../shell/dom.ts';

/** Finding the clear part of the screen lays out the page, so it is not done for every picture. */
const AREA_LASTS_MS = 1000;

/** The switch that keeps a growing or travelling pattern in view, until the user moves the camera. */
export function installKeepInView(app: App): void {
  const { simulation, view, motion, pointer, commands, panel, messages } = app;
  const isOn = (): boolean => view.framer !== undefined;

  function createFramer(): Framer {
    const framer = new LifeFramer(view.camera, !prefersReducedMotion());
    let { origin } = simulation;
    let clear = { area: view.clearArea(), time: performance.now() };
    return (life) => {
      const time = performance.now();
      if (origin !== simulation.origin) framer.forget();
      ({ origin } = simulation);
      if (time - clear.time > AREA_LASTS_MS) clear = { area: view.clearArea(), time };
      // What is drawn would move the view, and so the pen.
      const pose = pointer.isAtWork ? view.camera.pose : framer.poseFor(life, clear.area, time);
      if (framer.isGliding || pointer.isAtWork) view.repaint();
      return pose;
    };
  }

  function turn(on: boolean): void {
    if (on && view.camera.torus) messages.notice('On the torus there is no pattern to outgrow the view.');
    else if (on !== isOn()) view.framer = on ? createFramer() : undefined;
    panel.refresh();
  }

  const turnOff = (): unknown => isOn() && turn(false);
  pointer.on('pan', turnOff);
  motion.on('start', turnOff);
  view.camera.on('move', () => view.camera.torus && turnOff());
  commands.add('View', {
    keepInView: {
      label: 'Keep in view',
      keys: ['Shift+K'],
      keywords: 'auto fit follow growth pattern',
      run: () => turn(!isOn()),
    },
  });
  panel.section('Look').field('Keep in view', isOn, turn);
}

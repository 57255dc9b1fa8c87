// What the page adds for a world that is no plain torus: arrows on its seams, and word that it cannot be rolled up.

import { isRolledUp, loadTorus } from '../../render/torus-loader.ts';
import { surfaceOf } from '../../topology/surfaces.ts';
import { hasPlainSeams, sameEdges } from '../../topology/topology.ts';
import { canRollUp } from '../../topology/unrolled.ts';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { configureAndTell } from './setup-notices.ts';

const STAYS_FLAT = 'the world stays flat';

function sayItStaysFlat(app: App): void {
  const { simulation, messages } = app;
  const run = async (): Promise<void> => {
    await configureAndTell(app, { edges: 'torus' }, { isForThisWorld: true });
    simulation.setAppearance({ view: 'torus' });
  };
  const text = `A doughnut would be a false picture of a world with ${surfaceOf(simulation.setup).phrase}, so it stays flat.`;
  messages.notice(text, { cause: STAYS_FLAT, offer: { label: 'Make it a torus', run } });
}

export function toggleTorusView(app: App): void {
  const { simulation } = app;
  if (!canRollUp(simulation.setup)) sayItStaysFlat(app);
  else simulation.setAppearance({ view: simulation.appearance.view === 'flat' ? 'torus' : 'flat' });
}

export function installSurfaceView(app: App): void {
  const { simulation, view, messages } = app;
  const addArrows = loadOnce(async () => {
    const { drawSeamArrows } = await import('../../render/seam-arrows.ts');
    view.addOverlay(
      (context, camera) => drawSeamArrows(context, camera, simulation.appearance),
      () => simulation.appearance.seam && !hasPlainSeams(simulation.setup),
    );
  });
  // The view reports a failed download and stays flat, and then so must the setting that the controls show.
  const stayFlatWithoutCode = (): void => {
    if (isRolledUp(simulation.appearance, simulation.setup))
      loadTorus().catch(() => simulation.applySettings({ view: 'flat' }));
  };
  const update = (): void => {
    stayFlatWithoutCode();
    if (!hasPlainSeams(simulation.setup)) messages.attempt(addArrows);
    if (simulation.appearance.view === 'torus' && !canRollUp(simulation.setup)) sayItStaysFlat(app);
    else messages.withdraw(STAYS_FLAT);
  };
  simulation.on('settings', stayFlatWithoutCode);
  simulation.on('cells', ({ setupBefore }) => sameEdges(setupBefore, simulation.setup) || update());
  update();
}

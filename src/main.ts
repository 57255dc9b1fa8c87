import { createFacade } from './api/facade.ts';
import type { Life } from './api/life.ts';
import { keepPageForOffline } from './offline/own-page.ts';
import { prepareView } from './render/torus-loader.ts';
import { findRuleFilesWith } from './rules/tree/added-rules.ts';
import { rememberedRuleFile } from './storage/remembered-rules.ts';
import { FEATURES } from './ui/features.ts';
import { openFirstWorld } from './ui/saving/first-world.ts';
import { installSaving } from './ui/saving/saving.ts';
import { fitSentWorld } from './ui/saving/small-screen.ts';
import { installScenes } from './ui/scenes/install.ts';
import { runOpening } from './ui/scenes/opening.ts';
import { type App, createApp } from './ui/shell/app.ts';
import { Messages, showFatalError } from './ui/shell/messages.ts';
import { installWall } from './ui/wall/install.ts';

declare global {
  interface Window {
    life?: Life;
    /** Tests define this before the page loads, to be handed its inside. It is no part of the public interface. */
    onTorusLifeApp?: (app: App) => void;
  }
}

async function start(): Promise<void> {
  const messages = new Messages();
  findRuleFilesWith(rememberedRuleFile);
  const first = await openFirstWorld(messages);
  const features = [...FEATURES, (app: App) => installWall(app, first.page)];
  await prepareView(first.simulation.appearance);
  const app = createApp(first.simulation, messages, features);
  const isNewcomer = !first.arrival && !first.hasAddress && !first.failure;
  const takeover = isNewcomer ? runOpening(app) : undefined;
  if (first.arrival && !('summary' in first.arrival)) fitSentWorld(app);
  // Only now is the first view final. Autosave would take the move to it for the user's, and save an untouched world.
  installSaving(app, first, takeover);
  installScenes(app, isNewcomer);
  if (first.page.explains) app.commands.runById('explain');
  window.onTorusLifeApp?.(app);
  window.life = createFacade(first.simulation, true);
  keepPageForOffline();
}

start().catch(showFatalError);

import type { LifeApi } from './api/life.ts';
import { createApp } from './ui/shell/app.ts';
import { FEATURES } from './ui/features.ts';
import { Messages, showFatalError } from './ui/shell/messages.ts';
import { openFirstWorld } from './ui/saving/first-world.ts';
import { installSaving } from './ui/saving/saving.ts';

declare global {
  interface Window {
    life?: LifeApi;
  }
}

async function start(): Promise<void> {
  const messages = new Messages();
  const first = await openFirstWorld(messages);
  const app = createApp(first.simulation, messages);
  for (const install of FEATURES) install(app);
  installSaving(app, first);
  window.life = first.simulation;
}

start().catch(showFatalError);

import type { LifeApi } from './app/life-api.ts';
import { Life } from './app/life.ts';
import { optionsInQuery } from './app/options.ts';
import { createApp } from './ui/app.ts';
import { prefersReducedMotion } from './ui/dom.ts';
import { FEATURES } from './ui/features.ts';
import { Messages, showFatalError } from './ui/messages.ts';

declare global {
  interface Window {
    life?: LifeApi;
  }
}

async function start(): Promise<void> {
  const messages = new Messages();
  const life = await Life.create({ paused: prefersReducedMotion(), ...optionsInQuery(location.search) });
  const app = createApp(life, messages);
  for (const install of FEATURES) install(app);
  window.life = life;
}

start().catch(showFatalError);

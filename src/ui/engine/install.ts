import { watchRate } from '../playback/rate.ts';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';

export function installEngineCard(app: App): void {
  const measureRate = watchRate(app.simulation);
  const load = loadOnce(async () => (await import('./engine-card.ts')).createEngineCard(app, measureRate));
  const run = async (): Promise<void> => (await load()).toggle();
  app.commands.add('World', {
    engine: {
      label: 'Engine and benchmark',
      keywords: 'gpu hashlife algorithm webgpu webgl2 cpu performance cells/s',
      run,
    },
  });
}

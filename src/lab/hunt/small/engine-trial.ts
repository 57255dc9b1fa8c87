import { RateMeter } from './rate-meter.ts';

export type SoupEngine = 'cpu' | 'webgpu';

/** What `auto` does: it times the hunt on the CPU and then with the GPU, and keeps the quicker. No soup is wasted on it. */
export class EngineTrial {
  wanted: SoupEngine = 'cpu';
  isOver = false;
  #meter = new RateMeter();
  #cpuRate = 0;

  /** Soups that an engine ran have been counted. */
  note(engine: SoupEngine, soups: number, now: number): void {
    const rate = this.isOver || engine !== this.wanted ? undefined : this.#meter.note(soups, now);
    if (rate === undefined) return;
    this.isOver = engine === 'webgpu';
    this.wanted = engine === 'cpu' || rate > this.#cpuRate ? 'webgpu' : 'cpu';
    this.#cpuRate = rate;
    this.#meter = new RateMeter();
  }
}

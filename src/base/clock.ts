// A hidden tab's own timers fire once a second, but a worker's keep their pace.

let worker: Worker | undefined;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    // Always set, so that a worker that cannot be loaded only makes the wait longer.
    setTimeout(resolve, milliseconds);
    if (typeof document === 'undefined' || !document.hidden) return;
    worker ??= new Worker(new URL('./clock-worker.ts', import.meta.url), { type: 'module' });
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    worker.postMessage(milliseconds, [port2]);
  });
}

/** Keeps the screen awake until `signal` aborts. `onChange` is told whether the browser is letting it. */
export function keepScreenAwake(signal: AbortSignal, onChange: (isAwake: boolean) => void): void {
  let lock: WakeLockSentinel | undefined;
  async function take(): Promise<void> {
    if (document.hidden) return;
    // A page served over plain HTTP has no `wakeLock`, and a battery saver may refuse.
    const taken = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) return taken?.release();
    void lock?.release();
    lock = taken;
    onChange(taken !== undefined);
  }
  // The browser takes the lock away whenever the tab is hidden.
  document.addEventListener('visibilitychange', () => void take(), { signal });
  signal.addEventListener('abort', () => void lock?.release());
  void take();
}

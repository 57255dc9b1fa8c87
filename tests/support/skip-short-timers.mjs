// For `node --import`, where a test runs the command: a timer of up to a second ends at once, and the clock follows.

const [now, set] = [performance.now.bind(performance), globalThis.setTimeout];
let skipped = 0;

performance.now = () => now() + skipped;
globalThis.setTimeout = (run, length = 0, ...parameters) => {
  if (length > 1000) return set(run, length, ...parameters);
  const due = performance.now() + length;
  return set(() => {
    skipped += Math.max(0, due - performance.now());
    run(...parameters);
  });
};

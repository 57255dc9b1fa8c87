import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function millisecondsOf(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** How long QuickLife takes over some generations, less the time to read the file. */
export async function gollyMilliseconds(rle: string, generations: number) {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-bench-'));
  const file = join(folder, 'soup.rle');
  writeFileSync(file, rle);
  const run = (count: number) =>
    millisecondsOf(() =>
      execFileSync('bgolly', ['-a', 'QuickLife', '-q', '-q', '-i', `${count || 1}`, '-m', `${count}`, file]),
    );
  try {
    return (await run(generations)) - (await run(0));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

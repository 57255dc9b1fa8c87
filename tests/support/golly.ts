// Golly's command-line program as an oracle. It has its own few lines of RLE, so that it leans on none of the
// code that it judges.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cornerOf } from '../../src/base/geometry.ts';
import type { Board } from '../../src/engines/reference/board.ts';
import type { Rule } from '../../src/rules/rule.ts';
import { joinGrid } from '../../src/topology/grid-suffix.ts';
import type { Edges } from '../../src/topology/topology.ts';

interface Run {
  readonly printed: string;
  /** The RLE that `-o out.rle` wrote, if Golly got that far. */
  readonly written?: string;
}

function bgolly(generations: boolean, rle: string, flags: string[], input = '', ruleFile?: Rule): Run {
  const cwd = mkdtempSync(join(tmpdir(), 'torus-life-golly-'));
  try {
    writeFileSync(join(cwd, 'in.rle'), rle);
    if (ruleFile) writeFileSync(join(cwd, `${ruleFile.name}.rule`), ruleFile.source);
    const algorithm = ruleFile
      ? 'RuleLoader'
      : /rule = R\d+,/.test(rle)
        ? 'Larger than Life'
        : generations
          ? 'Generations'
          : 'QuickLife';
    const run = spawnSync('bgolly', ['-a', algorithm, '-s', './', ...flags, 'in.rle'], {
      cwd,
      input,
      encoding: 'utf8',
    });
    if (run.error)
      throw new Error("Could not run bgolly, from Debian's golly package.", { cause: run.error });
    const out = join(cwd, 'out.rle');
    return {
      printed: run.stdout + run.stderr,
      written: existsSync(out) ? readFileSync(out, 'utf8') : undefined,
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function symbolOf(state: number): string {
  if (state === 0) return '.';
  const prefix = state > 24 ? String.fromCharCode(111 + Math.floor((state - 1) / 24)) : '';
  return prefix + String.fromCharCode(65 + ((state - 1) % 24));
}

const STATES = new Map(Array.from({ length: 256 }, (_, state) => [symbolOf(state), state]))
  .set('b', 0)
  .set('o', 1);

function writeRle({ width, height, cells }: Board, rule: Rule, edges: Edges, generation: number): string {
  const { x, y } = cornerOf({ width, height });
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from(cells.subarray(row * width, (row + 1) * width), symbolOf).join(''),
  );
  const header = `x = ${width}, y = ${height}, rule = ${joinGrid(rule.name, { width, height, edges })}`;
  return `#CXRLE Pos=${x},${y} Gen=${generation}\n${header}\n${rows.join('$\n')}!\n`;
}

/** What Golly makes of `board`, which is at `generation`, in that many more steps. */
export function runInGolly(board: Board, rule: Rule, edges: Edges, generation: number, steps: number): Board {
  const { width, height } = board;
  const rle = writeRle(board, rule, edges, generation);
  const flags = ['-q', '-q', '-i', '1', '-m', `${generation + steps}`, '-o', 'out.rle'];
  const ruleFile = rule.source.startsWith('@RULE') ? rule : undefined;
  const { printed, written } = bgolly(rule.states > 2, rle, flags, '', ruleFile);
  if (written === undefined) throw new Error(`bgolly failed: ${printed}`);
  const body = written.replace(/^(#|x = ).*$/gm, '').replace(/\s/g, '');
  const cells = new Uint8Array(width * height);
  if (!/[oA-X]/.test(body)) return { width, height, cells };

  // The file is cropped and has no position, so a second run is asked for the bounding box.
  const script = bgolly(
    rule.states > 2,
    rle,
    ['--exec', '-'],
    `${'step 1\n'.repeat(steps)}edges\n`,
    ruleFile,
  );
  const box = /Bounding box (-?\d+) (-?\d+)/.exec(script.printed.replaceAll(',', ''));
  if (!box) throw new Error(`bgolly gave no bounding box: ${script.printed}`);
  const corner = cornerOf(board);
  const left = Number(box[1]) - corner.x;
  let [x, y] = [left, Number(box[2]) - corner.y];
  for (const [, digits, symbol] of body.matchAll(/(\d*)([p-y]?[A-X]|[bo.$])/g)) {
    const count = Number(digits || 1);
    if (symbol === '$') [x, y] = [left, y + count];
    else cells.fill(STATES.get(symbol)!, y * width + x, y * width + (x += count));
  }
  return { width, height, cells };
}

/** Golly's canonical spelling of a rule, or undefined if it refuses it. */
export function gollySpelling(text: string, generations: boolean): string | undefined {
  const { written } = bgolly(generations, `x = 1, y = 1, rule = ${text}\no!\n`, ['-m', '0', '-o', 'out.rle']);
  return written && /rule = (\S+)/.exec(written)?.[1];
}

/** A two-state pattern's population on the open plane, in each generation from 0 to `last`. */
export function gollyPopulations(body: string, rule: string, last: number): number[] {
  const { printed } = bgolly(false, `x = 0, y = 0, rule = ${rule}\n${body}\n`, ['-i', '1', '-m', `${last}`]);
  const lines = [...printed.matchAll(/^[\d,]+: ([\d,]+)$/gm)];
  if (lines.length !== last + 1) throw new Error(`bgolly failed: ${printed.slice(0, 500)}`);
  return lines.map(([, population]) => Number(population.replaceAll(',', '')));
}

/** The population, in digits, that Golly's HashLife gives a two-state pattern so many generations on. */
export function gollyLeap(rle: string, generations: bigint): string {
  const { printed } = bgolly(false, rle, ['-a', 'HashLife', '-m', String(generations)]);
  const last = [...printed.matchAll(/^([\d,]+): ([\d,]+)$/gm)]
    .at(-1)
    ?.map((part) => part.replaceAll(',', ''));
  if (last?.[1] !== String(generations)) throw new Error(`bgolly failed: ${printed.slice(-500)}`);
  return last[2];
}

// With running totals along a row, the live cells in any run of it are the difference of two totals, and a
// neighbourhood is a run or so for each of its rows. A square is a single run, of totals as deep as the square.

import { type RowRun, rowRunsOf } from '../../../rules/range/row-runs.ts';
import type { RangeRule } from '../../../rules/rule.ts';
import { instantiate } from '../wasm.ts';
import { type Decide, printDecide } from './decide-kernel.ts';
import {
  type AddRuns,
  CHUNK_CELLS,
  printAddRuns,
  printTotalGains,
  printTotalUp,
  type SumBytes,
  type TotalGains,
  type TotalUp,
} from './row-kernels.ts';
import {
  COLUMNS,
  EMPTY_ROW,
  LONGEST_STRIDE,
  MOST_RUNS_AT_ONCE,
  RUNS,
  SUMS,
  type Workspace,
} from './workspace.ts';

/** Past this many, looking each sum up costs less than comparing it with every interval. */
const MOST_INTERVALS = 24;
/** What a square this wide gains or loses by moving down a row fits in a signed byte. */
const WIDEST_FOR_GAINS = 127;
const MOST_IN_A_BYTE = 255;

/** The part of stepping a row that depends on the rule. */
export interface RowStepper {
  /** How many rows each total covers, from its own upwards. */
  readonly bandRows: number;
  readonly totalBytes: number;
  /** Whether each row's sums are made from the row above's, so that the rows of the top margin must be stepped too. */
  readonly isCumulative: boolean;
  /** Moves the band down a row, and writes its totals at `totals`. Until the band is full they may be left out. */
  readonly slide: (
    totals: number,
    entering: number,
    leaving: number,
    chunks: number,
    isFull: boolean,
  ) => void;
  /** As `Decide`. `totalsAt` gives the address of the first cell's total, in the row that far below it. */
  readonly step: (
    line: number,
    totalsAt: (dy: number) => number,
    cells: number,
    mask: number,
    chunks: number,
  ) => void;
}

function fewestRuns(rule: RangeRule): { stride: number; runs: RowRun[] } {
  const { range, weights } = rule;
  if (!weights) return { stride: 1, runs: [{ dy: range, left: -range, right: range, weight: 1 }] };
  const [plain, alternate] = [1, LONGEST_STRIDE].map((stride) => ({ stride, runs: rowRunsOf(rule, stride) }));
  return alternate.runs.length < plain.runs.length ? alternate : plain;
}

function cellsIn({ left, right }: RowRun, stride: number): number {
  return (right - left) / stride + 1;
}

/** Runs that are added up in one go: they have one weight, and no more than so many cells in all. */
function bundlesOf(runs: readonly RowRun[], stride: number, mostCells: number): RowRun[][] {
  const bundles: RowRun[][] = [];
  let cells = 0;
  for (const run of runs.toSorted((a, b) => a.weight - b.weight)) {
    const last = bundles.at(-1);
    cells += cellsIn(run, stride);
    if (last?.[0].weight === run.weight && cells <= mostCells && last.length < MOST_RUNS_AT_ONCE)
      last.push(run);
    else {
      bundles.push([run]);
      cells = cellsIn(run, stride);
    }
  }
  return bundles;
}

function decideByTable(rule: RangeRule, sumBytes: SumBytes, { memory, bytes }: Workspace): Decide {
  const { birth, survival, leastSum } = rule;
  const writeOnes = instantiate<Decide>(
    printDecide(sumBytes, { birth: [[1, 1]], survival: [[1, 1]] }),
    memory,
  );
  const lanes = sumBytes === 2 ? new Uint16Array(memory.buffer) : new Uint32Array(memory.buffer);
  const laneMask = sumBytes === 2 ? 0xffff : -1;
  return (line, sums, totals, cells, mask, chunks) => {
    for (let x = 0, lane = sums / sumBytes; x < chunks * CHUNK_CELLS; x++, lane++)
      lanes[lane] = (bytes[cells + x] ? survival : birth)[(lanes[lane] - leastSum) & laneMask];
    writeOnes(line, sums, totals, cells, mask, chunks);
  };
}

export function compileRowStepper(rule: RangeRule, workspace: Workspace): RowStepper {
  const { memory, bytes, slideBand } = workspace;
  const { range, weights, sums } = rule;
  const { stride, runs } = fewestRuns(rule);
  const side = 2 * range + 1;
  const sumBytes: SumBytes = rule.birth.length < 2 ** 16 ? 2 : 4;
  const hasFewIntervals = sums.birth.length + sums.survival.length <= MOST_INTERVALS;
  const stepSquare = (isOfGains: boolean): RowStepper['step'] => {
    const decide = instantiate<Decide>(printDecide(sumBytes, sums, { side, isOfGains }), memory);
    const before = (range + 1) * (isOfGains ? 1 : sumBytes);
    return (line, totalsAt, cells, mask, chunks) =>
      decide(line, COLUMNS, totalsAt(range) - before, cells, mask, chunks);
  };
  if (!weights && hasFewIntervals && side <= WIDEST_FOR_GAINS) {
    const totalGains = instantiate<TotalGains>(printTotalGains(1), memory);
    const slide: RowStepper['slide'] = (totals, entering, leaving, chunks) =>
      totalGains(totals, entering, leaving, chunks);
    return { bandRows: side, totalBytes: 1, isCumulative: true, slide, step: stepSquare(true) };
  }

  const totalUp = instantiate<TotalUp>(printTotalUp(sumBytes, stride), memory);
  const slide: RowStepper['slide'] = (totals, entering, leaving, chunks, isFull) => {
    slideBand(COLUMNS, entering, leaving, chunks);
    if (isFull) totalUp(totals, COLUMNS, chunks);
  };
  const totalling = { bandRows: weights ? 1 : side, totalBytes: sumBytes, isCumulative: false, slide };
  if (!weights && hasFewIntervals) return { ...totalling, step: stepSquare(false) };

  // Short runs are summed in bytes, twice as many at once.
  const isInBytes = weights && sumBytes === 2 && runs.every((run) => cellsIn(run, stride) <= MOST_IN_A_BYTE);
  const totalBytes = isInBytes ? 1 : sumBytes;
  const totalRow = isInBytes && instantiate<TotalGains>(printTotalGains(stride), memory);
  const bundles = bundlesOf(runs, stride, isInBytes ? MOST_IN_A_BYTE : Infinity);
  const addRuns = instantiate<AddRuns>(printAddRuns(sumBytes, totalBytes), memory);
  const decide = hasFewIntervals
    ? instantiate<Decide>(printDecide(sumBytes, sums), memory)
    : decideByTable(rule, sumBytes, workspace);
  return {
    ...totalling,
    totalBytes,
    slide: totalRow
      ? (totals, entering, _, chunks): void => totalRow(totals, entering, EMPTY_ROW, chunks)
      : slide,
    step(line, totalsAt, cells, mask, chunks) {
      bytes.fill(0, SUMS, SUMS + chunks * CHUNK_CELLS * sumBytes);
      for (const bundle of bundles) {
        for (let index = 0; index < bundle.length; index++) {
          const { dy, left, right } = bundle[index];
          const totals = totalsAt(dy);
          workspace.runs[2 * index] = totals + right * totalBytes;
          workspace.runs[2 * index + 1] = totals + (left - stride) * totalBytes;
        }
        addRuns(SUMS, RUNS, bundle.length, bundle[0].weight, chunks);
      }
      decide(line, SUMS, 0, cells, mask, chunks);
    },
  };
}

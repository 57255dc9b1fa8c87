// One small soup at a time on the open plane, in memory that is used again and again.

import { lowestBit, popCount } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import type { BinaryRule } from '../../rules/rule.ts';
import { QuadGrid } from '../cpu/quads/quad-grid.ts';
import { BLOCK_QUADS, BLOCK_ROWS, PASS, QUAD_ROWS, STRIP_WIDTH } from '../cpu/quads/quad-layout.ts';
import { MIDDLE, STRIP_BLOCKS, STRIP_QUADS, STRIP_ROWS, STRIPS } from './room-layout.ts';

export function stripAt(x: number): number {
  return ((x + MIDDLE.x) / STRIP_WIDTH) | 0;
}

/** Counted down a strip. */
export function quadAt(y: number): number {
  return (y + MIDDLE.y) >> 2;
}

/** Nothing may come near the walls: see `Survey`. No block but those `used` has held life since it was cleared. */
export class Room extends QuadGrid {
  generation = 0;

  constructor(rule: BinaryRule) {
    super(rule, { strips: STRIPS, stripBlocks: STRIP_BLOCKS });
  }

  get isAsleep(): boolean {
    return this.woken.length === 0;
  }

  clear(): void {
    for (let index = 0; index < this.used.length; index++) this.erase(this.used.at(index), -1);
    this.forgetUse();
    this.keepAwake();
    this.generation = 0;
  }

  /** Call `wakeAll` afterwards. */
  add(x: number, y: number): void {
    const strip = stripAt(x);
    this.addRow(strip * STRIP_ROWS + y + MIDDLE.y, 1 << (x + MIDDLE.x - strip * STRIP_WIDTH + PASS));
  }

  /** Time stops if everything falls asleep. */
  run(passes: number, generations: number = PASS): void {
    this.generation += generations * this.runPasses(passes, generations);
  }

  /** From now on, a quad has been seen only if it is or becomes occupied. */
  forgetSeen(): void {
    for (let index = 0; index < this.used.length; index++)
      this.seen[this.used.at(index)] = this.occupied[this.used.at(index)];
  }

  population(): number {
    let count = 0;
    for (let index = 0; index < this.used.length; index++) {
      const block = this.used.at(index);
      for (let left = this.occupied[block]; left !== 0; left &= left - 1) {
        const first = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
        for (let row = first; row < first + QUAD_ROWS; row++) count += popCount(this.rows[row]);
      }
    }
    return count;
  }

  cells(): PlacedCells {
    const cells = new CellMap();
    for (let index = 0; index < this.used.length; index++) {
      const first = this.used.at(index) * BLOCK_ROWS;
      for (let row = first; row < first + BLOCK_ROWS; row++)
        for (let left = this.rows[row]; left !== 0; left &= left - 1)
          cells.set(Math.floor(row / STRIP_ROWS) * STRIP_WIDTH + lowestBit(left) - PASS, row % STRIP_ROWS, 1);
    }
    return { cells, origin: { x: -MIDDLE.x, y: -MIDDLE.y } };
  }

  /** Whether a quad that has been seen meets a rectangle, which may lie outside the room. */
  hasSeenIn({ x, y, width, height }: Rect): boolean {
    const [lastStrip, lastQuad] = [
      Math.min(STRIPS - 1, stripAt(x + width - 1)),
      Math.min(STRIP_QUADS - 1, quadAt(y + height - 1)),
    ];
    for (let strip = Math.max(0, stripAt(x)); strip <= lastStrip; strip++)
      for (let quad = Math.max(0, quadAt(y)); quad <= lastQuad; quad++)
        if ((this.seen[strip * STRIP_BLOCKS + (quad >> 5)] >>> quad) & 1) return true;
    return false;
  }
}

import { lowBits, lowestBit } from '../../../base/bits.ts';
import { BLOCK_QUADS, QUAD_ROWS, STRIP_WIDTH } from '../../../engines/cpu/quads/quad-layout.ts';
import { LOOK_INTERVAL, STRIP_BLOCKS, STRIP_QUADS, STRIPS } from '../../../engines/soups/room-layout.ts';
import { quadAt, type Room, stripAt } from '../../../engines/soups/room.ts';

/** Left, top, right and bottom are sides 0 to 3. Along axis 0 the unit is a strip, and along axis 1 a quad. */
export const SIDES = 4;
export const axisOf = (side: number): number => side & 1;
export const outwardsAt = (side: number): number => (side & 2) - 1;
export const UNIT_CELLS = [STRIP_WIDTH, QUAD_ROWS];

/** A soup may spread at the speed of light until the next look, and the kernel reads two units beyond it. */
const MARGINS = UNIT_CELLS.map((cells) => Math.ceil(LOOK_INTERVAL / cells) + 2);
const UNITS = [STRIPS, STRIP_QUADS];
const ORIGIN = [stripAt(0), quadAt(0)];

function stretch(box: Int32Array, strip: number, firstQuad: number, mask: number): void {
  if (mask === 0) return;
  box[0] = Math.min(box[0], strip);
  box[1] = Math.min(box[1], firstQuad + lowestBit(mask));
  box[2] = Math.max(box[2], strip);
  box[3] = Math.max(box[3], firstQuad + 31 - Math.clz32(mask));
}

/** Roughly where a room's life is, from its masks alone. */
export class Survey {
  /** The outermost unit on each side that has life, and that has life asleep. The origin counts as both. */
  readonly life = new Int32Array(SIDES);
  readonly ash = new Int32Array(SIDES);
  /** Equal rooms have the same. */
  signature = 0;
  readonly #strips = new Int32Array(STRIPS);
  readonly #quads = new Int32Array(STRIP_BLOCKS);

  /** `masks` say which quads count as having life. */
  take(room: Room, masks: Int32Array = room.occupied): void {
    const { life, ash } = this;
    for (let strip = life[0]; strip <= life[2]; strip++) this.#strips[strip] = 0;
    for (let index = life[1] >> 5; index <= life[3] >> 5; index++) this.#quads[index] = 0;
    for (let side = 0; side < SIDES; side++) life[side] = ash[side] = ORIGIN[axisOf(side)];
    let signature = 0;
    for (let index = 0, count = room.used.length; index < count; index++) {
      const block = room.used.at(index);
      const occupied = masks[block];
      const strip = (block / STRIP_BLOCKS) | 0;
      const down = block - strip * STRIP_BLOCKS;
      this.#strips[strip] |= occupied;
      this.#quads[down] |= occupied;
      stretch(life, strip, down * BLOCK_QUADS, occupied);
      stretch(ash, strip, down * BLOCK_QUADS, occupied & ~room.awake[block]);
      signature = (signature + Math.imul(occupied, 2 * block + 1)) | 0;
    }
    this.signature = signature;
  }

  /** It is -1 if there is none. */
  get sideNearWall(): number {
    for (let side = 0; side < SIDES; side++) {
      const axis = axisOf(side);
      const room = outwardsAt(side) < 0 ? this.life[side] : UNITS[axis] - 1 - this.life[side];
      if (room < MARGINS[axis]) return side;
    }
    return -1;
  }

  /** An outpost is the outermost life on a side, if it is all awake and lies beyond a gap. This is its innermost unit, or -1. */
  outpostAt(side: number, gapCells: number): number {
    const axis = axisOf(side);
    const outwards = outwardsAt(side);
    for (let unit = this.life[side], inner = unit; unit !== this.ash[side]; unit -= outwards) {
      if (axis === 0 ? this.#strips[unit] !== 0 : (this.#quads[unit >> 5] >>> unit) & 1) inner = unit;
      else if ((inner - unit) * outwards * UNIT_CELLS[axis] >= gapCells) return inner;
    }
    return -1;
  }
}

/** The quads of a block that lie at a unit, or further out on that side. */
export function quadsFrom(side: number, unit: number, block: number): number {
  const strip = (block / STRIP_BLOCKS) | 0;
  if (axisOf(side) === 0) return (strip - unit) * outwardsAt(side) >= 0 ? -1 : 0;
  const above = unit - (block - strip * STRIP_BLOCKS) * BLOCK_QUADS;
  return outwardsAt(side) < 0 ? lowBits(above + 1) : ~lowBits(above);
}

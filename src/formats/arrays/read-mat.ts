// MATLAB's `.mat`, as `save` writes it by default and with -v6 or -v7. `mat-layout.ts` describes it.

import type { Size } from '../../base/geometry.ts';
import { stage, type Yielder } from '../../base/tasks.ts';
import { MAX_FILE_BYTES, MEBIBYTE } from '../limits.ts';
import { badPattern, fileTooLarge } from '../refusals.ts';
import { concatenate, inflate, startsWith } from '../text/bytes.ts';
import { textOf } from '../text/lines.ts';
import {
  forEachInOrder,
  MOST_ARRAYS,
  type NamedArray,
  NoBoard,
  tooManyArrays,
  type ValueVisitor,
} from './largest-board.ts';
import { MAT } from './mat-layout.ts';
import { damagedArrays, numbersIn } from './stored-numbers.ts';

/** NumPy's name for each of the format's types of number. */
const NUMBER_TYPES = ['', 'i1', 'u1', 'i2', 'u2', 'i4', 'u4', 'f4', '', 'f8', '', '', 'i8', 'u8'];
const TAG_LENGTH = 8;
/** Enough of a variable to hold its class, its shape and its name. */
const HEAD_LENGTH = 512;
const MOST_DIMENSIONS = 32;
const LEVEL_5 = 0x100;

interface Element {
  readonly type: number;
  /** The length that its tag declares. `bytes` is shorter if only the start of a variable is at hand. */
  readonly length: number;
  readonly bytes: Uint8Array;
}

function* elementsIn(bytes: Uint8Array, isLittleEndian: boolean): Generator<Element, undefined> {
  for (let at = 0; at + TAG_LENGTH <= bytes.length;) {
    const word = numbersIn(bytes.subarray(at), 'u4', isLittleEndian);
    // Up to four bytes are kept inside the tag, with their length beside the type.
    const shortLength = word(0) >>> 16;
    const type = word(0) & 0xffff;
    const length = shortLength || word(1);
    const start = at + (shortLength ? 4 : TAG_LENGTH);
    yield { type, length, bytes: bytes.subarray(start, start + length) };
    at = type === MAT.types.compressed ? start + length : at + Math.ceil((start - at + length) / 8) * 8;
  }
}

class MatFile {
  readonly #isLittleEndian: boolean;
  readonly #yieldIfDue: Yielder;
  #inflatedLength = 0;

  constructor(isLittleEndian: boolean, yieldIfDue: Yielder) {
    this.#isLittleEndian = isLittleEndian;
    this.#yieldIfDue = yieldIfDue;
  }

  /** Only the start of a compressed variable is inflated until its values are wanted. */
  async arrayOf(stored: Element): Promise<NamedArray> {
    if (stored.bytes.length < stored.length) throw damagedArrays();
    const head = await this.#unpack(stored, HEAD_LENGTH);
    const [flags, dimensions, name] = this.#partsOf(head);
    if (head.type !== MAT.types.matrix || !name) throw damagedArrays();
    const kind = this.#numbersOf(flags)(0);
    const matClass = kind & 0xff;
    const isNumbers = matClass >= MAT.classes.sparse && matClass <= MAT.classes.uint64;
    // Objects, such as strings and tables, have their name where others have their shape.
    const hasShape = dimensions.type !== MAT.types.int8;
    const rank = hasShape ? Math.min(dimensions.length >> 2, MOST_DIMENSIONS) : 0;
    const shape = Array.from({ length: rank }, (_, axis) => this.#numbersOf(dimensions)(axis));
    const refuse = (): never => {
      throw new NoBoard(isNumbers ? 'holds complex numbers' : 'is text, a struct, a cell array or an object');
    };
    const forEachValue = async (size: Size, visit: ValueVisitor, yieldIfDue: Yielder): Promise<void> => {
      const values = this.#partsOf(await this.#unpack(stored, TAG_LENGTH + head.length)).slice(3);
      // Octave gives a sparse logical matrix the class of a full one, so only its three lists tell it apart.
      if (matClass === MAT.classes.sparse || values.length === 3)
        await this.#forEachSparse(values, size, visit, yieldIfDue);
      else await forEachInOrder(size, 'columns', this.#numbersOf(values[0]), visit, yieldIfDue);
    };
    return {
      name: textOf((hasShape ? name : dimensions).bytes, 0, HEAD_LENGTH),
      shape,
      forEachValue: isNumbers && !(kind & MAT.complexFlag) ? forEachValue : refuse,
    };
  }

  /** A sparse matrix is each value's row, then where each column's values start, and then the values. */
  async #forEachSparse(
    [rows, starts, values]: readonly Element[],
    size: Size,
    visit: ValueVisitor,
    yieldIfDue: Yielder,
  ): Promise<void> {
    const rowOf = this.#numbersOf(rows);
    const startOf = this.#numbersOf(starts);
    // MATLAB stores logical values as bytes, though it may label them as doubles.
    const isBytes = values?.length === startOf(size.width);
    const valueAt = this.#numbersOf(isBytes ? { ...values, type: MAT.types.uint8 } : values);
    for (let x = 0; x < size.width; x++) {
      const end = startOf(x + 1);
      if (end < startOf(x)) throw damagedArrays();
      for (let index = startOf(x); index < end; index++) {
        const y = rowOf(index);
        if (!(y >= 0 && y < size.height)) throw damagedArrays();
        visit(x, y, valueAt(index));
      }
      await yieldIfDue(x / size.width);
    }
  }

  /** A variable's flags, shape and name, and up to three lists of values. */
  #partsOf({ bytes }: Element): Element[] {
    const parts: Element[] = [];
    for (const part of elementsIn(bytes, this.#isLittleEndian)) if (parts.push(part) === 6) break;
    return parts;
  }

  #numbersOf(element: Element | undefined): (index: number) => number {
    if (!element) throw damagedArrays();
    return numbersIn(element.bytes, NUMBER_TYPES[element.type], this.#isLittleEndian);
  }

  /** The variable in an element, inflated as far as `wanted` bytes and one piece more. */
  async #unpack(stored: Element, wanted: number): Promise<Element> {
    if (stored.type !== MAT.types.compressed) return stored;
    this.#inflatedLength += wanted;
    if (this.#inflatedLength > MAX_FILE_BYTES)
      throw fileTooLarge(`its variables inflate to ${Math.ceil(this.#inflatedLength / MEBIBYTE)} MiB`);
    const { parts } = await inflate(stored.bytes, 'deflate', wanted, stage(this.#yieldIfDue, 0, 0));
    const { value } = elementsIn(await concatenate(parts, this.#yieldIfDue), this.#isLittleEndian).next();
    if (!value) throw damagedArrays();
    return value;
  }
}

export async function matArrays(bytes: Uint8Array, yieldIfDue: Yielder): Promise<NamedArray[]> {
  const isLittleEndian = startsWith(bytes, 'IM', MAT.versionOffset + 2);
  const isLevel5 =
    startsWith(bytes, 'MATLAB') &&
    numbersIn(bytes.subarray(MAT.versionOffset), 'u2', isLittleEndian)(0) === LEVEL_5;
  if (!isLevel5) {
    const kind = startsWith(bytes, 'Octave')
      ? "in Octave's own binary format"
      : 'HDF5, as a MAT-file of version 7.3 is';
    throw badPattern(
      `This file is ${kind}, which is not read here. Save the board with save('board.mat', 'A', '-v7'), or as CSV.`,
    );
  }
  const file = new MatFile(isLittleEndian, yieldIfDue);
  const arrays: NamedArray[] = [];
  for (const element of elementsIn(bytes.subarray(MAT.headerLength), isLittleEndian)) {
    if (arrays.push(await file.arrayOf(element)) > MOST_ARRAYS) throw tooManyArrays();
    await yieldIfDue(0);
  }
  // What has no name is MATLAB's own data about the objects in the file.
  return arrays.filter(({ name }) => name !== '');
}

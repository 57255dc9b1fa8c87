// WebAssembly as nested expressions and statements, for code that has branches and calls. A plain number stands for
// that 32-bit constant.

import { type Code, op, signed, simd, unsigned, type ValueType, type WasmFunction } from './wasm.ts';

export type Value = Code | number;

function codeOf(value: Value): Code {
  return typeof value === 'number' ? op.integer(value) : value;
}

export function sequence(...parts: Value[]): Code {
  return ([] as Code).concat(...parts.map(codeOf));
}

function instruction(...opcode: Code): (...operands: Value[]) => Code {
  return (...operands) => sequence(...operands, opcode);
}

function loading(...opcode: Code): (address: Value, offset?: number) => Code {
  return (address, offset = 0) => sequence(address, [...opcode, 0, ...unsigned(offset)]);
}

function storing(...opcode: Code): (address: Value, offset: number, value: Value) => Code {
  return (address, offset, value) => sequence(address, value, [...opcode, 0, ...unsigned(offset)]);
}

export const i32 = {
  load: loading(0x28),
  loadByte: loading(0x2d),
  store: storing(0x36),
  storeByte: storing(0x3a),
  isZero: instruction(0x45),
  equal: instruction(0x46),
  unequal: instruction(0x47),
  less: instruction(0x49),
  atLeast: instruction(0x4f),
  lowestBit: instruction(0x68),
  add: instruction(0x6a),
  subtract: instruction(0x6b),
  and: instruction(0x71),
  or: instruction(0x72),
  xor: instruction(0x73),
  shiftLeft: instruction(0x74),
  shiftRight: instruction(0x76),
  lowHalfOf: instruction(0xa7),
};

export const i64 = {
  constant: (value: bigint): Code => [0x42, ...signed(BigInt.asIntN(64, value))],
  isZero: instruction(0x50),
  lowestBit: instruction(0x7a),
  popCount: instruction(0x7b),
  add: instruction(0x7c),
  multiply: instruction(0x7e),
  and: instruction(0x83),
  or: instruction(0x84),
  shiftLeft: instruction(0x86),
  shiftRight: instruction(0x88),
  rotateLeft: instruction(0x89),
  widened: instruction(0xad),
};

export const v128 = {
  load: loading(...simd(0x00)),
  store: storing(...simd(0x0b)),
  and: instruction(...op.and),
  or: instruction(...op.or),
  xor: instruction(...op.xor),
  shiftLeft32: instruction(...op.shiftLeft32),
  shiftRight32: instruction(...op.shiftRight32),
  /** A bit for each of the 16 bytes. */
  equalBytes: instruction(...op.equal8, ...op.topBits8),
  hasAnyBit: instruction(...simd(0x53)),
  word: (vector: Code, lane: number): Code => [...vector, ...simd(0x1b), lane],
  half: (vector: Code, lane: number): Code => [...vector, ...simd(0x1d), lane],
  /** Four of the 32-bit words of two vectors, of which the second's are 4 to 7. */
  pick: (a: Code, b: Code, words: readonly number[]): Code =>
    sequence(
      a,
      b,
      op.shuffle((byte) => 4 * words[byte >> 2] + (byte % 4)),
    ),
  of: (...[first, ...others]: Value[]): Code =>
    sequence(first, simd(0x11), ...others.map((word, index) => sequence(word, [...simd(0x1c), index + 1]))),
};

/** A local is the code that reads it. */
export function set(local: Code, value: Value): Code {
  return sequence(value, op.set(indexOf(local)));
}

export function indexOf([, ...digits]: Code): number {
  return digits.reduce((index, digit, place) => index + (digit % 128) * 128 ** place, 0);
}

export function when(condition: Code, then: Code[], otherwise: Code[] = []): Code {
  return sequence(condition, [0x04, 0x40], ...then, [0x05], ...otherwise, [0x0b]);
}

export function loop(...body: Code[]): Code {
  return sequence([0x03, 0x40], ...body, [0x0b]);
}

export function block(...body: Code[]): Code {
  return sequence([0x02, 0x40], ...body, [0x0b]);
}

/** To the start of a loop, or past the end of a block or a `when`, counted outwards from 0. */
export function jump(depth: number, condition?: Code): Code {
  return condition ? [...condition, 0x0d, depth] : [0x0c, depth];
}

export const give = instruction(0x0f);
export const drop = instruction(0x1a);

export function call(index: number, ...operands: Value[]): Code {
  return sequence(...operands, [0x10, index]);
}

/** Gives a function another local. */
export type Declare = (type: ValueType) => Code;

/** `print` is handed a way to declare locals, and then the parameters. */
export function define(
  name: string,
  parameters: readonly ValueType[],
  result: ValueType | undefined,
  print: (declare: Declare, ...parameters: Code[]) => Code[],
): WasmFunction {
  const locals: ValueType[] = [];
  const declare: Declare = (type) => op.get(parameters.length + locals.push(type) - 1);
  const body = sequence(...print(declare, ...parameters.map((_, index) => op.get(index))));
  return { name, parameters, locals, result, body };
}

// Just enough of WebAssembly's binary format to make a module of one function. An assembler would be larger
// than the rest of the program.

export type Code = number[];

function unsigned(value: number): Code {
  return value < 128 ? [value] : [(value % 128) | 128, ...unsigned(Math.floor(value / 128))];
}

function signed(value: number): Code {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

function vector(items: readonly Code[]): Code {
  return [...unsigned(items.length), ...items.flat()];
}

function sized(bytes: Code): Code {
  return [...unsigned(bytes.length), ...bytes];
}

function name(text: string): Code {
  return sized([...new TextEncoder().encode(text)]);
}

function simd(opcode: number): Code {
  return [0xfd, ...unsigned(opcode)];
}

export const op = {
  get: (local: number): Code => [0x20, ...unsigned(local)],
  set: (local: number): Code => [0x21, ...unsigned(local)],
  tee: (local: number): Code => [0x22, ...unsigned(local)],
  integer: (value: number): Code => [0x41, ...signed(value)],
  add: [0x6a],
  /** Runs `body`, and again for as long as it leaves a value other than zero. */
  loopWhile: (body: Code): Code => [0x03, 0x40, ...body, 0x0d, 0, 0x0b],
  load: (offset: number): Code => [...simd(0x00), 0, ...unsigned(offset)],
  store: (offset: number): Code => [...simd(0x0b), 0, ...unsigned(offset)],
  zero: [...simd(0x0c), ...Array<number>(16).fill(0)],
  not: simd(0x4d),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  shiftLeft64: simd(0xcb),
  shiftRight64: simd(0xcd),
} as const;

const I32 = 0x7f;
const V128 = 0x7b;
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };

export interface FunctionLayout {
  /** Locals are numbered in this order: the integer parameters, the other integers, then the vectors. */
  readonly parameters: number;
  readonly integers: number;
  readonly vectors: number;
}

/** A module that imports `host.memory` and exports `run`. */
export function assemble(
  { parameters, integers, vectors }: FunctionLayout,
  body: Code,
): Uint8Array<ArrayBuffer> {
  const section = (id: number, entry: Code): Code => [id, ...sized(vector([entry]))];
  const locals = vector([
    [...unsigned(integers), I32],
    [...unsigned(vectors), V128],
  ]);
  return new Uint8Array([
    ...new TextEncoder().encode('\0asm\x01\0\0\0'),
    ...section(SECTION.type, [0x60, ...sized(Array<number>(parameters).fill(I32)), 0]),
    ...section(SECTION.import, [...name('host'), ...name('memory'), 0x02, 0x00, 1]),
    ...section(SECTION.function, [0]),
    ...section(SECTION.export, [...name('run'), 0x00, 0]),
    ...section(SECTION.code, sized([...locals, ...body, 0x0b])),
  ]);
}

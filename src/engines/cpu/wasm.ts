// Just enough of WebAssembly's binary format to make a module. An assembler would be larger
// than the rest of the program.

export type Code = number[];

export function unsigned(value: number): Code {
  return value < 128 ? [value] : [(value % 128) | 128].concat(unsigned(Math.floor(value / 128)));
}

export function signed(value: bigint): Code {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, ...signed(value >> 7n)];
}

function vector(items: readonly Code[]): Code {
  return unsigned(items.length).concat(...items);
}

function sized(bytes: Code): Code {
  return unsigned(bytes.length).concat(bytes);
}

function name(text: string): Code {
  return sized([...new TextEncoder().encode(text)]);
}

export function simd(opcode: number): Code {
  return [0xfd, ...unsigned(opcode)];
}

export const VECTOR_BYTES = 16;
export const PAGE_BYTES = 65536;
export const MOST_PAGES = 65536;

export const op = {
  get: (local: number): Code => [0x20].concat(unsigned(local)),
  set: (local: number): Code => [0x21].concat(unsigned(local)),
  integer: (value: number): Code => [0x41, ...signed(BigInt(value))],
  store16: (offset: number): Code => [0x3b, 0, ...unsigned(offset)],
  vector: (bytes: (lane: number) => number): Code => [
    ...simd(0x0c),
    ...Array.from({ length: VECTOR_BYTES }, (_, lane) => bytes(lane)),
  ],
  load: (offset: number): Code => [...simd(0x00), 0, ...unsigned(offset)],
  load16Splat: (offset: number): Code => [...simd(0x08), 0, ...unsigned(offset)],
  store: (offset: number): Code => [...simd(0x0b), 0, ...unsigned(offset)],
  load16To32: (offset: number): Code => [...simd(0x04), 0, ...unsigned(offset)],
  /** Picks each byte from two vectors: 0 to 15 are the first's, and 16 to 31 the second's. */
  shuffle: (source: (lane: number) => number): Code => [...simd(0x0d), ...op.vector(source).slice(2)],
  swizzle: simd(0x0e),
  splat8: simd(0x0f),
  narrow16To8: simd(0x65),
  narrow32To16: simd(0x85),
  widenLow8: simd(0x87),
  widenHigh8: simd(0x88),
  widenLowUnsigned8: simd(0x89),
  widenHighUnsigned8: simd(0x8a),
  equal8: simd(0x23),
  less8: simd(0x25),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  bitSelect: simd(0x52),
  topBits8: simd(0x64),
  add8: simd(0x6e),
  subtract8: simd(0x71),
  addPairs8: simd(0x7d),
  addPairs16: simd(0x7f),
  shiftLeft16: simd(0x8b),
  shiftRight16: simd(0x8d),
  shiftLeft32: simd(0xab),
  shiftRight32: simd(0xad),
  multiply32: simd(0xb5),
} as const;

/** Arithmetic on lanes of 2 or of 4 bytes. It wraps round. */
export const LANE_OPS = {
  2: {
    splat: simd(0x10),
    signedLess: simd(0x2f),
    add: simd(0x8e),
    subtract: simd(0x91),
    multiply: simd(0x95),
  },
  4: {
    splat: simd(0x11),
    signedLess: simd(0x39),
    add: simd(0xae),
    subtract: simd(0xb1),
    multiply: simd(0xb5),
  },
} as const;

export const ZERO = op.vector(() => 0);

/** Puts on the stack the vector that is `offset` bytes after the address in a local. */
export function load(address: number, offset: number): Code {
  return [...op.get(address), ...op.load(offset)];
}

export function store(address: number, offset: number, ...value: Code[]): Code {
  return op.get(address).concat(...value, op.store(offset));
}

/** Moves the addresses in those locals on by one vector. */
export function nextVector(...addresses: number[]): Code {
  return addresses.flatMap((address) => increase(address, op.integer(VECTOR_BYTES)));
}

export function increase(local: number, amount: Code): Code {
  return [...op.get(local), ...amount, 0x6a, ...op.set(local)];
}

/** Runs `body` as many times as the local `counter` says, which must be at least once. */
export function repeat(counter: number, body: Code): Code {
  return [0x03, 0x40, ...body, ...increase(counter, op.integer(-1)), ...op.get(counter), 0x0d, 0, 0x0b];
}

/** Takes a vector from the stack, and runs `otherwise` if all its bits are clear. */
export function ifAnyBit(then: Code, otherwise: Code): Code {
  return [...simd(0x53), 0x04, 0x40, ...then, 0x05, ...otherwise, 0x0b];
}

export const TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b } as const;
export type ValueType = keyof typeof TYPES;
const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 };

/** Its locals are numbered after its parameters. */
export interface WasmFunction {
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly locals: readonly ValueType[];
  readonly result?: ValueType;
  readonly body: Code;
}

/**
 * A module that imports `host.memory`, and exports its functions. They are numbered after the `callbacks`, which are
 * the host's too, and take and give nothing. A module has to say whether its memory is shared between threads.
 */
export function assembleAll(
  functions: readonly WasmFunction[],
  callbacks: readonly string[] = [],
  isShared: boolean = false,
): WebAssembly.Module {
  const limits = isShared ? [0x03, 1, ...unsigned(MOST_PAGES)] : [0x00, 1];
  const section = (id: number, entries: Code[]): Code => [id].concat(sized(vector(entries)));
  const typesOf = (types: readonly ValueType[]): Code => sized(types.map((type) => TYPES[type]));
  const signatureOf = ({ parameters, result }: Pick<WasmFunction, 'parameters' | 'result'>): Code => [
    0x60,
    ...typesOf(parameters),
    ...typesOf(result ? [result] : []),
  ];
  const codeOf = ({ locals, body }: WasmFunction): Code =>
    sized(
      unsigned(locals.length).concat(
        locals.flatMap((type) => [1, TYPES[type]]),
        body,
        0x0b,
      ),
    );
  const imports = callbacks.map((callback) => [...name('host'), ...name(callback), 0x00, functions.length]);
  const sections = [
    section(SECTION.type, [...functions, { parameters: [] }].map(signatureOf)),
    section(SECTION.import, [[...name('host'), ...name('memory'), 0x02, ...limits], ...imports]),
    section(
      SECTION.function,
      functions.map((_, index) => [index]),
    ),
    section(
      SECTION.export,
      functions.map((each, index) => [...name(each.name), 0x00, callbacks.length + index]),
    ),
    section(SECTION.code, functions.map(codeOf)),
  ];
  return new WebAssembly.Module(
    new Uint8Array([...new TextEncoder().encode('\0asm\x01\0\0\0')].concat(...sections)),
  );
}

/** One function, which is compiled when it is first wanted, for a memory that is shared or for one that is not. */
export type Kernel = (isShared: boolean) => WebAssembly.Module;

/** Its locals are numbered with its integer parameters first, and then its vectors. */
export function assemble(parameters: number, vectors: number, body: Code): Kernel {
  const many = (count: number, type: ValueType): ValueType[] => Array<ValueType>(count).fill(type);
  const run = { name: 'run', parameters: many(parameters, 'i32'), locals: many(vectors, 'v128'), body };
  const modules: WebAssembly.Module[] = [];
  return (isShared) => (modules[Number(isShared)] ??= assembleAll([run], [], isShared));
}

export function instantiate<Run>(kernel: Kernel, memory: WebAssembly.Memory): Run {
  const module = kernel(!(memory.buffer instanceof ArrayBuffer));
  return new WebAssembly.Instance(module, { host: { memory } }).exports.run as Run;
}

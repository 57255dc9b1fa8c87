// HashLife's recursion, printed as WebAssembly. `layout.ts` says where things are, and `hashlife.ts` how it works.
//
// Nearly all of its time goes in waiting for memory. So a square makes its keys with shuffles, and asks for all their
// buckets before it needs the first, and the waits overlap.

import { assembleAll, type Code, VECTOR_BYTES, type WasmFunction } from '../cpu/wasm.ts';
import {
  block,
  call,
  type Declare,
  define,
  drop,
  give,
  i32,
  i64,
  jump,
  loop,
  sequence,
  set,
  v128,
  type Value,
  when,
} from '../cpu/expressions.ts';
import {
  BRANCH_BYTES,
  FRAME_BYTES,
  HEADER,
  IS_LEAF,
  IS_REUSED,
  KEY,
  NEW_LEAF,
  REGISTERS,
  RESULT,
  TAG_BITS,
  UNKNOWN,
} from './layout.ts';
import type { LeafKind } from './leaf-kinds.ts';

export interface Recursion {
  /** The slot with that key, which is made if there is none. */
  join(nw: number, ne: number, sw: number, se: number): number;
  /** The same, for the key at `NEW_LEAF`. */
  leaf(): number;
  /** The middle of a square, one leap on, which is at most a quarter of its side. The slot with that answer is kept at `place`. */
  leap(square: number, level: number, frame: number, place: number): number;
  /** Enters the slots from that address on into the table, which must be empty. */
  rehash(first: number): void;
}

/** The numbers of the functions. The first is the host's, which gives more fuel, or throws to abandon the leap. */
const [REFUEL, FIND, ADVANCE_LEAVES, RESULT_OF, LEAP] = [0, 1, 2, 3, 4];

const ODD_MULTIPLIER = 0x9e3779b97f4a7c15n;

function read(register: keyof typeof REGISTERS): Code {
  return i32.load(0, REGISTERS[register]);
}

function write(register: keyof typeof REGISTERS, value: Value): Code {
  return i32.store(0, REGISTERS[register], value);
}

function hashOf(key: readonly Code[]): Code {
  const [first, ...others] = key.flatMap((vector) => [v128.half(vector, 0), v128.half(vector, 1)]);
  const stirred = (bits: Code): Code => i64.multiply(bits, i64.constant(ODD_MULTIPLIER));
  const all = others.reduce(
    (bits, half) => i64.add(i64.rotateLeft(stirred(bits), i64.constant(31n)), half),
    first,
  );
  return i32.lowHalfOf(i64.shiftRight(stirred(all), i64.constant(32n)));
}

/** Multiplying, unlike masking, lets the table be of any length. */
function bucketOf(hash: Code): Code {
  const index = i64.shiftRight(
    i64.multiply(i64.widened(hash), i64.widened(read('buckets'))),
    i64.constant(32n),
  );
  return i32.add(read('table'), i32.shiftLeft(i32.lowHalfOf(index), 2));
}

function entryOf(slot: Code, hash: Code): Code {
  return i32.or(i32.shiftLeft(slot, 1), i32.and(hash, TAG_BITS));
}

/** A search of the table, in two parts, so that several can be under way at once. */
interface Search {
  readonly begin: Code[];
  /** It leaves the answer in `slot`. */
  readonly end: Code;
  readonly slot: Code;
}

function search(declare: Declare, key: readonly Code[], kind: 0 | typeof IS_LEAF): Search {
  const [hash, bucket, entry, slot] = [declare('i32'), declare('i32'), declare('i32'), declare('i32')];
  const anyOf = (vectors: readonly Code[]): Code => v128.hasAnyBit(vectors.reduce((a, b) => v128.or(a, b)));
  const differs = anyOf(
    key.map((vector, index) => v128.xor(vector, v128.load(slot, KEY + index * VECTOR_BYTES))),
  );
  const isOtherKind = i32.xor(i32.and(i32.load(slot, HEADER), IS_LEAF), kind);
  const end = block(
    set(slot, 0),
    jump(0, i32.isZero(anyOf(key))),
    loop(
      set(entry, i32.load(bucket)),
      when(entry, [
        block(
          jump(0, i32.and(i32.xor(entry, hash), TAG_BITS)),
          set(slot, i32.shiftRight(i32.and(entry, ~TAG_BITS), 1)),
          jump(0, differs),
          jump(0, isOtherKind),
          i32.store(slot, HEADER, i32.or(i32.load(slot, HEADER), IS_REUSED)),
          jump(3),
        ),
        set(bucket, i32.add(bucket, 4)),
        jump(1),
      ]),
    ),
    set(slot, read('top')),
    write('top', i32.add(slot, KEY + key.length * VECTOR_BYTES)),
    i32.store(bucket, 0, entryOf(slot, hash)),
    i32.store(slot, HEADER, kind),
    i32.store(slot, RESULT, UNKNOWN),
    ...key.map((vector, index) => v128.store(slot, KEY + index * VECTOR_BYTES, vector)),
  );
  return { begin: [set(hash, hashOf(key)), set(bucket, bucketOf(hash)), drop(i32.load(bucket))], end, slot };
}

function searchAtOnce(declare: Declare, key: readonly Code[], kind: 0 | typeof IS_LEAF): Code[] {
  const { begin, end, slot } = search(declare, key, kind);
  return [...begin, end, slot];
}

/** Finds several branches, and gives the locals that then hold them. */
function findAll(declare: Declare, keys: readonly Code[]): { code: Code[]; slots: Code[] } {
  const locals = keys.map(() => declare('v128'));
  const searches = locals.map((key) => search(declare, [key], 0));
  const code = [
    ...keys.map((key, index) => set(locals[index], key)),
    ...searches.flatMap(({ begin }) => begin),
    ...searches.map(({ end }) => end),
  ];
  return { code, slots: searches.map(({ slot }) => slot) };
}

/** The nine squares of half the side that overlap in a square, row by row: its quarters, and the keys of all nine. */
function ninthsOf(declare: Declare, square: Code): { code: Code[]; quarters: Code[]; keys: Code[] } {
  const quarters = [0, 1, 2, 3].map(() => declare('i32'));
  const [nw, ne, sw, se] = quarters.map(() => declare('v128'));
  const code = [nw, ne, sw, se].flatMap((key, index) => [
    set(quarters[index], i32.load(square, KEY + 4 * index)),
    set(key, v128.load(quarters[index], KEY)),
  ]);
  const beside = (west: Code, east: Code): Code => v128.pick(west, east, [1, 4, 3, 6]);
  const below = (north: Code, south: Code): Code => v128.pick(north, south, [2, 3, 4, 5]);
  const [north, south] = [beside(nw, ne), beside(sw, se)];
  return {
    code,
    quarters,
    keys: [nw, north, ne, below(nw, sw), below(north, south), below(ne, se), sw, south, se],
  };
}

/** The keys of the four squares that nine make. */
function foursOf(nine: readonly Code[]): Code[] {
  return [0, 1, 3, 4].map((first) => v128.of(nine[first], nine[first + 1], nine[first + 3], nine[first + 4]));
}

const BURN_FUEL = [
  write('fuel', i32.subtract(read('fuel'), 1)),
  when(i32.isZero(read('fuel')), [call(REFUEL)]),
];

/** The result of a square that has none yet: nine smaller results take it half of the way, and four more the rest. */
function printResultOf(leaves: LeafKind): WasmFunction {
  return define('resultOf', ['i32', 'i32', 'i32'], 'i32', (declare, square, level, frame) => {
    const resultsOf = (squares: readonly Code[], firstPlace: number): { code: Code[]; results: Code[] } => {
      const results = squares.map(() => declare('i32'));
      const code = squares.flatMap((each, index) => {
        const ofLeaves = call(ADVANCE_LEAVES, v128.load(each, KEY), 2 ** (leaves.level - 1));
        const ofBranches = call(RESULT_OF, each, i32.subtract(level, 1), i32.add(frame, FRAME_BYTES));
        return [
          i32.store(frame, 4 * (firstPlace + index), each),
          set(results[index], i32.load(each, RESULT)),
          when(i32.equal(results[index], UNKNOWN), [
            when(
              i32.equal(level, leaves.level + 2),
              [set(results[index], ofLeaves)],
              [set(results[index], ofBranches)],
            ),
            i32.store(each, RESULT, results[index]),
          ]),
        ];
      });
      return { code, results };
    };
    const ninths = ninthsOf(declare, square);
    const between = findAll(
      declare,
      [1, 3, 4, 5, 7].map((index) => ninths.keys[index]),
    );
    const [nw, ne, sw, se] = ninths.quarters;
    const [north, west, middle, east, south] = between.slots;
    const halfway = resultsOf([nw, north, ne, west, middle, east, sw, south, se], 0);
    const fours = findAll(declare, foursOf(halfway.results));
    const last = resultsOf(fours.slots, 9);
    return [
      ...BURN_FUEL,
      ...[ninths, between, halfway, fours, last].flatMap(({ code }) => code),
      call(FIND, v128.of(...last.results)),
    ];
  });
}

/**
 * In a leap that is shorter than a square allows, its nine parts give their middles as they are. The answer is kept in a
 * memo that is labelled with the leap, so a change of speed loses nothing.
 */
function printLeap(leaves: LeafKind): WasmFunction {
  return define('leap', ['i32', 'i32', 'i32', 'i32'], 'i32', (declare, square, level, frame, place) => {
    const [memo, result, key] = [declare('i32'), declare('i32'), declare('v128')];
    const isWhole = i32.equal(level, i32.add(read('power'), 2));
    const label = i32.add(i32.shiftLeft(read('power'), 1), 1);
    const memoKeyOf = (each: Code): Code => v128.of(each, label, 0, 0);
    const ninths = ninthsOf(declare, square);
    const middles = ninths.keys.map(() => declare('i32'));
    const inner = [0, 1, 2, 3].map((quarter) => i32.load(v128.word(key, quarter), KEY + 4 * (3 - quarter)));
    const ofBranches = findAll(
      declare,
      ninths.keys.map((ninth) => sequence(set(key, ninth), v128.of(...inner))),
    );
    const fours = findAll(declare, foursOf(middles));
    const results = fours.slots.map((each, index) =>
      call(LEAP, each, i32.subtract(level, 1), i32.add(frame, FRAME_BYTES), i32.add(frame, 4 * index)),
    );
    const inParts = [
      ...BURN_FUEL,
      ...ninths.code,
      when(
        i32.equal(level, leaves.level + 2),
        ninths.keys.map((ninth, index) => set(middles[index], call(ADVANCE_LEAVES, ninth, 0))),
        [...ofBranches.code, ...ofBranches.slots.map((slot, index) => set(middles[index], slot))],
      ),
      ...fours.code,
      ...fours.slots.map((each) => drop(i32.load(bucketOf(hashOf([memoKeyOf(each)]))))),
      set(result, call(FIND, v128.of(...results))),
    ];
    const ofLeaves = call(ADVANCE_LEAVES, v128.load(square, KEY), i32.shiftLeft(1, read('power')));
    return [
      when(i32.isZero(square), [give(0)]),
      when(isWhole, [set(memo, square)], [set(memo, call(FIND, memoKeyOf(square)))]),
      i32.store(place, 0, memo),
      set(result, i32.load(memo, RESULT)),
      when(i32.unequal(result, UNKNOWN), [give(result)]),
      when(
        i32.equal(level, leaves.level + 1),
        [set(result, ofLeaves)],
        [when(isWhole, [set(result, call(RESULT_OF, square, level, frame))], inParts)],
      ),
      i32.store(memo, RESULT, result),
      result,
    ];
  });
}

function printAdvanceLeaves(leaves: LeafKind): WasmFunction {
  return define('advanceLeaves', ['v128', 'i32'], 'i32', (declare, key, generations) => {
    const four = [0, 1, 2, 3].map(() => declare('i32'));
    const middle = Array.from({ length: leaves.vectors }, () => declare('v128'));
    return [
      ...four.map((leaf, index) => set(leaf, v128.word(key, index))),
      ...leaves.print(declare, four, generations, middle),
      ...searchAtOnce(declare, middle, IS_LEAF),
    ];
  });
}

function leafKeyAt(address: Value, offset: number, { vectors }: LeafKind): Code[] {
  return Array.from({ length: vectors }, (_, index) => v128.load(address, offset + index * VECTOR_BYTES));
}

function printRehash(leaves: LeafKind): WasmFunction {
  return define('rehash', ['i32'], undefined, (declare, slot) => {
    const [hash, bucket, bytes] = [declare('i32'), declare('i32'), declare('i32')];
    const enter = [
      when(
        i32.and(i32.load(slot, HEADER), IS_LEAF),
        [set(hash, hashOf(leafKeyAt(slot, KEY, leaves))), set(bytes, KEY + leaves.vectors * VECTOR_BYTES)],
        [set(hash, hashOf([v128.load(slot, KEY)])), set(bytes, BRANCH_BYTES)],
      ),
      set(bucket, bucketOf(hash)),
      loop(when(i32.load(bucket), [set(bucket, i32.add(bucket, 4)), jump(1)])),
      i32.store(bucket, 0, entryOf(slot, hash)),
      set(slot, i32.add(slot, bytes)),
    ];
    return [loop(when(i32.less(slot, read('top')), [...enter, jump(1)]))];
  });
}

export function printRecursion(leaves: LeafKind): WebAssembly.Module {
  const functions = [
    define('find', ['v128'], 'i32', (declare, key) => searchAtOnce(declare, [key], 0)),
    printAdvanceLeaves(leaves),
    printResultOf(leaves),
    printLeap(leaves),
    printRehash(leaves),
    define('join', ['i32', 'i32', 'i32', 'i32'], 'i32', (_, ...quarters) => [
      call(FIND, v128.of(...quarters)),
    ]),
    define('leaf', [], 'i32', (declare) => searchAtOnce(declare, leafKeyAt(0, NEW_LEAF, leaves), IS_LEAF)),
  ];
  return assembleAll(functions, ['refuel']);
}

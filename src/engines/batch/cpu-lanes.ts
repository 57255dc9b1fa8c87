import { tooLarge } from '../../base/errors.ts';
import { clamp, formatSize, type Size } from '../../base/geometry.ts';
import { stateOfPlaneBits } from '../../cells/tiles.ts';
import type { Circuit } from '../../rules/circuit/circuit.ts';
import { type Topology, type Wraps, wrapsOf } from '../../topology/topology.ts';
import { instantiate, PAGE_BYTES, VECTOR_BYTES } from '../cpu/wasm.ts';
import { printLaneKernel, RULE_TERMS, ruleTerms, type StepColumn } from './cpu-lane-kernel.ts';
import {
  type ByteCells,
  type Counterpart,
  type DifferenceLog,
  forEachStart,
  LaneRules,
  type Lanes,
  type LaneSource,
  type LaneWorld,
} from './lanes.ts';

/** A group is the eight worlds that share bytes. */
const GROUP_LANES = 8;
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;
/** Compiling takes about as long as a soup lives, so only the first few rules get kernels of their own. */
const MOST_KERNELS = 32;

// Memory begins with a vector of flags for each comparison and two masks. Each group then has its rule's terms for
// even and odd steps, and three sheets of cells: two that take turns as the present, and the kept copy. A sheet
// has a plane of live cells, and under a Generations rule the planes of their ages.
const [FLAGS, WHOLE_MASK, LAST_MASK, FIRST_GROUP] = [0, 3, 4, 8].map((vectors) => vectors * VECTOR_BYTES);
const RULE_BYTES = RULE_TERMS * VECTOR_BYTES;
const KEPT_SHEET = 2;

/** Four lanes' bits, each in a byte of its own, so that one addition counts four worlds. */
const SPREAD = Int32Array.from({ length: 16 }, (_, bits) => (bits * 0x204081) & 0x01010101);

class CpuLanes implements Lanes {
  readonly capacity: number;
  readonly stride: number;
  readonly #size: Size;
  readonly #wraps: Wraps;
  readonly #lineBytes: number;
  readonly #planeBytes: number;
  readonly #sheetBytes: number;
  readonly #circuit: Circuit | undefined;
  readonly #memory: WebAssembly.Memory;
  readonly #bytes: Uint8Array;
  readonly #flags: Int32Array;
  readonly #rules: LaneRules;
  /** For even and odd steps, the rule of each group whose lanes all have the same. */
  readonly #sharedRules: (number | undefined)[][] = [[], []];
  readonly #kernels = new Map<string, StepColumn>();
  #parity = 0;

  constructor(topology: Topology, capacity: number, circuit?: Circuit) {
    this.#circuit = circuit;
    const { width, height } = (this.#size = topology.size);
    const groups = Math.ceil(capacity / GROUP_LANES);
    this.capacity = groups * GROUP_LANES;
    this.stride = clamp(Math.floor(2 ** 24 / (width * height * groups)), 1, 32);
    this.#wraps = wrapsOf(topology);
    this.#rules = new LaneRules(this.capacity);
    // The spare vector between two lines holds the cells beyond the left and right edges.
    this.#lineBytes = (Math.ceil(width / VECTOR_BYTES) + 1) * VECTOR_BYTES;
    this.#planeBytes = (height + 2) * this.#lineBytes + VECTOR_BYTES;
    this.#sheetBytes = (circuit?.outputs.length ?? 1) * this.#planeBytes;
    const bytes = this.#ruleAt(groups, 0);
    if (bytes > MOST_BYTES)
      throw tooLarge(`${capacity} worlds of ${formatSize(topology.size)} do not fit in a batch.`);
    this.#memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#flags = new Int32Array(this.#memory.buffer, FLAGS, WHOLE_MASK / 4);
    this.#bytes.fill(255, WHOLE_MASK, LAST_MASK + (width % VECTOR_BYTES || VECTOR_BYTES));
  }

  load(worlds: readonly LaneWorld[]): void {
    const [bytes, { width, height }] = [this.#bytes, this.#size];
    forEachStart(worlds, this.#size, GROUP_LANES, (cells, group, mask) => {
      for (let y = 0, line = this.#cellsAt(group), cell = 0; y < height; y++, line += this.#lineBytes)
        for (let at = line; at < line + width; at++)
          bytes[at] = (bytes[at] & ~mask) | (-cells[cell++] & mask);
      const start = this.#sheetAt(group);
      for (let at = start + this.#planeBytes; at < start + this.#sheetBytes; at++) bytes[at] &= ~mask;
    });
    this.#rules.set(worlds, this.#parity);
    for (const group of new Set(worlds.map(({ lane }) => lane >> 3))) this.#writeRules(group);
  }

  keep(lanes: readonly number[]): void {
    const masks = new Map<number, number>();
    for (const lane of lanes) masks.set(lane >> 3, (masks.get(lane >> 3) ?? 0) | (0x01010101 << (lane & 7)));
    const [words, length] = [new Int32Array(this.#memory.buffer), this.#sheetBytes / 4];
    for (const [group, mask] of masks) {
      const [from, to] = [this.#sheetAt(group) >> 2, this.#sheetAt(group, KEPT_SHEET) >> 2];
      for (let at = 0; at < length; at++) words[to + at] ^= (words[to + at] ^ words[from + at]) & mask;
    }
  }

  async step(generations: number): Promise<void> {
    await this.trace(generations, []);
  }

  async trace(generations: number, comparisons: readonly Counterpart[]): Promise<DifferenceLog[]> {
    const groups = this.capacity / GROUP_LANES;
    const logs = comparisons.map(() => new Uint8Array(generations * groups));
    for (let group = 0; group < groups; group++) {
      const kernels = this.#sharedRules.map((rules) => this.#kernelFor(comparisons, rules[group]));
      for (let step = 0; step < generations; step++) {
        const parity = (this.#parity + step) & 1;
        this.#advance(group, parity, kernels[parity]);
        for (let index = 0; index < logs.length; index++)
          logs[index][step * groups + group] = this.#takeFlags(index);
      }
    }
    this.#parity = (this.#parity + generations) & 1;
    return logs;
  }

  async count(what: 'alive' | 'changed'): Promise<Uint32Array> {
    const [bytes, { width, height }, counts] = [this.#bytes, this.#size, new Uint32Array(this.capacity)];
    const [planeBytes, sheetBytes] = [this.#planeBytes, this.#sheetBytes];
    const keptMask = what === 'changed' ? 255 : 0;
    for (let lane = 0; lane < this.capacity; lane += GROUP_LANES) {
      const first = this.#cellsAt(lane >> 3);
      const toKept = this.#cellsAt(lane >> 3, KEPT_SHEET) - first;
      for (let y = 0, line = first; y < height; y++, line += this.#lineBytes) {
        for (let at = line; at < line + width;) {
          let low = 0;
          let high = 0;
          for (const end = Math.min(at + 255, line + width); at < end; at++) {
            let bits = 0;
            for (let cell = at; cell < at + sheetBytes; cell += planeBytes)
              bits |= bytes[cell] ^ (bytes[cell + toKept] & keptMask);
            low = (low + SPREAD[bits & 15]) | 0;
            high = (high + SPREAD[bits >> 4]) | 0;
          }
          for (let byte = 0; byte < 4; byte++) {
            counts[lane + byte] += (low >>> (8 * byte)) & 255;
            counts[lane + byte + 4] += (high >>> (8 * byte)) & 255;
          }
        }
      }
    }
    return counts;
  }

  async read(worlds: number): Promise<ByteCells[]> {
    const { width, height } = this.#size;
    return Array.from({ length: worlds }, (_, lane) => {
      const cells = new Uint8Array(width * height);
      for (let y = 0, line = this.#cellsAt(lane >> 3), cell = 0; y < height; y++, line += this.#lineBytes)
        for (let at = line; at < line + width; at++) cells[cell++] = this.#stateAt(at, lane & 7);
      return cells;
    });
  }

  dispose(): void {
    this.#kernels.clear();
  }

  #ruleAt(group: number, parity: number): number {
    return FIRST_GROUP + group * (2 * RULE_BYTES + 3 * this.#sheetBytes) + parity * RULE_BYTES;
  }

  #sheetAt(group: number, sheet = this.#parity): number {
    return this.#ruleAt(group, 2) + sheet * this.#sheetBytes;
  }

  /** The address of a sheet's top left cell. */
  #cellsAt(group: number, sheet = this.#parity): number {
    return this.#sheetAt(group, sheet) + this.#lineBytes + VECTOR_BYTES;
  }

  #stateAt(address: number, bit: number): number {
    let bits = 0;
    for (let at = address, plane = 0; at < address + this.#sheetBytes; at += this.#planeBytes, plane++)
      bits |= ((this.#bytes[at] >> bit) & 1) << plane;
    return stateOfPlaneBits(bits);
  }

  #writeRules(group: number): void {
    for (const parity of [0, 1]) {
      const words = this.#rules.wordsOf(parity, group * GROUP_LANES, GROUP_LANES);
      const isShared = words.every((word) => word === 0 || word === 255);
      const code = words.reduce((bits, word, bit) => bits | ((word & 1) << bit), 0);
      this.#sharedRules[parity][group] = isShared ? code : undefined;
      ruleTerms(words).forEach((term, index) => {
        const at = this.#ruleAt(group, parity) + index * VECTOR_BYTES;
        this.#bytes.fill(term, at, at + VECTOR_BYTES);
      });
    }
  }

  #kernelFor(comparisons: readonly Counterpart[], sharedRule?: number): StepColumn {
    const key = `${comparisons.join()} ${sharedRule}`;
    if (!this.#kernels.has(key)) {
      if (sharedRule !== undefined && this.#kernels.size >= MOST_KERNELS) return this.#kernelFor(comparisons);
      const layout = { lineBytes: this.#lineBytes, planeBytes: this.#planeBytes };
      const kernel = printLaneKernel(layout, comparisons, this.#circuit ?? sharedRule);
      this.#kernels.set(key, instantiate(kernel, this.#memory));
    }
    return this.#kernels.get(key)!;
  }

  #advance(group: number, parity: number, kernel: StepColumn): void {
    const { width, height } = this.#size;
    const source = this.#cellsAt(group, parity);
    const target = this.#cellsAt(group, 1 - parity);
    const kept = this.#cellsAt(group, KEPT_SHEET);
    const rule = this.#ruleAt(group, parity);
    this.#fillMargins(source);
    for (let x = 0; x < width; x += VECTOR_BYTES) {
      const mask = x + VECTOR_BYTES < width ? WHOLE_MASK : LAST_MASK;
      kernel(source + x - this.#lineBytes - 1, target + x, kept + x, height, rule, FLAGS, mask);
    }
  }

  /** Puts the cells beyond each edge round a sheet. Nothing is ever written beyond a wall at the top or bottom. */
  #fillMargins(first: number): void {
    const { width, height } = this.#size;
    const bytes = this.#bytes;
    const lineBytes = this.#lineBytes;
    const end = first + height * lineBytes;
    const acrossSides = this.#wraps.x ? 255 : 0;
    for (let line = first; line < end; line += lineBytes) {
      bytes[line - 1] = bytes[line + width - 1] & acrossSides;
      bytes[line + width] = bytes[line] & acrossSides;
    }
    if (!this.#wraps.y) return;
    bytes.copyWithin(first - lineBytes - 1, end - lineBytes - 1, end - lineBytes + width + 1);
    bytes.copyWithin(end - 1, first - 1, first + width + 1);
  }

  /** The lanes that differed anywhere in a comparison since this was last asked. */
  #takeFlags(comparison: number): number {
    let lanes = 0;
    for (let at = 4 * comparison; at < 4 * comparison + 4; at++) {
      lanes |= this.#flags[at];
      this.#flags[at] = 0;
    }
    return (lanes | (lanes >> 8) | (lanes >> 16) | (lanes >> 24)) & 255;
  }
}

/** With a circuit, every lane runs that, whatever its world's own rule. */
export function cpuLanesUnder(circuit?: Circuit): LaneSource {
  return {
    bestCapacity: () => GROUP_LANES,
    createLanes: async (topology, capacity) => new CpuLanes(topology, capacity, circuit),
  };
}

export const CPU_LANES: LaneSource = cpuLanesUnder();

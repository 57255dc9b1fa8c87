import type { Circuit, CircuitNode, GateKind, RowSignal } from '../../rules/circuit/circuit.ts';
import { assemble, type Code, increase, op, repeat, VECTOR_BYTES } from './wasm.ts';

/**
 * Advances a band of lines, `vectors` × 16 bytes wide. `source` is the address of the line above the band, less
 * one byte, so that every load has a positive offset; `target` is the band's own address.
 */
export type StepBand = (source: number, target: number, vectors: number) => void;

export interface BandLayout {
  /** Lines computed together. Each line's sums serve three results, so a taller band repeats fewer of them. */
  readonly lines: number;
  readonly lineBytes: number;
  readonly planeBytes: number;
}

/** The number of a local that holds a vector. */
type Local = number;

const [SOURCE, TARGET, VECTORS, FIRST_VECTOR_LOCAL] = [0, 1, 2, 3];
const ROW_OFFSETS = { above: 0, middle: 1, below: 2 };

/** Prints a circuit as WebAssembly SIMD: 128 cells an instruction. */
export function printStepKernel(
  circuit: Circuit,
  { lines, lineBytes, planeBytes }: BandLayout,
): WebAssembly.Module {
  const body: Code = [];
  const locals = new Map<string, Local>();

  /** Gives a value a local of its own, once; the compiler turns the locals into registers. */
  function value(name: string, code: () => Code): Local {
    if (!locals.has(name)) {
      locals.set(name, FIRST_VECTOR_LOCAL + locals.size);
      body.push(...code(), ...op.set(locals.get(name)!));
    }
    return locals.get(name)!;
  }

  const gate = (kind: GateKind, a: Local, b: Local): Local =>
    value(`${a} ${kind} ${b}`, () => op.get(a).concat(op.get(b), op[kind]));
  const load = (row: number, bytes: number): Local =>
    value(`load ${row} ${bytes}`, () => op.get(SOURCE).concat(op.load(row * lineBytes + 1 + bytes)));

  // Cells side by side are in neighbouring bytes (see `CellMemory`), so the loads do all the shifting.
  function rowSignal(row: number, signal: RowSignal): Local {
    const of = (other: RowSignal): Local => rowSignal(row, other);
    switch (signal) {
      case 'centre':
        return load(row, 0);
      case 'left':
        return load(row, -1);
      case 'right':
        return load(row, 1);
      case 'sideOnes':
        return gate('xor', of('left'), of('right'));
      case 'sideTwos':
        return gate('and', of('left'), of('right'));
      case 'ones':
        return gate('xor', of('sideOnes'), of('centre'));
      case 'twos':
        return gate('or', of('sideTwos'), gate('and', of('sideOnes'), of('centre')));
    }
  }

  function nodeValue(node: CircuitNode, row: number, earlier: readonly Local[]): Local {
    switch (node.kind) {
      case 'row':
        return rowSignal(row + ROW_OFFSETS[node.row], node.signal);
      case 'age':
        return load(row + ROW_OFFSETS.middle, node.plane * planeBytes);
      case 'zero':
        return value('zero', () => op.vector(() => 0));
      case 'not':
        return value(`not ${earlier[node.a]}`, () => op.get(earlier[node.a]).concat(op.not));
      default:
        return gate(node.kind, earlier[node.a], earlier[node.b]);
    }
  }

  for (let row = 0; row < lines; row++) {
    const values: Local[] = [];
    for (const node of circuit.nodes) values.push(nodeValue(node, row, values));
    circuit.outputs.forEach((output, plane) => {
      body.push(
        ...op.get(TARGET),
        ...op.get(values[output]),
        ...op.store(row * lineBytes + plane * planeBytes),
      );
    });
  }
  body.push(...increase(SOURCE, op.integer(VECTOR_BYTES)), ...increase(TARGET, op.integer(VECTOR_BYTES)));
  return assemble(FIRST_VECTOR_LOCAL, locals.size, repeat(VECTORS, body));
}

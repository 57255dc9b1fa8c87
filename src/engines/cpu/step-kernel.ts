import type { Circuit, CircuitNode, GateKind, RowSignal } from '../../rules/circuit.ts';
import { assemble, type Code, op } from './wasm.ts';

/** Rows computed together. Each row's sums serve three results, so a taller band repeats fewer of them. */
export const BAND_ROWS = 16;
export const VECTOR_BYTES = 16;

/**
 * Advances a band of `BAND_ROWS` rows, `vectors` × 128 cells wide. `source` is the byte address of the row above
 * the band, less one byte, so that every load has a positive offset; `target` is the band's own address.
 */
export type StepBand = (source: number, target: number, vectors: number) => void;

const [SOURCE, TARGET, VECTORS, FIRST_VECTOR_LOCAL] = [0, 1, 2, 3];
const ROW_OFFSETS = { above: 0, middle: 1, below: 2 };

/** Prints a circuit as WebAssembly SIMD: 128 cells an instruction. */
export function printStepKernel(
  circuit: Circuit,
  rowBytes: number,
  planeBytes: number,
): Uint8Array<ArrayBuffer> {
  const body: Code = [];
  const locals = new Map<string, number>();

  /** Gives a value a local of its own, once; the compiler turns the locals into registers. */
  function value(...parts: Code[]): Code {
    const code = parts.flat();
    const identity = code.join();
    if (!locals.has(identity)) {
      locals.set(identity, FIRST_VECTOR_LOCAL + locals.size);
      body.push(...code, ...op.set(locals.get(identity)!));
    }
    return op.get(locals.get(identity)!);
  }

  const gate = (kind: GateKind, a: Code, b: Code): Code => value(a, b, op[kind]);
  const load = (row: number, bytes: number): Code =>
    value(op.get(SOURCE), op.load(row * rowBytes + 1 + bytes));

  // Shifts stay within 64-bit lanes. The bit that should cross comes from a second load, one byte along.
  function rowSignal(row: number, signal: RowSignal): Code {
    const of = (other: RowSignal): Code => rowSignal(row, other);
    switch (signal) {
      case 'centre':
        return load(row, 0);
      case 'left':
        return value(
          of('centre'),
          op.integer(1),
          op.shiftLeft64,
          load(row, -1),
          op.integer(7),
          op.shiftRight64,
          op.or,
        );
      case 'right':
        return value(
          of('centre'),
          op.integer(1),
          op.shiftRight64,
          load(row, 1),
          op.integer(7),
          op.shiftLeft64,
          op.or,
        );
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

  function nodeValue(node: CircuitNode, row: number, earlier: readonly Code[]): Code {
    switch (node.kind) {
      case 'row':
        return rowSignal(row + ROW_OFFSETS[node.row], node.signal);
      case 'age':
        return load(row + ROW_OFFSETS.middle, node.plane * planeBytes);
      case 'zero':
        return value([...op.zero]);
      case 'not':
        return value(earlier[node.a], op.not);
      default:
        return gate(node.kind, earlier[node.a], earlier[node.b]);
    }
  }

  for (let row = 0; row < BAND_ROWS; row++) {
    const values: Code[] = [];
    for (const node of circuit.nodes) values.push(nodeValue(node, row, values));
    circuit.outputs.forEach((output, plane) => {
      body.push(...op.get(TARGET), ...values[output], ...op.store(row * rowBytes + plane * planeBytes));
    });
  }
  const increase = (local: number, by: number): Code => [...op.get(local), ...op.integer(by), ...op.add];
  body.push(...increase(SOURCE, VECTOR_BYTES), ...op.set(SOURCE));
  body.push(...increase(TARGET, VECTOR_BYTES), ...op.set(TARGET));
  body.push(...increase(VECTORS, -1), ...op.tee(VECTORS));
  return assemble({ parameters: FIRST_VECTOR_LOCAL, integers: 0, vectors: locals.size }, op.loopWhile(body));
}

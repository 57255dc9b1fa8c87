import fc from 'fast-check';
import type { Move } from './history-model.ts';

const kind = <Kind extends string>(...kinds: Kind[]) => fc.constantFrom(...kinds);
const place = { x: fc.nat(45), y: fc.nat(25) };

const move: fc.Arbitrary<Move> = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: kind('step'), count: fc.nat(20) }) },
  { weight: 3, arbitrary: fc.record({ kind: kind('seek'), count: fc.nat(50) }) },
  { weight: 4, arbitrary: fc.record({ kind: kind('set'), ...place, state: fc.nat(3) }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: kind('clear'), ...place, side: fc.integer({ min: 1, max: 12 }) }),
  },
  { weight: 4, arbitrary: fc.record({ kind: kind('undo', 'undo', 'redo') }) },
  fc.record({ kind: kind('configure'), rule: kind('B3/S23', 'B36/S23', '345/2/4', '345/2/5', 'B017/S01') }),
  fc.record({ kind: kind('configure'), edges: kind('torus', 'dead') }),
  fc.record({
    kind: kind('configure'),
    size: fc.tuple(fc.integer({ min: 1, max: 45 }), fc.integer({ min: 1, max: 25 })),
  }),
  fc.record({ kind: kind('reset'), seed: fc.nat(9) }),
);

export const randomMoves = fc.array(move, { minLength: 1, maxLength: 40, size: 'max' });

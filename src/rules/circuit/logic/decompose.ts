// Drafts a circuit by splitting the goal on one variable after another, reusing what is already built.

import type { GateKind } from '../circuit.ts';
import type { Basis } from './bases.ts';
import type { Dice } from './dice.ts';
import { findGates } from './find-gates.ts';
import { combine, contains, type TruthTarget, targetBeside, meets, overlaps } from './truth.ts';
import { gate, type Wire } from './wires.ts';

/** The part of a goal where a variable is 1, or where it is 0. */
function half({ on, off }: TruthTarget, variable: Wire, value: boolean): TruthTarget {
  const kind = value ? 'and' : 'andNot';
  return { on: combine(kind, on, variable.truth), off: combine(kind, off, variable.truth) };
}

/** A circuit over `variables` for a goal that they settle, and that is 1 somewhere. */
export function decompose(target: TruthTarget, variables: Basis['variables'], dice: Dice): Wire {
  const built = variables.flat();

  function add(kind: GateKind, a: Wire, b: Wire): Wire {
    const wire = gate(kind, a, b);
    built.push(wire);
    return wire;
  }

  /** Removes, for one gate, a variable that alone decides the half where it is 1 or the half where it is 0. */
  function peel(target: TruthTarget, unused: readonly Wire[]): Wire | undefined {
    for (const variable of unused) {
      const { truth } = variable;
      const rest = (value: boolean): Wire =>
        build(half(target, variable, value), unused.toSpliced(unused.indexOf(variable), 1));
      if (contains(truth, target.on) && !contains(truth, target.off)) return add('and', variable, rest(true));
      if (!overlaps(truth, target.on) && overlaps(truth, target.off))
        return add('andNot', rest(false), variable);
      if (!overlaps(truth, target.off) && overlaps(truth, target.on)) return add('or', variable, rest(false));
    }
    return undefined;
  }

  /** Builds one half of the goal, and then a patch for where that is wrong in the other half. */
  function split(target: TruthTarget, unused: readonly Wire[]): Wire {
    const [variable, ...others] = unused;
    if (contains(variable.truth, target.on) || !overlaps(variable.truth, target.on))
      return build(target, others);
    const guess = build(half(target, variable, dice.roll() < 0.5), others);
    if (meets(guess.truth, target)) return guess;
    // OR and AND NOT leave the patch more freedom, but only XOR can always mend the guess.
    for (const kind of ['or', 'andNot', 'xor'] as const) {
      const patch = targetBeside(kind, guess.truth, target);
      if (patch) return add(kind, guess, build(patch, unused));
    }
    throw new Error('An XOR always has a patch.');
  }

  function build(target: TruthTarget, unused: readonly Wire[]): Wire {
    const existing = built.find((wire) => meets(wire.truth, target));
    if (existing) return existing;
    const wiring = findGates(target, built).at(0);
    if (wiring) return add(wiring.kind, wiring.a, wiring.b);
    return peel(target, unused) ?? split(target, unused);
  }

  return build(
    target,
    variables.flatMap((group) => dice.shuffled(group)),
  );
}

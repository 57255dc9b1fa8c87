// Shrinks a circuit by a random walk. Each step picks a gate, works out in which neighbourhoods the output
// depends on it, and replaces it by other wiring that agrees there. So the circuit is right after every step,
// and it shrinks whenever a step leaves some gate unused.

import type { GateKind } from '../circuit.ts';
import type { Dice } from './dice.ts';
import { findGates } from './find-gates.ts';
import { combine, type TruthTarget, targetBeside, meets, TRUTH_WORDS } from './truth.ts';
import { copyOf, costOf, type Gate, gate, newVisit, type Wire, type Wiring, wiresOf } from './wires.ts';

const KINDS: readonly GateKind[] = ['and', 'or', 'xor', 'andNot'];

/** The share of steps that replace one gate by two, and the guesses at the outer gate that each may make. */
const TWO_GATE_SHARE = 0.4;
const TWO_GATE_GUESSES = 4;

/** How many steps that add cost are let through, for each pass over the gates. They lead out of dead ends. */
const UPHILL_STEPS = 2;

function recompute(wire: Gate): void {
  combine(wire.kind, wire.a.truth, wire.b.truth, wire.truth);
}

export class Walk {
  /** The cheapest circuit so far. The walk itself goes on in a copy. */
  best: Wire;
  bestCost: number;
  readonly #inputs: readonly Wire[];
  readonly #dice: Dice;
  #output: Wire;
  #gates: Gate[] = [];
  #cost: number;

  constructor(draft: Wire, inputs: readonly Wire[], dice: Dice) {
    this.best = draft;
    this.#output = copyOf(draft);
    this.#inputs = inputs;
    this.#dice = dice;
    this.bestCost = this.#cost = costOf(wiresOf(draft));
    this.#gates = wiresOf(this.#output).filter((wire) => wire.kind !== 'row');
  }

  /** Walks until it has spent `work`, where a step costs as much as the circuit has wires. */
  run(work: number): void {
    for (; work > 0 && this.#gates.length > 1; work -= this.#gates.length + this.#inputs.length) this.#step();
  }

  #step(): void {
    const chosen = this.#dice.pick(this.#gates);
    const { downstream, usable } = this.#partition(chosen);
    const target = this.#goalOf(chosen, downstream);
    const twin = usable.find((wire) => meets(wire.truth, target));
    if (twin) this.#bypass(chosen, twin, downstream);
    else if (this.#dice.roll() < TWO_GATE_SHARE) this.#replace(chosen, this.#twoGates(target, usable));
    else this.#replace(chosen, findGates(target, usable));
    recompute(chosen);
    for (const wire of downstream) recompute(wire);
    if (this.#cost < this.bestCost) [this.best, this.bestCost] = [copyOf(this.#output), this.#cost];
  }

  /** The gates that depend on `chosen`, and the wires that it may read without making a loop. */
  #partition(chosen: Gate): { downstream: Gate[]; usable: Wire[] } {
    const visit = (chosen.visit = newVisit());
    const downstream: Gate[] = [];
    const usable = this.#inputs.slice();
    for (const wire of this.#gates) {
      if (wire.a.visit === visit || wire.b.visit === visit) {
        wire.visit = visit;
        downstream.push(wire);
      } else if (wire !== chosen) usable.push(wire);
    }
    return { downstream, usable };
  }

  /** Inverts the gate to see where the output notices. That leaves stale truth tables from `chosen` on. */
  #goalOf(chosen: Gate, downstream: readonly Gate[]): TruthTarget {
    for (let i = 0; i < TRUTH_WORDS; i++) chosen.truth[i] = ~chosen.truth[i];
    for (const wire of downstream) recompute(wire);
    const noticed = combine('xor', this.#output.truth, this.best.truth);
    return { on: combine('andNot', noticed, chosen.truth), off: combine('and', noticed, chosen.truth) };
  }

  #twoGates(target: TruthTarget, usable: readonly Wire[]): Wiring[] {
    for (let guess = 0; guess < TWO_GATE_GUESSES; guess++) {
      const kind = this.#dice.pick(KINDS);
      const a = this.#dice.pick(usable);
      const rest = targetBeside(kind, a.truth, target);
      const inner = rest && this.#dice.pick(findGates(rest, usable));
      if (inner) return [{ kind, a, b: gate(inner.kind, inner.a, inner.b) }];
    }
    return [];
  }

  #bypass(chosen: Gate, twin: Wire, downstream: readonly Gate[]): void {
    for (const wire of downstream) {
      if (wire.a === chosen) wire.a = twin;
      if (wire.b === chosen) wire.b = twin;
    }
    if (this.#output === chosen) this.#output = twin;
    this.#adopt(wiresOf(this.#output));
  }

  #replace(chosen: Gate, options: readonly Wiring[]): void {
    if (options.length === 0) return;
    const { kind, a, b } = chosen;
    Object.assign(chosen, this.#dice.pick(options));
    const wires = wiresOf(this.#output);
    // A register or two more does not count as uphill.
    const uphill = costOf(wires) >= this.#cost + 0.5;
    if (!uphill || this.#dice.roll() * this.#gates.length < UPHILL_STEPS) this.#adopt(wires);
    else Object.assign(chosen, { kind, a, b });
  }

  #adopt(wires: readonly Wire[]): void {
    this.#gates = wires.filter((wire) => wire.kind !== 'row');
    this.#cost = costOf(wires);
  }
}

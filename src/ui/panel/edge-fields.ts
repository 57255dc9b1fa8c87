import { misuse } from '../../base/errors.ts';
import { formatSize, MAX_SIDE, sameSize, sizeOf } from '../../base/geometry.ts';
import { objectionTo } from '../../topology/check-topology.ts';
import {
  choiceOf,
  type EdgeChoice,
  edgesOf,
  firstChoiceOf,
  sizeToSuit,
  SURFACE_KINDS,
  type SurfaceKind,
} from '../../topology/edge-choices.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { readNumber } from '../shell/typed-numbers.ts';
import { changeEdges } from '../world/setup-notices.ts';
import type { Section } from './section.ts';

const PAIRS = { 'Top and bottom': 'y', 'Left and right': 'x' };
const SHIFTS = { min: 1 - MAX_SIDE, max: MAX_SIDE - 1, isWhole: true };

/** Where only the world's size stands in the way, a size that would do is offered. */
async function choose(app: App, choice: EdgeChoice): Promise<void> {
  const { simulation, messages } = app;
  const edges = edgesOf(choice);
  const wanted = { size: sizeOf(simulation.extent), edges };
  const size = sizeToSuit(wanted);
  if (sameSize(size, wanted.size) || isUnbounded(simulation.setup)) return changeEdges(app, edges);
  const run = (): Promise<void> => simulation.configure({ edges, size: formatSize(size) });
  messages.error(misuse(objectionTo(wanted)!), {
    offer: { label: `Make it ${size.width} × ${size.height}`, run },
  });
}

/** One list of surfaces. The rows for a twist or a shift appear only under those that have one. */
export function addEdgeFields(app: App, section: Section): void {
  const { simulation } = app;
  const current = (): EdgeChoice => choiceOf(simulation.setup);
  const change = (changes: Partial<EdgeChoice>): Promise<void> => choose(app, { ...current(), ...changes });
  const options = Object.entries(SURFACE_KINDS).map(([value, { label }]) => ({ text: label, value }));
  section.field<string>(
    'Edges',
    () => current().kind,
    (kind) => change(firstChoiceOf(kind as SurfaceKind, sizeOf(simulation.extent))),
    { options, keywords: 'wrap around boundary border periodic infinite surface topology' },
  );
  for (const [kind, { pairLabel }] of Object.entries(SURFACE_KINDS)) {
    if (!pairLabel) continue;
    section.field<string>(
      `${pairLabel} pair`,
      () => current().pair,
      (pair) => change({ pair: pair as EdgeChoice['pair'] }),
      { options: PAIRS, isShown: () => current().kind === kind },
    );
  }
  section.field(
    'Shift',
    () => String(current().shift),
    (text) => change({ shift: readNumber('shift', text, SHIFTS) }),
    { isShown: () => current().kind === 'shifted' },
  );
  section.field(
    'Shift by 1',
    () => current().shift !== 0,
    (isShifted) => change({ shift: Number(isShifted) }),
    { isShown: () => current().kind === 'klein' },
  );
  section.note(() => SURFACE_KINDS[current().kind].note);
}

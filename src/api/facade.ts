import { parseGoal } from '../analysis/stop/stop-conditions.ts';
import type { Rect } from '../base/geometry.ts';
import { type EditMaker, editOfCell } from '../simulation/edits.ts';
import { invalid, wholeNumber } from '../base/checks.ts';
import type { LifeOptions } from '../simulation/options.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { CallOptions, Life } from './life.ts';
import { cellAt, fieldsOf, regionIn } from './places.ts';

function signalOf(options: CallOptions | undefined): AbortSignal | undefined {
  const signal = options?.signal;
  if (signal === undefined || signal instanceof AbortSignal) return signal;
  throw invalid('signal', signal, 'an AbortSignal');
}

/**
 * The documented members and nothing else, so that no program comes to depend on the inside or can damage it.
 * `isPaced` says that someone is watching, or has asked for a speed. Until then `runUntil` goes as fast as it can.
 */
export function createFacade(simulation: Simulation, isPaced: boolean): Life {
  async function notingSpeed<T>(options: LifeOptions | undefined, work: Promise<T>): Promise<T> {
    const result = await work;
    isPaced ||= options?.speed !== undefined;
    return result;
  }
  return Object.freeze({
    reset: (options) => notingSpeed(options, simulation.start.reset(options)),
    load: (source, options) => notingSpeed(options, simulation.start.load(source, options)),
    step: async (count, options) => simulation.step(count, signalOf(options)),
    seek: async (generation, options) => simulation.seek(generation, signalOf(options)),
    play: () => simulation.play(),
    pause: () => simulation.pause(),
    async runUntil(condition, options) {
      const speed = isPaced ? undefined : 'max';
      await simulation.playback.runUntil(parseGoal(condition), { speed, signal: signalOf(options) });
      return simulation.status();
    },
    status: () => simulation.status(),
    export: (format) => simulation.read.export(format),
    census: async (options) => simulation.read.census(signalOf(options)),
    async identify(options) {
      const signal = signalOf(options);
      const [subject, { identify }] = await Promise.all([
        simulation.read.subject(),
        import('../analysis/identity/identify.ts'),
      ]);
      return identify(subject, { ...options, signal });
    },
    getCell: async (x, y) =>
      (await simulation.read.region(() => ({ ...cellAt(simulation.setup, x, y), width: 1, height: 1 }))).get(
        0,
        0,
      ),
    setCell(x, y, state) {
      const value = (): number =>
        wholeNumber(
          'state',
          typeof state === 'boolean' ? Number(state) : state,
          0,
          simulation.setup.rule.states - 1,
        );
      return simulation.edit.apply(() => editOfCell(cellAt(simulation.setup, x, y), value()));
    },
    async put(source, options = {}, callOptions) {
      const given = fieldsOf('options', options, ['x', 'y', 'turns', 'flip', 'phase']);
      let warnings: readonly string[] = [];
      const make: EditMaker = async (_, control) => {
        const { stampingToPut } = await import('./put.ts');
        const made = await stampingToPut(source, given, simulation, control);
        warnings = made.warnings;
        return { stamp: [made.stamping] };
      };
      await simulation.edit.apply(make, { label: 'the stamp', signal: signalOf(callOptions) });
      return { warnings };
    },
    async getCells(region) {
      const given = fieldsOf('region', region, ['x', 'y', 'width', 'height']);
      let rect!: Rect;
      const cells = await simulation.read.region(() => (rect = regionIn(simulation.setup, given)));
      return cells.states(rect);
    },
    dispose: () => simulation.dispose(),
  } satisfies Life);
}

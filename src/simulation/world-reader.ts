import type { Census, FoundObject } from '../analysis/census/census.ts';
import { censusWorldOf } from '../analysis/census/types.ts';
import { LifeError } from '../base/errors.ts';
import type { Rect, Size } from '../base/geometry.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { CellMap } from '../cells/cell-map.ts';
import type { PlacedCells } from '../cells/placed-cells.ts';
import { isQuadtree, type Quadtree } from '../cells/tree/quadtree.ts';
import type { AnyPattern } from '../formats/pattern.ts';
import type { FileIn, Format } from '../formats/write.ts';
import { ruleFileOf } from '../rules/rule.ts';
import { gridOf } from '../topology/grid-suffix.ts';
import { readRegion } from '../world/reading.ts';
import { countRegion, type RegionCounts } from '../world/region-counts.ts';
import type { Glance } from '../world/universe.ts';
import type { Moment } from './history/timeline.ts';
import type { KnownEngine, Parts } from './parts.ts';
import type { Subject } from '../analysis/identity/subject.ts';

type Needs = Parts<'world' | 'history' | 'scheduler' | 'announce' | 'audience'> & KnownEngine;

/** Every way to look at a world without changing it. Each waits its turn in the queue unless it says otherwise. */
export class WorldReader {
  readonly #parts: Needs;
  #isAhead = false;

  constructor(parts: Needs) {
    this.#parts = parts;
  }

  /** The cells of a rectangle, which may cross the seams, counted from its corner. A function is asked in its turn. */
  region(rect: Rect | (() => Rect)): Promise<CellMap> {
    const { scheduler, world } = this.#parts;
    return scheduler.run(() => readRegion(world, typeof rect === 'function' ? rect() : rect));
  }

  /** The box of the cells, if there are any. */
  bounds(): Promise<Rect | undefined> {
    const { scheduler, world } = this.#parts;
    return this.#isAhead ? world.bounds() : scheduler.run(() => world.bounds());
  }

  /** Does not wait its turn, and gives nothing while the engine is being rebuilt. */
  counts(rect: Rect, bins: Size): Promise<RegionCounts | undefined> {
    return this.#parts.world.peek((glance) => countRegion(glance, rect, bins));
  }

  /** For a picture. It waits its turn only if asked to, and is false while the engine is being rebuilt. */
  async glance(use: (glance: Glance) => Promise<void>, inTurn = false): Promise<boolean> {
    const { scheduler, world, audience } = this.#parts;
    audience.notePicture();
    // `ahead` holds the queue, and moves the world only when it is told to.
    if (inTurn && !this.#isAhead) return scheduler.run(() => this.glance(use));
    return (await world.peek((glance) => use(glance).then(() => true))) ?? false;
  }

  /** See `Universe`. It does not wait its turn, so it is only for use within a glance that did. */
  contentsInGlance(mostBytes: number): Promise<PlacedCells | Quadtree | undefined> {
    return this.#parts.world.contents(mostBytes);
  }

  /**
   * Lends `use` the world's future, and then puts the world back. `advanceTo` goes to that many generations past
   * the present, replaying any changes that lie ahead of a rewind. Other work waits meanwhile, listeners hear nothing,
   * and the bookmark stays where it was. The one engine is used, as a second might not fit.
   */
  ahead(
    use: (advanceTo: (generations: number, signal?: AbortSignal) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const { scheduler, world, history, announce } = this.#parts;
    let present: Moment | undefined;
    // A glance at a lost device fails quietly. This error has the queue rebuild the world, and run the job again.
    const checkDevice = (): void => {
      if (!world.isIntact) throw new LifeError('device-lost', 'The graphics device was lost.');
    };
    const advanceTo = async (generations: number, signal?: AbortSignal): Promise<void> => {
      checkDevice();
      const target = present!.generation + BigInt(generations);
      if (target !== world.generation) await history.seek(target, { signal });
    };
    const visitAndReturn = async (): Promise<void> => {
      const isRetry = present !== undefined;
      present ??= history.now;
      try {
        if (isRetry)
          throw new LifeError('engine-unavailable', 'The graphics device was lost on the way. Try again.');
        this.#isAhead = true;
        await use(advanceTo);
      } finally {
        this.#isAhead = false;
        checkDevice();
        await history.goTo(present);
        // Whatever looked without waiting its turn may have seen the future.
        announce({ cause: 'step' });
      }
    };
    return scheduler.run(() => history.travel(visitAndReturn));
  }

  /** The whole world as a pattern, which `use` may take its time over: a progress bar shows meanwhile. */
  withPattern<T>(label: string, use: (pattern: AnyPattern, control: TaskControl) => Promise<T>): Promise<T> {
    const { scheduler, world, history } = this.#parts;
    return scheduler.runTask({ label }, async (control) => {
      const { rule } = world.setup;
      const contents = (await world.contents())!;
      const pattern = {
        ...(isQuadtree(contents) ? { tree: contents } : contents),
        positioned: true,
        rule: rule.name,
        ruleFile: ruleFileOf(rule),
        grid: gridOf(world.setup),
        generation: world.generation,
        info: history.head.origin.info,
        warnings: [],
      };
      return use(pattern, control);
    });
  }

  export<F extends Format = 'rle'>(format: F = 'rle' as F): Promise<FileIn<F>> {
    return this.withPattern('Exporting', async (pattern, control) => {
      const { patternToFile } = await import('../formats/write.ts');
      return patternToFile(pattern, format, control);
    });
  }

  census(signal?: AbortSignal): Promise<Census> {
    return this.#parts.scheduler.runTask({ label: 'Taking the census', signal }, async (control) => {
      const [{ takeCensusInWorkers }, { wholeCensusWorldOf }] = await Promise.all([
        import('../analysis/census/census-workers.ts'),
        import('../analysis/census/whole-world.ts'),
      ]);
      const { world } = this.#parts;
      const whole = await wholeCensusWorldOf(world, world.engine.engineName === 'hashlife');
      const census = await takeCensusInWorkers(whole, control);
      return { ...census, generation: Number(world.generation) };
    });
  }

  /** The region is asked for when its turn comes, so it can depend on the generation. */
  identify(regionNow: () => Rect): Promise<FoundObject[]> {
    return this.#parts.scheduler.run(async () => {
      const { identifyObjects, surroundingsOf } = await import('../analysis/census/census.ts');
      const region = regionNow();
      return identifyObjects(await censusWorldOf(this.#parts.world, surroundingsOf(region)), region);
    });
  }

  /** A copy of the cells of a region, or of all, to be identified as one pattern. */
  subject(region?: Rect): Promise<Subject> {
    const { scheduler, world } = this.#parts;
    return scheduler.run(async () =>
      (await import('../analysis/identity/subject.ts')).subjectIn(world, region),
    );
  }
}

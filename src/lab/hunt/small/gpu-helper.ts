import { hasCode, messageOf } from '../../../base/errors.ts';
import { layoutOf, SeedHasher } from '../../../cells/catagolue-soups.ts';
import type { Gpu } from '../../../engines/gpu/gpu.ts';
import { DIGEST_WORDS, type GpuSoups, openGpuSoups } from '../../../engines/soups/gpu-soups.ts';
import { JobSizer } from './job-sizer.ts';
import { createSmallSoupRunner, type SmallSoupRecipe } from './small-soup-runner.ts';

/** Long enough that the longest soup of a dispatch is a small part of it, and far too short for the system to reset the GPU. */
const DISPATCH_MS = 100;
const MOST_SOUPS = 16_384;
/** So many soups are run both ways before a GPU is trusted. */
const CHECKED_SOUPS = 24;

/** A GPU at work for one hunt. It runs soups ahead of the workers, which then have little left to do. */
export class GpuHelper {
  readonly sizer: JobSizer;
  isLost = false;
  readonly #gpu: Gpu;
  readonly #soups: GpuSoups;
  readonly #root: string;
  readonly #onNotice: (message: string) => void;
  readonly #hasher = new SeedHasher();
  /** One dispatch runs while the next waits in the GPU's queue, so the card never waits, and other pages get their turn. */
  readonly #lastTwo: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];
  #lastEnd = 0;

  /** Takes over `gpu`. If it fails its check, that is said, and there is no helper. */
  static async open(
    gpu: Gpu,
    recipe: SmallSoupRecipe,
    onNotice: (message: string) => void,
  ): Promise<GpuHelper | undefined> {
    let fault = 'ran test soups wrongly';
    try {
      const soups = await openGpuSoups(gpu, recipe.rule, layoutOf(recipe.symmetry, recipe.root));
      const helper = new GpuHelper(gpu, soups, recipe.root, onNotice);
      if (await helper.#agreesWithCpu(recipe)) return helper;
    } catch (error) {
      fault = `could not run test soups (${messageOf(error)})`;
    }
    gpu.dispose();
    onNotice(`The graphics driver (${gpu.description}) ${fault}, so the CPU is used in its place.`);
    return undefined;
  }

  private constructor(gpu: Gpu, soups: GpuSoups, root: string, onNotice: (message: string) => void) {
    this.#gpu = gpu;
    this.#soups = soups;
    this.#root = root;
    this.#onNotice = onNotice;
    this.sizer = new JobSizer(DISPATCH_MS, 2 * soups.rooms, Math.min(MOST_SOUPS, soups.mostSoups));
  }

  /** There are none if the GPU is lost. The CPU then runs those soups from their seeds. */
  reportsOf(firstSeed: number, count: number): Promise<Uint32Array | undefined> {
    const reports = this.#lastTwo.shift()!.then(async () => {
      try {
        return this.isLost ? undefined : await this.#run(firstSeed, count);
      } catch (error) {
        if (!hasCode(error, 'device-lost')) throw error;
        if (!this.isLost) this.#onNotice(`${error.message} The hunt goes on, on the CPU.`);
        this.dispose();
        return undefined;
      }
    });
    this.#lastTwo.push(reports);
    return reports;
  }

  dispose(): void {
    if (!this.isLost) this.#gpu.dispose();
    this.isLost = true;
  }

  async #run(firstSeed: number, count: number, isCheck?: boolean): Promise<Uint32Array> {
    const digests = new Uint8Array(4 * DIGEST_WORDS * count);
    for (let index = 0; index < count; index++)
      digests.set(this.#hasher.digestOf(this.#root + (firstSeed + index)), 4 * DIGEST_WORDS * index);
    const sent = performance.now();
    const reports = await this.#soups.run(new Uint32Array(digests.buffer), isCheck);
    const begun = Math.max(sent, this.#lastEnd);
    this.sizer.note(count, (this.#lastEnd = performance.now()) - begun);
    return reports;
  }

  async #agreesWithCpu(recipe: SmallSoupRecipe): Promise<boolean> {
    const work = createSmallSoupRunner();
    const censusFrom = async (reports?: Uint32Array): Promise<string> => {
      const job = { recipe, firstSeed: 0, count: CHECKED_SOUPS, lifespanToBeat: Infinity, reports };
      const { objects } = await work(job, { report: () => undefined });
      return objects
        .map(({ apgcode, count }) => `${count} ${apgcode}`)
        .sort()
        .join();
    };
    return (await censusFrom(await this.#run(0, CHECKED_SOUPS, true))) === (await censusFrom());
  }
}

import { LifeError } from '../../base/errors.ts';
import {
  cornerOf,
  fits,
  formatSize,
  intersect,
  type Point,
  type Rect,
  rectOf,
  sameSize,
} from '../../base/geometry.ts';
import { centredOn, type Clip, readClip, trimClip } from '../../cells/clip.ts';
import { randomSeed } from '../../cells/soup.ts';
import { symmetricSoup, type Symmetry } from '../../cells/symmetric-fill.ts';
import { type Turn, turnClip } from '../../cells/transforms.ts';
import type { Edit } from '../../simulation/edits.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { movedInside, partInside } from '../../topology/regions.ts';
import { sameEdges } from '../../topology/topology.ts';
import { placeClip } from '../../topology/transfer.ts';
import type { App } from '../shell/app.ts';
import { SelectionTrail } from './selection-trail.ts';
import { type Selection, selectionOf } from './selection.ts';

/** What to do with a selection: an edit, and where the selection is afterwards. */
type Outcome = Edit & { readonly next?: Rect };

/** What can be done to the selected cells. Each is one edit, so it is exact even while the world plays. */
export class SelectionEdits {
  readonly #simulation: Simulation;
  readonly #selection: Selection;
  readonly #trail: SelectionTrail;
  /** Where edits have taken each selection, for those that were asked for meanwhile and still wait their turn. */
  readonly #successors = new WeakMap<Rect, Rect>();

  constructor(app: App) {
    this.#simulation = app.simulation;
    this.#selection = selectionOf(app);
    this.#trail = new SelectionTrail(this.#simulation, this.#selection);
    this.#followWorld();
  }

  async read(andClear = false): Promise<Clip> {
    let clip!: Clip;
    await this.#edit(async (rect, read) => {
      clip = await read();
      return andClear ? { clear: [rect] } : {};
    });
    return clip;
  }

  /** Cells that it lands on stay alive. */
  move(by: Point): Promise<void> {
    return this.#edit(async (rect, read) =>
      this.#replace(rect, await read(), { ...rect, x: rect.x + by.x, y: rect.y + by.y }),
    );
  }

  turn(turn: Turn): Promise<void> {
    return this.#edit(async (rect, read) => {
      const { size, rule } = this.#simulation.setup;
      const isHexagonal = rule.neighbourhood === 'hexagonal';
      const clip = await read();
      let turned = await turnClip(clip, turn, isHexagonal);
      const isTrimmed = isHexagonal || !fits(turned.size, size);
      const bounds = (isTrimmed && clip.cells.bounds()) || rectOf(rect);
      if (isTrimmed) turned = await trimClip(turned);
      if (!fits(turned.size, size)) {
        const sizes = `${formatSize(turned.size)}, which does not fit a ${formatSize(size)} world`;
        throw new LifeError('too-large', `Turned, the selection would be ${sizes}.`);
      }
      const before = { ...bounds, x: rect.x + bounds.x, y: rect.y + bounds.y };
      return this.#replace(rect, turned, centredOn(before, turned.size));
    });
  }

  /** If the symmetry needs equal sides, the selection shrinks to the square in its middle. */
  fill(symmetry: Symmetry, density: number): Promise<void> {
    const soup = { seed: randomSeed(), density };
    return this.#edit(async (rect) => {
      const clip = await symmetricSoup(rect, symmetry, soup);
      const square = centredOn(rect, clip.size);
      return this.#replace(square, clip, square);
    });
  }

  async #replace(old: Rect, clip: Clip, wanted: Rect): Promise<Outcome> {
    const next = movedInside(this.#simulation.setup, wanted);
    return { clear: [old], draw: await placeClip(this.#simulation.setup, clip, next), next };
  }

  #edit(make: (rect: Rect, read: () => Promise<Clip>) => Promise<Outcome>): Promise<void> {
    const [asked, { size }] = [this.#selection.rect!, this.#simulation.setup];
    // An edit is made again if the GPU is lost under it.
    let rect: Rect | undefined;
    return this.#simulation.edit.apply(async (read) => {
      if (!sameSize(size, this.#simulation.setup.size)) throw new LifeError('cancelled', 'Cancelled.');
      const from = (rect ??= this.#latest(asked));
      const { next, ...edit } = await make(from, () => readClip(read, from));
      this.#trail.pending = next && { from, to: next };
      if (next) this.#successors.set(from, next);
      if (next && this.#selection.rect === from) this.#selection.rect = next;
      return edit;
    });
  }

  #latest(rect: Rect): Rect {
    const next = this.#successors.get(rect);
    return next ? this.#latest(next) : rect;
  }

  /** A new world drops the selection. Through a resize it keeps its place in Golly's coordinates, as cells do. */
  #followWorld(): void {
    let before = this.#simulation.setup;
    this.#simulation.on('cells', ({ cause }) => {
      const [{ rect }, { setup }] = [this.#selection, this.#simulation];
      if (cause === 'begin') this.#selection.rect = undefined;
      else if (rect && !sameSize(before.size, setup.size)) {
        const [from, to] = [cornerOf(before.size), cornerOf(setup.size)];
        const whole = intersect(rect, rectOf(before.size))!;
        const moved = { ...whole, x: whole.x + from.x - to.x, y: whole.y + from.y - to.y };
        this.#selection.rect = intersect(moved, rectOf(setup.size));
      } else if (rect && !sameEdges(before, setup)) this.#selection.rect = partInside(setup, rect);
      before = setup;
    });
  }
}

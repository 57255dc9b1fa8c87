import { tooLarge } from '../../base/errors.ts';
import { cancellationOf, type TaskControl } from '../../base/tasks.ts';
import {
  fits,
  formatSize,
  intersect,
  MAX_SIDE,
  moved,
  type Point,
  type Rect,
  rectOf,
  sameSize,
  sizeOf,
} from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { centredOn, type Clip, readClip, type Stamping, trimClip } from '../../cells/clip.ts';
import { randomSeed } from '../../cells/soup.ts';
import { symmetricSoup, type Symmetry } from '../../cells/symmetric-fill.ts';
import { type Turn, turnClip } from '../../cells/transforms.ts';
import type { Edit, EditMaker } from '../../simulation/edits.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { movedInside } from '../../topology/regions.ts';
import { frameOf, isUnbounded, sameTopology, sidesOf } from '../../topology/topology.ts';
import { seenWithin } from '../../topology/transfer.ts';
import { movedAsSeen, partAsSeen } from '../../topology/unrolled.ts';
import { formatCount } from '../shell/wording.ts';
import { flatten, type Layers, separate, without } from './selection-layers.ts';
import { rectOfStamping, steppedSelection } from './selection-step.ts';
import { type RecordMove, trailSelection } from './selection-trail.ts';
import type { Position, Selected, Selection, Steps } from './selection.ts';

/** The world as an edit finds it when its turn comes. */
interface FoundSelection {
  readonly rect: Rect;
  readonly steps: Steps;
  /** What is in the selection. */
  readonly readLayers: () => Promise<Layers>;
  /** Every cell in any rectangle, counted from its corner. */
  readonly read: (rect: Rect) => Promise<CellMap>;
  readonly control: TaskControl;
}

/** What to do with a selection: an edit, and where the selection is afterwards. */
type SelectionEdit = Edit & { readonly next?: Position };

const TOO_MANY =
  'The selection has changed, and is too large to tell from what lay beneath it, so it now holds both.';

const TOO_WIDE = `A selection can be copied or changed only up to ${formatCount(MAX_SIDE)} cells a side. Select a part, or use Clear (C) or Save on the whole world.`;

function positionOf(rect: Rect, layers: Layers): Position {
  return layers.beneath.population() > 0 ? { rect, layers } : { rect };
}

function stampingOf(cells: CellMap, rect: Rect): Stamping {
  return { cells, size: sizeOf(rect), corner: rect };
}

/** What can be done to the selected cells. Each is one edit, so it is exact even while the world plays. */
export class SelectionEdits {
  readonly #simulation: Simulation;
  readonly #selection: Selection;
  readonly #recordMove: RecordMove;
  readonly #tell: (notice: string) => void;

  constructor(simulation: Simulation, selection: Selection, tell: (notice: string) => void) {
    this.#tell = tell;
    this.#simulation = simulation;
    this.#selection = selection;
    this.#recordMove = trailSelection(simulation, selection);
    this.#followWorld();
  }

  /** Gives the selection's own cells, and the generation that they are of. A cut or a clearing also removes them. */
  async take(how: 'copy' | 'cut' | 'clearing'): Promise<{ clip: Clip; generation: bigint }> {
    let taken!: { clip: Clip; generation: bigint };
    await this.#edit(`the ${how}`, async ({ rect, readLayers }) => {
      const { own, beneath } = await readLayers();
      taken = { clip: { cells: own, size: sizeOf(rect) }, generation: this.#simulation.generation };
      return how === 'copy' ? {} : { clear: [rect], stamp: [stampingOf(beneath, rect)], next: { rect } };
    });
    return taken;
  }

  move(by: Point): Promise<void> {
    return this.#edit('the move', async (scene) => {
      const layers = await scene.readLayers();
      return this.#carry(scene, layers, layers.own, moved(scene.rect, by), scene.steps);
    });
  }

  turn(turn: Turn): Promise<void> {
    const label = turn === 'clockwise' || turn === 'anticlockwise' ? 'the turn' : 'the flip';
    return this.#edit(label, async (scene) => {
      const { setup } = this.#simulation;
      const { rect } = scene;
      const isHexagonal = setup.rule.neighbourhood === 'hexagonal';
      const layers = await scene.readLayers();
      let turned = await turnClip({ cells: layers.own, size: sizeOf(rect) }, turn, isHexagonal);
      const isTrimmed = isHexagonal || !fits(turned.size, setup.size);
      const bounds = (isTrimmed && layers.own.bounds()) || rectOf(rect);
      if (isTrimmed) turned = await trimClip(turned);
      if (!fits(turned.size, setup.size)) {
        const sizes = `${formatSize(turned.size)}, which does not fit a ${sidesOf(setup).join('x')} world`;
        throw tooLarge(`Turned, the selection would be ${sizes}.`);
      }
      const to = centredOn(moved(bounds, rect), turned.size);
      return this.#carry(scene, layers, turned.cells, to, { phase: scene.steps.phase });
    });
  }

  /** Runs the selection's own cells on or back, while all else stands still. Its rectangle follows them. */
  step(way: 1 | -1): Promise<void> {
    return this.#edit('the step of the selection', async (scene) => {
      const layers = await scene.readLayers();
      const own = stampingOf(layers.own, scene.rect);
      const { stamping, steps } = await steppedSelection(
        own,
        scene.steps,
        this.#simulation,
        way,
        scene.control,
      );
      return this.#carry(scene, layers, stamping.cells, rectOfStamping(stamping), steps);
    });
  }

  /** If the symmetry needs equal sides, the selection shrinks to the square in its middle. */
  fill(symmetry: Symmetry, density: number): Promise<void> {
    const soup = { seed: randomSeed(), density };
    return this.#edit('the random fill', async ({ rect }) => {
      const { cells, size } = await symmetricSoup(rect, symmetry, soup);
      const square = movedAsSeen(this.#simulation.setup, centredOn(rect, size));
      return { clear: [square], stamp: [stampingOf(cells, square)], next: { rect: square } };
    });
  }

  /** Places a clip and selects it. What it lands on is not selected with it. */
  async paste(clip: Clip, corner: Point, overwrites: boolean): Promise<void> {
    const pasted = { position: { rect: partAsSeen(this.#simulation.setup, { ...corner, ...clip.size })! } };
    const stamp = [{ ...clip, corner }];
    const make = async ({ rect, read }: FoundSelection): Promise<SelectionEdit> => {
      if (overwrites) return { clear: [rect], stamp };
      const own = await seenWithin(this.#simulation.setup, clip, corner, rect);
      return { stamp, next: positionOf(rect, { own, beneath: await read(rect) }) };
    };
    await this.#edit('the paste', make, pasted);
    this.#selection.current = pasted;
  }

  /** Lifts the selection's own cells, which uncovers what lay beneath, and sets `cells` down at `wanted`. */
  async #carry(
    { rect, read }: FoundSelection,
    lifted: Layers,
    cells: CellMap,
    wanted: Rect,
    steps: Steps,
  ): Promise<SelectionEdit> {
    const { setup } = this.#simulation;
    const to = movedAsSeen(setup, wanted);
    const seenThere = (layer: CellMap): Promise<CellMap> =>
      seenWithin(setup, stampingOf(layer, rect), rect, to);
    const untouched = without(await read(to), await seenThere(lifted.own));
    const beneath = flatten({ own: await seenThere(lifted.beneath), beneath: untouched });
    return {
      clear: [rect],
      stamp: [stampingOf(lifted.beneath, rect), stampingOf(cells, to)],
      next: { ...positionOf(to, { own: cells, beneath }), steps },
    };
  }

  /** The position is looked up when the edit's turn comes, since edits before it in the queue may move it. */
  #edit(
    label: string,
    make: (scene: FoundSelection) => Promise<SelectionEdit>,
    selected: Selected = this.#selection.current!,
  ): Promise<void> {
    const { size } = this.#simulation.setup;
    let to: Position | undefined;
    const makeEdit: EditMaker = async (readRegion, control) => {
      if (!sameSize(size, this.#simulation.setup.size)) throw cancellationOf();
      const { rect, layers, steps = { phase: 0 } } = selected.position;
      if (Math.max(rect.width, rect.height) > MAX_SIDE) throw tooLarge(TOO_WIDE);
      const read = async (region: Rect): Promise<CellMap> => (await readClip(readRegion, region)).cells;
      const readLayers = async (): Promise<Layers> =>
        separate(await read(rect), layers, () => this.#tell(TOO_MANY));
      const { next, ...edit } = await make({ rect, steps, read, readLayers, control });
      to = next;
      return edit;
    };
    return this.#simulation.edit.apply(makeEdit, {
      label,
      onMade: (change) => {
        if (to && change) this.#recordMove(change, { from: selected.position, to });
        if (to) this.#selection.move(selected, to);
      },
    });
  }

  /** A new world drops the selection. Through a resize it keeps its place, as cells do unless they leave the plane. */
  #followWorld(): void {
    this.#simulation.on('replace', () => (this.#selection.rect = undefined));
    this.#simulation.on('cells', ({ setupBefore: before }) => {
      const { rect } = this.#selection;
      const { setup } = this.#simulation;
      if (!rect || sameTopology(before, setup)) return;
      const home = movedInside(before, rect);
      const kept = isUnbounded(before) ? undefined : intersect(home, frameOf(before));
      this.#selection.rect = sameSize(before.size, setup.size)
        ? partAsSeen(setup, home)
        : kept && intersect(kept, frameOf(setup));
    });
  }
}

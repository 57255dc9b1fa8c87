import { Layers2, LayoutGrid } from 'lucide';
import {
  clamp,
  fits,
  formatSize,
  grown,
  MAX_SIDE,
  moved,
  type Point,
  type Rect,
  relativeTo,
  sameSize,
  type Size,
} from '../../base/geometry.ts';
import { cancellationOf, JobQueue } from '../../base/tasks.ts';
import { type Clip, trimClip } from '../../cells/clip.ts';
import { type Turn, turnClip } from '../../cells/transforms.ts';
import type { EditMaker } from '../../simulation/edits.ts';
import { type Misfit, misfitOf } from '../../simulation/misfit.ts';
import { roomySide } from '../../simulation/start/placement.ts';
import { withinWalls } from '../../topology/regions.ts';
import { expanseOf, FURTHEST, resolve, sidesOf } from '../../topology/topology.ts';
import { copyOver } from '../../topology/unrolled.ts';
import { MOST_PHASES } from '../../world/alone.ts';
import type { App } from '../shell/app.ts';
import { button, element, icon, showText } from '../shell/dom.ts';
import { isSecondPress } from '../shell/double-clicks.ts';
import { ClipPicture } from './clip-picture.ts';
import { actionButton, formatRule, group, phaseButtons, turnButtons } from './controls.ts';
import { backgroundBlinks } from './copied-rle.ts';
import type { EditingTool, Gesture, ToolPoint } from './editing-tool.ts';
import { atPhase, atStart, type Held, type Placer, type Stamp } from './held-stamp.ts';
import { NumberField } from './number-field.ts';
import type { Sketch } from './sketch.ts';

/** A finger that moves less than this has tapped, and one this near to the ghost is on it. */
const FINGER_PIXELS = 12;
/** The cause of the messages that say why a ghost was not placed. */
const MISFIT = 'stamp misfit';

/** A ghost that follows the pointer, and leaves its cells where it is clicked. */
export class StampTool implements EditingTool {
  readonly options: HTMLElement;
  readonly clicksOnEnter = true;
  /** The cell under the stamp's middle, at phase 0. */
  at: Point = { x: 0, y: 0 };
  readonly #app: App;
  /** Turns and placings keep their order, however long a large one takes. */
  readonly #queue = new JobQueue();
  readonly #name = element('span.one-line');
  readonly #overwrite: HTMLButtonElement;
  readonly #ruleText = element('span');
  readonly #ruleNote: HTMLElement;
  readonly #phaseNote = element('span.tool-group.tool-note');
  readonly #fields: Record<'x' | 'y' | 'phase', NumberField>;
  readonly #moveCursor: (cell: Point) => void;
  #followsMouse = false;
  /** A place that was typed holds, though the mouse crosses the world on its way to Place. */
  #isPlaceTyped = false;
  #held: Held | undefined;

  constructor(app: App, showGallery: () => void, moveCursor: (cell: Point) => void) {
    this.#app = app;
    this.#moveCursor = moveCursor;
    const { simulation, messages } = app;
    simulation.on('cells', ({ cause }) => cause === 'step' || messages.withdraw(MISFIT));
    simulation.on('cells', ({ setupBefore }) => {
      if (this.#held && setupBefore.rule !== simulation.setup.rule)
        messages.attempt(() => this.#followRule());
    });
    const coordinate = (axis: 'x' | 'y', side: keyof Size): NumberField => {
      const range = (): { min: number; max: number } => {
        const world = expanseOf(simulation.setup);
        return {
          min: Math.max(world[axis], -FURTHEST),
          max: Math.min(world[axis] + world[side] - 1, FURTHEST),
        };
      };
      return new NumberField(app, axis, range, (value) =>
        this.#moveCorner({ ...this.#corner, [axis]: value }),
      );
    };
    this.#fields = {
      x: coordinate('x', 'width'),
      y: coordinate('y', 'height'),
      phase: new NumberField(
        app,
        'Phase',
        () => ({ min: -MOST_PHASES, max: MOST_PHASES }),
        (phase) => this.#change((held) => atPhase(this.#app.simulation, held, phase)),
      ),
    };
    const choice = Object.assign(button('', showGallery, 'stamp-choice'), { title: 'Choose a pattern (B)' });
    choice.append(icon(LayoutGrid), this.#name);
    this.#overwrite = actionButton(app, Layers2, 'overwrite', () => this.toggleOverwrite());
    this.#overwrite.ariaPressed = 'false';
    const switchRule = (): void =>
      messages.attempt(() =>
        simulation.configure({ rule: this.#held!.stamp.ruleFile ?? this.#held!.stamp.rule }),
      );
    this.#ruleNote = group('Rule', this.#ruleText, button('Switch rule', switchRule));
    this.#ruleNote.classList.add('tool-note');
    this.options = group(
      'Stamp',
      choice,
      turnButtons(app, (turn) => this.turn(turn)),
      this.#overwrite,
      phaseButtons(app, (way) => this.step(way), this.#fields.phase.element),
      group('Corner', this.#fields.x.element, this.#fields.y.element),
      button('Place', () => this.#place(), 'primary'),
      this.#ruleNote,
      this.#phaseNote,
    );
  }

  hold(stamp: Stamp, place: Placer = (...placing) => this.#stamp(...placing)): Promise<void> {
    this.#isPlaceTyped = false;
    return this.#change(async () =>
      atStart(this.#app.simulation, { stamp, place }, await this.#ghostOf(stamp.clip)),
    );
  }

  turn(turn: Turn): Promise<void> {
    return this.#change(async (held) => {
      const turned = await turnClip(held.start.clip, turn, this.#app.view.camera.isHexagonal);
      return atPhase(
        this.#app.simulation,
        atStart(this.#app.simulation, held, await this.#ghostOf(turned)),
        held.phase,
      );
    });
  }

  step(way: 1 | -1): Promise<void> {
    return this.#change((held) =>
      atPhase(this.#app.simulation, held, clamp(held.phase + way, -MOST_PHASES, MOST_PHASES)),
    );
  }

  get longestSide(): number {
    const { width, height } = this.#held!.start.clip.size;
    return Math.max(width, height);
  }

  toggleOverwrite(): void {
    this.#overwrite.ariaPressed = String(!this.#overwrites);
    this.#app.view.redraw();
  }

  refresh(): void {
    const { name = '', rule, generation = 0n } = this.#held?.stamp ?? {};
    const worldRule = this.#app.simulation.setup.rule;
    const phase = this.#held?.phase ?? 0;
    showText(this.#name, name);
    this.#fields.phase.show(phase);
    if (this.#held) for (const axis of ['x', 'y'] as const) this.#fields[axis].show(this.#corner[axis]);
    this.#ruleNote.hidden = rule === undefined || rule === worldRule.name;
    this.#ruleText.textContent = rule === undefined ? '' : `Made for ${formatRule(rule)}`;
    this.#phaseNote.hidden = rule !== worldRule.name || !backgroundBlinks(worldRule);
    this.#phaseNote.textContent = `Under this rule, place it at an ${(generation + BigInt(phase)) % 2n ? 'odd' : 'even'} generation`;
  }

  /** When the mouse leaves for the card, the ghost waits in full view, where it can be seen to turn. */
  follow(point: ToolPoint | undefined, middleOfScreen: Point): void {
    if (this.#isPlaceTyped && point?.by !== 'keys') return;
    if (point && point.by !== 'touch') this.at = point.cell;
    else if (!point && this.#followsMouse) this.at = middleOfScreen;
    this.#followsMouse = point?.by === 'mouse';
  }

  press(point: ToolPoint): Gesture | undefined {
    if (point.by === 'touch') return this.#nudge(point.cell);
    if (point.by === 'keys' && point.shiftKey) return undefined;
    if (point.by === 'mouse' && this.#isPlaceTyped) {
      // The ghost was not under the mouse, so this click only brings it there.
      this.#isPlaceTyped = false;
      this.at = point.cell;
      return undefined;
    }
    // In play, a second copy would land on the first and wreck it.
    if (point.by === 'mouse' && isSecondPress()) return undefined;
    return { end: () => this.#place(), draw: (sketch) => this.draw(sketch) };
  }

  draw(sketch: Sketch): void {
    if (!this.#held) return;
    const { ghost, start, phase } = this.#held;
    const rect = this.#ghostRect(this.at);
    const colour = this.#misfitOf(ghost, rect) ? sketch.inks.warning : sketch.inks.ink;
    // The place that the card gives is that of phase 0, which a spaceship has left behind.
    if (phase !== 0) sketch.shade(this.#startBox(start), colour, 0.15);
    ghost.draw(sketch, rect, colour, this.#overwrites ? 0.95 : 0.55);
  }

  get #overwrites(): boolean {
    return this.#overwrite.ariaPressed === 'true';
  }

  /** A finger would hide the ghost, so it drags it from anywhere. A tap brings it there, and a tap on it places it. */
  #nudge(from: Point): Gesture {
    const start = this.at;
    const slack = Math.floor(FINGER_PIXELS / this.#app.view.camera.pose.zoom);
    let isTap = true;
    return {
      move: ({ cell }) => {
        isTap &&= Math.max(Math.abs(cell.x - from.x), Math.abs(cell.y - from.y)) <= slack;
        if (!isTap) this.at = { x: start.x + cell.x - from.x, y: start.y + cell.y - from.y };
      },
      end: () => {
        if (!isTap) return;
        const target = grown(this.#ghostRect(start), slack);
        if (copyOver(this.#app.simulation.setup, target, from)) this.#place();
        else this.at = relativeTo(this.#held!.drift, from);
      },
      cancel: () => (this.at = start),
      draw: (sketch) => this.draw(sketch),
    };
  }

  #rectOf({ size }: Clip, middle: Point): Rect {
    return { x: middle.x - (size.width >> 1), y: middle.y - (size.height >> 1), ...size };
  }

  #ghostRect(at: Point): Rect {
    const { start, ghost, drift } = this.#held!;
    return { ...moved(this.#rectOf(start.clip, at), drift), ...ghost.clip.size };
  }

  #startBox({ clip, liveBox }: ClipPicture): Rect {
    return moved(liveBox, this.#rectOf(clip, this.at));
  }

  /** Of the live cells at phase 0, as `put` takes it. */
  get #corner(): Point {
    const { x, y } = this.#startBox(this.#held!.start);
    return resolve(this.#app.simulation.setup, { x, y }) ?? { x, y };
  }

  #moveCorner(corner: Point): void {
    this.#isPlaceTyped = true;
    this.#moveCursor(moved(corner, relativeTo(this.#startBox(this.#held!.start), this.at)));
    this.refresh();
  }

  /** If the change fails, the stamp stays as it was. */
  #change(make: (held: Held) => Promise<Held>): Promise<void> {
    return this.#queue.run(async () => {
      this.#held = await make(this.#held!);
      this.refresh();
      this.#app.view.redraw();
    });
  }

  /** A phase under one rule means nothing under another. */
  #followRule(): Promise<void> {
    const { simulation } = this.#app;
    return this.#change(async (held) =>
      held.rule.id === simulation.setup.rule.id ? held : atStart(this.#app.simulation, held, held.start),
    );
  }

  /** Blank margins are dropped if they do not fit the world. */
  async #ghostOf(clip: Clip): Promise<ClipPicture> {
    return ClipPicture.of(fits(clip.size, this.#app.simulation.setup.size) ? clip : await trimClip(clip));
  }

  /** Only live cells count: blank margins may hang over, since no cell is lost with them. */
  #misfitOf({ liveBox }: ClipPicture, corner: Point): Misfit | undefined {
    return misfitOf(this.#app.simulation.setup, moved(liveBox, corner));
  }

  #place(): void {
    this.#isPlaceTyped = false;
    const [{ at }, { simulation, messages }] = [this, this.#app];
    const place = async (): Promise<void> => {
      const held = this.#held!;
      const { ghost } = held;
      if (ghost.clip.cells.tiles.size === 0)
        return messages.notice('The pattern has died out by this phase, so there is nothing to place.');
      const rect = this.#ghostRect(at);
      const misfit = this.#misfitOf(ghost, rect);
      if (misfit === 'larger') return this.#offerToGrow(ghost.liveBox);
      // The world may have shrunk since the ghost was made.
      const keepsMargins = fits(rect, simulation.setup.size);
      const clip = keepsMargins ? ghost.clip : await trimClip(ghost.clip);
      const corner = keepsMargins ? rect : { x: rect.x + ghost.liveBox.x, y: rect.y + ghost.liveBox.y };
      const write = (): void => messages.attempt(() => held.place(clip, corner, this.#overwrites));
      if (!misfit) return write();
      const isPartlyInside = withinWalls(simulation.setup, { ...corner, ...clip.size }) !== undefined;
      messages.notice('The pattern hangs over the edge of the world, so it was not placed.', {
        cause: MISFIT,
        offer: isPartlyInside ? { label: 'Place the part that fits', run: write } : undefined,
      });
    };
    messages.attempt(() => this.#queue.run(place));
  }

  #offerToGrow(size: Size): void {
    const { simulation, messages } = this.#app;
    const world = simulation.setup.size;
    const roomy = (needed: number, side: number): number => (needed <= side ? side : roomySide(needed));
    // Any length will do for an endless side.
    const larger = formatSize({
      width: Math.min(roomy(size.width, world.width), MAX_SIDE),
      height: Math.min(roomy(size.height, world.height), MAX_SIDE),
    });
    messages.error(
      `The pattern is ${formatSize(size)}, which does not fit a ${sidesOf(simulation.setup).join('x')} world.`,
      {
        cause: MISFIT,
        offer: { label: `Grow to ${larger}`, run: () => simulation.configure({ size: larger }) },
      },
    );
  }

  #stamp(clip: Clip, { x, y }: Point, overwrites: boolean): Promise<void> {
    const { simulation } = this.#app;
    const asked = simulation.setup;
    const make: EditMaker = () => {
      if (!sameSize(asked.size, simulation.setup.size)) throw cancellationOf();
      return { clear: overwrites ? [{ x, y, ...clip.size }] : [], stamp: [{ ...clip, corner: { x, y } }] };
    };
    return simulation.edit.apply(make, { label: 'the stamp' });
  }
}

import { Layers2, LayoutGrid } from 'lucide';
import { LifeError } from '../../base/errors.ts';
import { fits, formatSize, type Point, type Rect, sameSize } from '../../base/geometry.ts';
import { JobQueue } from '../../base/tasks.ts';
import type { Clip } from '../../cells/clip.ts';
import { type Turn, turnClip } from '../../cells/transforms.ts';
import { roomySide } from '../../simulation/start/placement.ts';
import { covers, withinWalls } from '../../topology/regions.ts';
import { wallsOf } from '../../topology/topology.ts';
import { placeClip } from '../../topology/transfer.ts';
import type { App } from '../shell/app.ts';
import { button, element, icon } from '../shell/dom.ts';
import { ClipPicture } from './clip-picture.ts';
import { actionButton, formatRule, group, turnButtons } from './controls.ts';
import type { EditingTool, Gesture, Spot } from './editing-tool.ts';
import type { Sketch } from './sketch.ts';

export interface Stamp {
  readonly name: string;
  readonly clip: Clip;
  /** The rule that it was made for, if that is known. */
  readonly rule?: string;
}

/** A finger that moves less than this has tapped, and one this near to the ghost is on it. */
const FINGER_PIXELS = 12;

/** A ghost that follows the pointer, and leaves its cells where it is clicked. */
export class StampTool implements EditingTool {
  readonly options: HTMLElement;
  readonly clicksOnEnter = true;
  /** The cell under the ghost's middle. */
  at: Point = { x: 0, y: 0 };
  readonly #app: App;
  /** Turns and placings keep their order, however long a large one takes. */
  readonly #queue = new JobQueue();
  readonly #name = element('span');
  readonly #overwrite: HTMLButtonElement;
  readonly #ruleText = element('span');
  readonly #ruleNote: HTMLElement;
  #followsMouse = false;
  #held: { stamp: Stamp; ghost: ClipPicture; onPlaced?: (rect: Rect) => void } | undefined;

  constructor(app: App, showGallery: () => void) {
    this.#app = app;
    const { simulation, messages } = app;
    const choice = Object.assign(button('', showGallery, 'stamp-choice'), { title: 'Choose a pattern (B)' });
    choice.append(icon(LayoutGrid), this.#name);
    this.#overwrite = actionButton(app, Layers2, 'overwrite', () => this.toggleOverwrite());
    this.#overwrite.ariaPressed = 'false';
    const switchRule = (): void =>
      messages.attempt(() => simulation.configure({ rule: this.#held!.stamp.rule }));
    this.#ruleNote = group('Rule', this.#ruleText, button('Switch rule', switchRule));
    this.#ruleNote.classList.add('tool-note');
    this.options = group(
      'Stamp',
      choice,
      turnButtons(app, (turn) => this.turn(turn)),
      this.#overwrite,
      button('Place', () => this.#place(), 'primary'),
      this.#ruleNote,
    );
  }

  hold(stamp: Stamp, onPlaced?: (rect: Rect) => void): Promise<void> {
    return this.#queue.run(async () => {
      this.#held = { stamp, ghost: await ClipPicture.of(stamp.clip), onPlaced };
      this.refresh();
      this.#app.view.redraw();
    });
  }

  turn(turn: Turn): Promise<void> {
    return this.#queue.run(async () => {
      const held = this.#held!;
      held.ghost = await ClipPicture.of(
        await turnClip(held.ghost.clip, turn, this.#app.view.camera.isHexagonal),
      );
      this.#app.view.redraw();
    });
  }

  toggleOverwrite(): void {
    this.#overwrite.ariaPressed = String(!this.#overwrites);
    this.#app.view.redraw();
  }

  refresh(): void {
    const { name = '', rule } = this.#held?.stamp ?? {};
    const note =
      rule === undefined || rule === this.#app.simulation.setup.rule.name
        ? ''
        : `Made for ${formatRule(rule)}`;
    if (this.#name.textContent !== name) this.#name.textContent = name;
    this.#ruleNote.hidden = !note;
    this.#ruleText.textContent = note;
  }

  /** When the mouse leaves for the card, the ghost waits in full view, where it can be seen to turn. */
  follow(spot: Spot | undefined, middleOfScreen: Point): void {
    if (spot && spot.by !== 'touch') this.at = spot.cell;
    else if (!spot && this.#followsMouse) this.at = middleOfScreen;
    this.#followsMouse = spot?.by === 'mouse';
  }

  press(spot: Spot): Gesture | undefined {
    if (spot.by === 'touch') return this.#nudge(spot.cell);
    if (spot.by === 'keys' && spot.shiftKey) return undefined;
    return {
      move: () => undefined,
      end: () => this.#place(),
      cancel: () => undefined,
      draw: (sketch) => this.draw(sketch),
    };
  }

  draw(sketch: Sketch): void {
    if (!this.#held) return;
    const { ghost } = this.#held;
    const rect = this.#rectOf(ghost.clip, this.at);
    const colour = this.#misfitOf(rect) ? sketch.inks.warning : sketch.inks.ink;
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
        const { x, y, width, height } = this.#rectOf(this.#held!.ghost.clip, start);
        const target = { x: x - slack, y: y - slack, width: width + 2 * slack, height: height + 2 * slack };
        if (covers(this.#app.simulation.setup, target, from)) this.#place();
        else this.at = from;
      },
      cancel: () => (this.at = start),
      draw: (sketch) => this.draw(sketch),
    };
  }

  #rectOf({ size }: Clip, middle: Point): Rect {
    return { x: middle.x - (size.width >> 1), y: middle.y - (size.height >> 1), ...size };
  }

  #misfitOf(rect: Rect): 'larger' | 'over the edge' | undefined {
    const { setup } = this.#app.simulation;
    if (!fits(rect, setup.size)) return 'larger';
    const inside = withinWalls(setup, rect);
    return inside && sameSize(inside, rect) ? undefined : 'over the edge';
  }

  #place(): void {
    const [{ at }, { messages }] = [this, this.#app];
    const place = (): void => {
      const { clip } = this.#held!.ghost;
      const rect = this.#rectOf(clip, at);
      // Blank margins may hang over: no cell is lost with them.
      const bounds = clip.cells.bounds()!;
      const misfit = this.#misfitOf({ ...bounds, x: rect.x + bounds.x, y: rect.y + bounds.y });
      if (misfit === 'larger' || (!wallsOf(this.#app.simulation.setup) && this.#misfitOf(rect)))
        this.#offerRoom(clip);
      else if (misfit) {
        const offer = { label: 'Place the part that fits', run: () => this.#write(clip, rect) };
        messages.notice('The pattern hangs over the edge of the world, so it was not placed.', { offer });
      } else this.#write(clip, rect);
    };
    messages.attempt(() => this.#queue.run(place));
  }

  #offerRoom({ size }: Clip): void {
    const { simulation, messages } = this.#app;
    const world = simulation.setup.size;
    const roomy = (needed: number, side: number): number => (needed <= side ? side : roomySide(needed));
    const larger = formatSize({
      width: roomy(size.width, world.width),
      height: roomy(size.height, world.height),
    });
    messages.error(`The pattern is ${formatSize(size)}, which does not fit a ${formatSize(world)} world.`, {
      offer: { label: `Grow to ${larger}`, run: () => simulation.configure({ size: larger }) },
    });
  }

  #write(clip: Clip, rect: Rect): void {
    const { simulation, messages } = this.#app;
    const [clear, { onPlaced }, { size }] = [this.#overwrites ? [rect] : [], this.#held!, simulation.setup];
    messages.attempt(async () => {
      await simulation.edit.apply(async () => {
        if (!sameSize(size, simulation.setup.size)) throw new LifeError('cancelled', 'Cancelled.');
        return { clear, draw: await placeClip(simulation.setup, clip, rect) };
      });
      onPlaced?.(rect);
    });
  }
}

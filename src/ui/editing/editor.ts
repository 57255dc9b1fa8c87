import type { Turn } from '../../cells/transforms.ts';
import { isUnbounded, sameTopology } from '../../topology/topology.ts';
import { patternItems, showGallery } from '../gallery/gallery.ts';
import type { App } from '../shell/app.ts';
import { wayOfArrow } from '../shell/keys.ts';
import { element, oncePerFrame } from '../shell/dom.ts';
import { showCard } from '../shell/layout.ts';
import { HAND, type Tool } from '../shell/pointer.ts';
import { StatePalette } from '../states/state-palette.ts';
import type { Handlers } from './actions.ts';
import { BrushTool } from './brush-tool.ts';
import { Clipboard } from './clipboard.ts';
import { formatPlace } from './controls.ts';
import type { EditingTool, ToolName } from './editing-tool.ts';
import { Pointing } from './pointing.ts';
import { createSelectTool } from './select-tool.ts';
import { SelectionCard } from './selection-card.ts';
import { SelectionEdits } from './selection-edits.ts';
import { type Selection, selectionOf } from './selection.ts';
import { inksOf, Sketch } from './sketch.ts';
import type { Placer, Stamp } from './held-stamp.ts';
import { StampTool } from './stamp-tool.ts';
import './editing.css';

/** In CSS pixels to a cell: too few to aim at one, and plenty. */
const TOO_FAR_ZOOM = 4;
const DRAWING_ZOOM = 14;

/** Holds the tools, and connects the one in hand to the pointer, the keys, its card and the canvas. */
export class Editor {
  toolName: ToolName | undefined;
  readonly #app: App;
  readonly #pointing: Pointing;
  readonly #selection: Selection;
  readonly #edits: SelectionEdits;
  readonly #clipboard: Clipboard;
  readonly #selectionCard: SelectionCard;
  readonly #palette: StatePalette;
  readonly #stamp: StampTool;
  readonly #tools: Record<ToolName, EditingTool>;
  readonly #place = element('span.muted.tool-place');
  readonly #card = element('div.card.tool-card.small.digits');
  readonly #pointerTool: Tool = {
    cursor: 'crosshair',
    press: (aim) => this.#pointing.pressPointer(this.#tool!, aim),
  };

  readonly #refreshCard = oncePerFrame(() => {
    const { point } = this.#pointing;
    this.#tool?.refresh();
    // A stamp's card and a selection's give a place of their own.
    this.#place.hidden = this.#tool === this.#stamp || (this.toolName === 'select' && !!this.#selection.rect);
    this.#place.textContent = point ? formatPlace(point.cell, this.#app.simulation.setup) : '';
  });

  constructor(app: App) {
    this.#app = app;
    this.#pointing = new Pointing(app);
    this.#selection = selectionOf(app);
    // This listens before `SelectionEdits` does, because cancelling a drag brings back the selection it began with.
    this.#watchWorld();
    this.#edits = new SelectionEdits(app.simulation, this.#selection, (text) => app.messages.notice(text));
    const paste = (stamp: Stamp): Promise<void> =>
      this.#float(stamp, async (...placing) => {
        await this.#edits.paste(...placing);
        this.#use('select');
      });
    this.#clipboard = new Clipboard(app, this.#edits, paste);
    this.#selectionCard = new SelectionCard(app, this.#edits, this.#clipboard, () =>
      app.messages.attempt(() => this.selectAll()),
    );
    this.#stamp = new StampTool(
      app,
      () => this.choose('stamp'),
      (cell) => this.#pointing.jumpTo(cell),
    );
    this.#palette = new StatePalette(app.simulation);
    this.#tools = {
      pencil: new BrushTool(app, 'pencil', this.#palette),
      eraser: new BrushTool(app, 'eraser'),
      line: new BrushTool(app, 'line', this.#palette),
      select: createSelectTool(app, this.#edits, this.#selectionCard),
      stamp: this.#stamp,
    };
    this.#pointing.on('change', () => this.#tool && this.#onPointed(this.#tool));
    this.#selection.on('change', () => {
      this.#refreshCard();
      app.view.redraw();
    });
    app.pointer.on('tool', (tool) => tool === this.#pointerTool || this.#show(undefined));
    app.view.addOverlay(
      (context, camera) =>
        this.#draw(new Sketch(context, camera, inksOf(app.simulation.appearance, app.simulation.setup.rule))),
      () => Boolean(this.#tool ?? this.#selection.rect),
    );
  }

  get handlers(): Handlers {
    const [tool, pointing] = [this.#tool, this.#pointing];
    const isStamping = tool === this.#stamp;
    const hasSelection = this.#selection.rect !== undefined && !pointing.gesture;
    const turn = (way: Turn): Handlers['clockwise'] =>
      isStamping ? () => this.#stamp.turn(way) : hasSelection && (() => this.#edits.turn(way));
    const stepAlone = (way: 1 | -1): Handlers['phaseOn'] =>
      isStamping ? () => this.#stamp.step(way) : hasSelection && (() => this.#edits.step(way));
    // In the middle of a drag the arrows move the view, so that a drag can be longer than the screen.
    const keysWork = tool !== undefined && !pointing.isPointerDown;
    const step =
      keysWork && ((event: KeyboardEvent) => pointing.pressArrow(tool, wayOfArrow(event), event.shiftKey));
    const hasPalette = this.#palette.element.isConnected && !this.#palette.element.hidden;
    // Pasting has no handler: the browser must see that key, to send the clipboard's text.
    return {
      size: tool instanceof BrushTool && (({ key }) => tool.chooseSize(Number(key) - 1)),
      nextState: hasPalette && (() => this.#palette.step(1)),
      previousState: hasPalette && (() => this.#palette.step(-1)),
      moveCursor: step,
      dragCursor: step,
      press: keysWork && (() => pointing.pressEnter(tool)),
      overwrite: isStamping && (() => this.#stamp.toggleOverwrite()),
      escape: (tool !== undefined || hasSelection) && (() => this.#escape()),
      selectAll: () => this.selectAll(),
      // Selected cells come before highlighted text, which a slip of the mouse can leave anywhere on the page.
      cut: hasSelection && (() => this.#clipboard.copy('cut')),
      copy: hasSelection && (() => this.#clipboard.copy('copy')),
      anticlockwise: turn('anticlockwise'),
      clockwise: turn('clockwise'),
      leftToRight: turn('leftToRight'),
      topToBottom: turn('topToBottom'),
      phaseBack: stepAlone(-1),
      phaseOn: stepAlone(1),
      clear: hasSelection && (() => this.#edits.take('clearing')),
      fill: hasSelection && (() => this.#selectionCard.fill()),
    };
  }

  /** The stamp is taken up only once a pattern has been chosen for it. */
  choose(name: ToolName): void {
    const { simulation, messages } = this.#app;
    if (name !== 'stamp') return this.#use(name);
    const stamps = patternItems(simulation, (pattern, clip) =>
      messages.attempt(() => this.#float({ name: pattern.name, rule: pattern.rule, clip })),
    );
    // A collection's pattern is read as a pasted file is, but stays in hand once it has been placed.
    const reader = new Clipboard(this.#app, this.#edits, (stamp) => this.#float(stamp));
    showGallery('Stamp a pattern', stamps, { app: this.#app, choose: (file) => reader.take(file) });
  }

  /** On the plane, that is the box round the life, as in Golly. */
  async selectAll(): Promise<void> {
    const { simulation } = this.#app;
    this.#use('select');
    this.#selection.rect = isUnbounded(simulation.setup) ? await simulation.read.bounds() : simulation.extent;
  }

  /** Holds pasted text or a pasted file as a stamp. */
  paste(source: Blob | string): Promise<void> {
    return this.#clipboard.take(source);
  }

  get #tool(): EditingTool | undefined {
    return this.toolName && this.#tools[this.toolName];
  }

  #use(name: ToolName): void {
    const hadBrush = this.#tool instanceof BrushTool;
    this.#show(name);
    this.#app.pointer.tool = this.#pointerTool;
    if (!hadBrush || name === 'stamp') this.#zoomInIfEmpty();
  }

  /**
   * From afar, what is drawn on an empty world could not be seen, so the view comes close. Only a brush or a small
   * ghost does this, as a selection may be for filling.
   */
  #zoomInIfEmpty(): void {
    const { simulation, view, messages } = this.#app;
    const { zoom } = view.camera.pose;
    const { width, height } = view.camera.screen;
    const isSmallGhost =
      this.#tool === this.#stamp && this.#stamp.longestSide * DRAWING_ZOOM <= Math.min(width, height) / 2;
    if (!(this.#tool instanceof BrushTool || isSmallGhost) || zoom > TOO_FAR_ZOOM) return;
    messages.attempt(async () => {
      const { population } = await simulation.status();
      const { pose } = view.camera;
      // A zoom that the user has chosen meanwhile stays.
      if (population === 0 && pose.zoom === zoom) view.camera.moveTo({ ...pose, zoom: DRAWING_ZOOM });
    });
  }

  async #float(stamp: Stamp, place?: Placer): Promise<void> {
    await this.#stamp.hold(stamp, place);
    this.#selection.rect = undefined;
    this.#use('stamp');
    this.#stamp.at = this.#pointing.point?.cell ?? this.#pointing.middle;
    this.#refreshCard();
    // So that Enter places it, and does not press the button that brought it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  #escape(): void {
    if (this.#pointing.gesture) this.#pointing.cancel();
    else if (this.#selection.rect) this.#selection.rect = undefined;
    else this.#app.pointer.tool = HAND;
  }

  #show(name: ToolName | undefined): void {
    this.#pointing.cancel();
    if (name === this.toolName) return;
    this.toolName = name;
    this.#app.view.redraw();
    if (!this.#tool) return this.#card.remove();
    this.#tool.refresh();
    this.#card.replaceChildren(this.#tool.options, this.#place);
    showCard(this.#card, 'bar');
  }

  #onPointed(tool: EditingTool): void {
    const [{ point, gesture }, { view }] = [this.#pointing, this.#app];
    tool.follow?.(point, this.#pointing.middle);
    if (point && !gesture) view.canvas.style.cursor = tool.cursorAt?.(point.cell) ?? this.#pointerTool.cursor;
    this.#refreshCard();
    view.redraw();
  }

  /** A gesture does not outlive the world that it began in. A ghost does, and is brought back into sight. */
  #watchWorld(): void {
    const { simulation, view } = this.#app;
    simulation.on('cells', ({ cause, setupBefore }) => {
      if (cause === 'begin' || !sameTopology(setupBefore, simulation.setup)) {
        this.#pointing.reset();
        this.#stamp.at = this.#pointing.middle;
      }
      if (setupBefore !== simulation.setup) this.#refreshCard();
      if (cause === 'begin') this.#zoomInIfEmpty();
    });
    // A brush's width depends on the zoom.
    view.camera.on('move', () => this.#tool && this.#refreshCard());
  }

  #draw(sketch: Sketch): void {
    const [{ gesture, point }, { rect }] = [this.#pointing, this.#selection];
    if (rect) {
      sketch.shade(rect, sketch.inks.ink, 0.12);
      sketch.outline(rect, sketch.inks.ink, [6, 4]);
    }
    if (gesture) gesture.draw?.(sketch);
    else this.#tool?.draw?.(sketch, point);
    if (point?.by === 'keys' && this.#tool && this.#tool !== this.#stamp) sketch.crosshair(point.cell);
  }
}

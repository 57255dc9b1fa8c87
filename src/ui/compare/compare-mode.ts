// The world against a file or a pinned generation. Its cells are read in the same turn as each picture, so the marks and
// the counts are always of the generation on show.

import { DIFFERENCE_KINDS, type Differences } from '../../analysis/differences.ts';
import { hasCode } from '../../base/errors.ts';
import { moved, type Point } from '../../base/geometry.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { readAnyPattern } from '../../formats/read.ts';
import type { PictureReader } from '../../render/canvas-view.ts';
import { frameOf, isUnbounded, sameTopology, type Topology } from '../../topology/topology.ts';
import { addHighlight, closeUpOf, type Highlight } from '../census/highlight.ts';
import type { App } from '../shell/app.ts';
import { showCard } from '../shell/layout.ts';
import { createCompareCard, type Finding, type Source } from './compare-card.ts';
import { drawDifferences } from './marks.ts';
import { boxed, MOST_BYTES, OtherBoard, type Verdict } from './other-board.ts';

interface Compared {
  readonly board: OtherBoard;
  readonly source: Source;
  readonly isTransposed?: boolean;
}

interface Reading extends Finding {
  readonly compared: Compared;
  readonly world: Topology;
}

/** Counted round and round, in the order of the kinds and their tiles. */
function placeOfDifference({ origin, cells, total }: Differences, index: number): Point {
  let rest = index % total;
  let place = origin;
  for (const entry of DIFFERENCE_KINDS.flatMap((kind) => [...cells[kind].tiles])) {
    new CellMap([entry]).forEachCell((x, y) => {
      if (rest-- === 0) place = moved(origin, { x, y });
    });
    if (rest < 0) break;
  }
  return place;
}

/** Rows and columns count from 1, as MATLAB's do. */
function nameOfCell({ x, y }: Point, world: Topology): string {
  const corner = frameOf(world);
  return isUnbounded(world) ? `x ${x}, y ${y}` : `row ${y - corner.y + 1}, column ${x - corner.x + 1}`;
}

export class CompareMode {
  readonly #app: App;
  readonly #card: ReturnType<typeof createCompareCard>;
  #compared: Compared | undefined;
  #shown: Reading | undefined;
  /** Kept until the cells change, so that a move of the camera costs no reading. */
  #fresh: Reading | undefined;
  #requests = 0;
  #finds = 0;
  #found: Highlight | undefined;

  constructor(app: App, chooseFile: () => void) {
    const { simulation, view, messages } = app;
    this.#app = app;
    this.#card = createCompareCard({
      findNext: () => this.#findNext(),
      transpose: () => this.#transpose(),
      chooseFile,
      pin: () => messages.attempt(() => this.pin(), 'comparison'),
      close: () => this.#begin(undefined),
    });
    // Anywhere else, a dropped file replaces the world.
    this.#card.element.ondrop = (event): void => {
      const file = event.dataTransfer?.files[0];
      event.preventDefault();
      if (file) messages.attempt(() => this.compareWith(file), 'comparison');
    };
    const reader: PictureReader<Reading> = {
      isWanted: () => this.#compared !== undefined,
      read: () => this.#read(this.#compared!),
      show: (reading) => this.#show(reading),
    };
    view.pictureReaders.add(reader);
    view.addOverlay(
      (context, camera) => drawDifferences(context, camera, this.#marked!, simulation.appearance),
      () => this.#marked !== undefined,
    );
    addHighlight(app, () => this.#found);
    simulation.on('cells', () => (this.#fresh = this.#found = undefined));
  }

  async compareWith(file: File): Promise<void> {
    const request = ++this.#requests;
    // Only the cells are wanted, so a rule that cannot be run here is no obstacle.
    const pattern = await readAnyPattern(file, { ignoreRule: true });
    const age =
      pattern.generation === 0n ? [] : [`The file is of generation ${formatGeneration(pattern.generation)}.`];
    const source = { name: file.name, where: 'in the file', remarks: [...age, ...pattern.warnings] };
    if (request === this.#requests) this.#begin({ board: OtherBoard.ofFile(pattern), source });
  }

  async pin(): Promise<void> {
    const request = ++this.#requests;
    const { simulation } = this.#app;
    await simulation.read.glance(async () => {
      const board = OtherBoard.pinned(boxed(await simulation.read.contentsInGlance(MOST_BYTES)));
      const name = `pinned generation ${formatGeneration(simulation.generation)}`;
      if (request === this.#requests)
        this.#begin({ board, source: { name, where: 'in the pinned one', remarks: [] } });
    }, true);
  }

  /** In a world of another shape, the cells that were read are no longer where they were. */
  get #marked(): Differences | undefined {
    const shown = this.#shown;
    return shown && sameTopology(shown.world, this.#app.view.camera.setup) ? shown.differences : undefined;
  }

  #begin(compared: Compared | undefined): void {
    this.#compared = compared;
    this.#requests++;
    this.#finds = 0;
    this.#found = undefined;
    if (!compared) {
      this.#shown = this.#fresh = undefined;
      this.#card.element.remove();
    }
    this.#app.view.repaint();
  }

  #transpose(): void {
    const { board, source, isTransposed } = this.#compared!;
    board.transpose();
    this.#begin({ board, source, isTransposed: !isTransposed });
  }

  async #read(compared: Compared): Promise<Reading> {
    const { read, setup: world, generation } = this.#app.simulation;
    if (this.#fresh?.compared === compared && this.#fresh.generation === generation) return this.#fresh;
    let verdict: Verdict;
    try {
      verdict = compared.board.compare(boxed(await read.contentsInGlance(MOST_BYTES)), world);
    } catch (error) {
      if (!hasCode(error, 'too-large')) throw error;
      verdict = { remarks: [error.message] };
    }
    const { source, isTransposed } = compared;
    const name = isTransposed ? `the transpose of ${source.name}` : source.name;
    this.#fresh = { ...verdict, source: { ...source, name }, generation, compared, world };
    return this.#fresh;
  }

  #show(reading: Reading | undefined): void {
    if (!reading || reading.compared !== this.#compared) return;
    this.#card.show(reading, this.#app.simulation);
    if (reading.compared !== this.#shown?.compared) showCard(this.#card.element, 'bar');
    this.#shown = reading;
  }

  #findNext(): void {
    const { view, motion, pointer } = this.#app;
    if (!this.#marked?.total) return;
    const cell = placeOfDifference(this.#marked, this.#finds++);
    pointer.notePan();
    this.#found = { box: { ...cell, width: 1, height: 1 }, caption: nameOfCell(cell, view.camera.setup) };
    const closeUp = closeUpOf(view.camera, this.#found.box);
    motion.flyTo({ ...closeUp, zoom: Math.max(closeUp.zoom, view.camera.pose.zoom) });
    view.redraw();
  }
}

import { type SoupKey, soupWord } from '../../core/soup.ts';
import { yieldToEventLoop } from '../../core/tasks.ts';
import { planesFor, TILE_PLANE_WORDS, TILE_ROW_WORDS, TILE_SIDE, tileRect } from '../../core/tiles.ts';
import { CpuPainter } from '../cpu-painter.ts';
import type { BlockWindow, Engine, Setup } from '../engine.ts';
import type { PaintRequest } from '../picture.ts';
import type { Backend, Stepper, TileList } from '../tiled/backend.ts';
import { TiledEngine } from '../tiled/tiled-engine.ts';
import { CellMemory } from './cell-memory.ts';
import { CpuPyramid } from './cpu-pyramid.ts';
import { compileCpuStepper } from './cpu-stepper.ts';

class CpuBackend implements Backend {
  readonly #cells: CellMemory;
  readonly #pyramid: CpuPyramid;
  readonly #painter: CpuPainter;

  constructor(cells: CellMemory) {
    this.#cells = cells;
    this.#pyramid = new CpuPyramid(cells);
    this.#painter = new CpuPainter(cells.size);
  }

  swap(): void {
    const cells = this.#cells;
    [cells.front, cells.back] = [cells.back, cells.front];
  }

  seed(tiles: TileList, soup: SoupKey): void {
    const cells = this.#cells;
    this.#forEachWord(tiles, (wordX, y, plane) => {
      cells.words[cells.indexOf(wordX, y, plane)] = plane === 0 ? soupWord(soup, wordX, y) : 0;
    });
  }

  write(tiles: TileList, words: Uint32Array): void {
    const cells = this.#cells;
    this.#forEachWord(
      tiles,
      (wordX, y, plane, index) => (cells.words[cells.indexOf(wordX, y, plane)] = words[index]),
    );
  }

  async read(tiles: TileList): Promise<Uint32Array<ArrayBuffer>> {
    const words = new Uint32Array(tiles.length * this.#cells.planes * TILE_PLANE_WORDS);
    this.#forEachWord(
      tiles,
      (wordX, y, plane, index) => (words[index] = this.#cells.wordAt(wordX, y, plane)),
    );
    return words;
  }

  measure(tiles: TileList): void {
    this.#pyramid.measure(tiles);
  }

  async readTileStats(): Promise<Uint32Array> {
    return this.#pyramid.tileStats.slice();
  }

  async readBlocks(window: BlockWindow): Promise<Uint32Array> {
    return this.#pyramid.readBlocks(window);
  }

  paint(request: PaintRequest, states: number): Promise<ImageBitmap> {
    return this.#painter.paint(request, this.#pyramid.readBlocks(request.window), states);
  }

  finish(): Promise<void> {
    return yieldToEventLoop();
  }

  /** WebAssembly memory goes with the last reference to it. */
  dispose(): void {}

  /** `index` is the word's place in the tiles laid end to end. */
  #forEachWord(
    tiles: TileList,
    visit: (wordX: number, y: number, plane: number, index: number) => void,
  ): void {
    const { planes, size } = this.#cells;
    tiles.forEach((key, position) => {
      const corner = tileRect(key);
      const words = Math.min(TILE_SIDE, size.height - corner.y) * TILE_ROW_WORDS;
      for (let plane = 0; plane < planes; plane++) {
        const start = (position * planes + plane) * TILE_PLANE_WORDS;
        for (let i = 0; i < words; i++)
          visit((corner.x >> 5) + (i & 7), corner.y + (i >> 3), plane, start + i);
      }
    });
  }
}

export function createCpuEngine(setup: Setup): Engine {
  const cells = new CellMemory(setup.size, planesFor(setup.rule.states));
  const steppers = new Map<string, Promise<Stepper>>();
  return new TiledEngine(setup, new CpuBackend(cells), {
    stepperFor(current) {
      const key = `${current.rule.name} ${current.edges}`;
      if (!steppers.has(key)) steppers.set(key, compileCpuStepper(cells, current));
      return steppers.get(key)!;
    },
    tune: () => Promise.resolve(),
    exclusively: (job) => job(),
  });
}

import { tileKey } from '../../cells/tiles.ts';
import type { ActiveTiles } from './active-tiles.ts';
import type { Backend, TileCopies, TileList } from './backend.ts';
import type { ProbeResult, SleepMap } from './sleep-map.ts';
import { EMPTY_BOX } from './tile-boxes.ts';

export const SHORTEST_PERIOD = 12;
/** Rarer oscillators, such as the pentadecathlon, keep their tiles awake, but a world with this period can be skipped. */
const LONG_PERIOD = 240;
/** Generations between probes, which double while they find nothing. On a shortcut they cost more and gain less. */
const GAP = { first: 48, longest: 768, longestOnShortcut: 6144 };
/** A world of which nothing is known is most often a fresh soup, so its first probe is later. */
const NEW_WORLD_GAP = 192;
const LONG_GAP = { first: 480, longest: 15_360 };
const FEW_AWAKE = 16;
/** A large world that was awake is first probed at about so many tiles, spread over it. */
const SCOUTS = 16;
const FEWEST_TO_SCOUT = 64;
/** If this share of the scouts has changed, the rest is assumed to be awake too. */
const HOPELESS_SHARE = 0.9;

/** Tiles that have been copied, to be compared when the time is up. */
interface Probe extends Pick<ProbeResult, 'time' | 'tiles' | 'others'> {
  readonly firstSlot: number;
  readonly isScouting?: boolean;
}

/** An odd stride keeps them from lining up in one column. */
function scoutsOf(tiles: TileList): TileList {
  const stride = Math.ceil(tiles.length / SCOUTS) | 1;
  return tiles.filter((_, index) => index % stride === 0);
}

/**
 * Finds out what is asleep while the world is stepped as usual: now and then it copies tiles, and compares them a
 * period later. Nothing waits for an answer. It goes into the `SleepMap` when it comes.
 */
export class Probes {
  /** The period that the map describes, and after which every probe but the long one is compared. */
  period: number | undefined;
  readonly #map: SleepMap;
  readonly #backend: Backend;
  readonly #activeTiles: ActiveTiles;
  #copies: TileCopies | undefined;
  #probe: Probe | undefined;
  #longProbe: Probe | undefined;
  #next = { time: NEW_WORLD_GAP, gap: 2 * NEW_WORLD_GAP };
  #nextLong = { time: LONG_GAP.first, gap: LONG_GAP.first };
  /** A world too large to copy is probed a part at a time. This is the key at which the next part begins. */
  #cursor = 0;
  /** Counts edits, so that the result of a comparison that began before one can be dropped. */
  #edits = 0;
  #hasNews = false;
  /** Whether scouts have found that a probe of the whole world is worth its cost. */
  #isPromising = false;
  #hasLongPeriod = false;

  constructor(map: SleepMap, backend: Backend, activeTiles: ActiveTiles) {
    this.#map = map;
    this.#backend = backend;
    this.#activeTiles = activeTiles;
  }

  get wholeWorldPeriod(): number | undefined {
    return this.#map.isAsleep ? this.period : this.#hasLongPeriod ? LONG_PERIOD : undefined;
  }

  get isDue(): boolean {
    return !this.#map.isAsleep && (this.#hasNews || (!this.#probe && this.#map.time >= this.#next.time));
  }

  /** The generations until a probe is to be begun or compared. An earlier probe's result may arrive sooner. */
  get generationsToNext(): number {
    const { time } = this.#map;
    const next = this.#probe?.time ?? (this.#next.time > time ? this.#next.time : Infinity);
    return Math.min(next, this.#longProbe?.time ?? Infinity) - time;
  }

  /** Makes the tile copies on first use, since a short run needs neither their kernels nor their memory. */
  async open(): Promise<TileCopies> {
    return (this.#copies ??= await this.#backend.createTileCopies());
  }

  startOver(): void {
    const { time, awakeCount } = this.#map;
    this.#edits++;
    this.#probe = this.#longProbe = undefined;
    const gap = awakeCount < Infinity ? GAP.first : NEW_WORLD_GAP;
    this.#next = { time: time + gap, gap: 2 * gap };
    this.#nextLong = { time: time + LONG_GAP.first, gap: LONG_GAP.first };
    this.#hasNews = awakeCount < Infinity;
    this.#hasLongPeriod = false;
  }

  /** Whether the map has changed since this was last asked. If it has, a long probe that is due is begun. */
  takeNews(): boolean {
    if (!this.#hasNews) return false;
    this.#hasNews = false;
    this.#startLongIfDue();
    return true;
  }

  startIfDue(mostTiles: number): void {
    const { time } = this.#map;
    if (this.#probe || time < this.#next.time) return;
    const room = Math.floor(Math.min(mostTiles, this.#copies!.capacity));
    const all = this.#activeTiles.covering(this.period!);
    const isScouting =
      !this.#isPromising &&
      all.length >= FEWEST_TO_SCOUT &&
      room >= SCOUTS &&
      this.#map.awakeCount > HOPELESS_SHARE * all.length;
    const tiles = isScouting ? scoutsOf(all) : all.length <= room ? all : this.#nextPart(all, room);
    if (isScouting || tiles === all || this.#cursor === 0) this.#pause();
    if (tiles.length === 0) return;
    this.freeSlots(tiles.length);
    this.#copies!.keep(tiles, 0);
    const others = tiles === all ? undefined : all;
    this.#probe = { time: time + this.period!, tiles, firstSlot: 0, others, isScouting };
  }

  /** Gives up the probes whose copies are in the first slots. */
  freeSlots(count: number): void {
    this.#probe = undefined;
    if (count > (this.#longProbe?.firstSlot ?? Infinity)) this.#longProbe = undefined;
  }

  /** A stretch of sleep serves as a probe, since it ends by comparing every tile that can have changed. */
  noteStretch(tiles: TileList, answer: Promise<Int32Array>): void {
    this.notePassing(this.period!);
    const { time } = this.#map;
    this.#next = { time, gap: GAP.first };
    this.#hasNews = true;
    this.#whenAnswered(answer, (boxes) => this.#map.learn({ time, tiles, boxes }));
  }

  notePassing(generations: number): void {
    this.#map.time += generations;
    this.#probe &&= this.#compareIfDue(this.#probe, (result) =>
      result.isScouting ? this.#hearScouts(result) : this.#map.learn(result),
    );
    this.#longProbe &&= this.#compareIfDue(this.#longProbe, ({ boxes }) => {
      this.#hasLongPeriod ||= boxes.every((box) => box === EMPTY_BOX);
    });
  }

  /** Returns the probe if it must wait on. One whose time was stepped over is dropped. */
  #compareIfDue(probe: Probe, use: (result: Probe & ProbeResult) => void): Probe | undefined {
    if (this.#map.time === probe.time)
      this.#whenAnswered(this.#copies!.compare(probe.tiles, probe.firstSlot), (boxes) =>
        use({ ...probe, boxes }),
      );
    return this.#map.time < probe.time ? probe : undefined;
  }

  #whenAnswered(answer: Promise<Int32Array>, use: (boxes: Int32Array) => void): void {
    const edits = this.#edits;
    answer.then(
      (boxes) => {
        if (edits !== this.#edits) return;
        use(boxes);
        this.#hasNews = true;
      },
      // A lost device is reported by the step that is running on it.
      () => undefined,
    );
  }

  #hearScouts({ boxes }: ProbeResult): void {
    this.#isPromising = boxes.filter((box) => box !== EMPTY_BOX).length <= HOPELESS_SHARE * boxes.length;
    if (this.#isPromising) this.#next = { ...this.#next, time: this.#map.time };
  }

  #pause(): void {
    const { gap } = this.#next;
    this.#isPromising = false;
    const longest = this.#backend.shortcut?.isTaken ? GAP.longestOnShortcut : GAP.longest;
    this.#next = { time: this.#map.time + gap, gap: Math.min(longest, 2 * gap) };
  }

  #nextPart(all: TileList, room: number): TileList {
    const awake = this.#map.awakeIn(this.period!);
    const left = all.filter((key) => key >= this.#cursor && (awake?.has(key) ?? true));
    // The next part overlaps this one by a row. Until it is probed it counts as awake, and would spread into that row.
    this.#cursor =
      room > 0 && left.length > room ? Math.max(left[room] - tileKey(1, 1), left[Math.ceil(room / 2)]) : 0;
    return left.slice(0, room);
  }

  #startLongIfDue(): void {
    const [{ time, awakeCount }, { gap }, { capacity }] = [this.#map, this.#nextLong, this.#copies!];
    if (time < this.#nextLong.time || this.#hasLongPeriod) return;
    this.#nextLong = { time: time + gap, gap: Math.min(LONG_GAP.longest, 2 * gap) };
    if (awakeCount > Math.max(FEW_AWAKE, this.#activeTiles.count / 8)) return;
    // On a fast GPU the map may always be too old to say what is awake, and then every tile with life is compared.
    const awake = this.#map.awakeIn(LONG_PERIOD)?.keys() ?? this.#activeTiles.covering(LONG_PERIOD);
    const tiles = Uint32Array.from(awake).sort();
    if (tiles.length === 0 || tiles.length > capacity / 2) return;
    const firstSlot = capacity - tiles.length;
    if ((this.#probe?.tiles.length ?? 0) > firstSlot) return;
    this.#copies!.keep(tiles, firstSlot);
    this.#longProbe = { time: time + LONG_PERIOD, tiles, firstSlot };
  }
}

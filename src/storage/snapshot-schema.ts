// The shape of a snapshot's JSON, in every version. `Journal` says what its like-named fields mean. Places are Golly's
// coordinates. Cell maps and trees are kept beside it, in this order: the base's, each edit's, the shortcut's, and each
// future edit's. `packed-cells.ts` and `packed-tree.ts` give their words.
//
// What each version added:
// 2. shaped soups, `isShowcase`, and the themes after the first eight.
// 3. edges other than `torus` and `dead`; Larger than Life, table, History and `W` rules.
// 4. `chosen`, `shift`, `soup.size` and each map's `origin`, in place of rooms, `home` and a pose from the corner.
// 5. trees, strings in `populations` and `goal`, `pose.fine`, Catagolue's soups, Super rules and `hashlife`.

import * as v from 'valibot';
import { FURTHEST } from '../topology/topology.ts';

const whole = v.pipe(v.number(), v.safeInteger());
const count = v.pipe(whole, v.minValue(0));
const coordinate = v.pipe(whole, v.minValue(-2 * FURTHEST), v.maxValue(2 * FURTHEST));
const point = v.object({ x: coordinate, y: coordinate });
const finite = v.pipe(v.number(), v.finite());
const partOfCell = v.pipe(v.number(), v.minValue(-0.5), v.maxValue(0.5));
const digits = v.pipe(v.string(), v.regex(/^\d{1,1000}$/));
/** Past 2⁵³ a generation is written as digits. */
const generation = v.pipe(
  v.union([count, digits]),
  v.transform((given) => BigInt(given)),
);
export { generation as STORED_GENERATION };

export function generationToJson(given: bigint): number | string {
  return given > Number.MAX_SAFE_INTEGER ? String(given) : Number(given);
}

/** For data that may hold a generation anywhere, as a stop condition does. `JSON.stringify` would throw. */
export function jsonWithGenerations(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'bigint' ? generationToJson(value) : value,
  );
}

/** A plain number as JavaScript spells it, which reads back exactly. */
const roundedCount = v.pipe(
  v.string(),
  v.check((text) => Number(text) >= 0),
);

/** An option is checked as one, once it is known to be there. */
const option = v.union([v.string(), v.number()]);
const choices = v.partial(v.object({ size: option, edges: v.string(), density: option }));

/** Up to version 3, an endless world's places were counted in a room, and a bounded one knew where on the plane it had been. */
const room = v.object({ size: v.string(), centre: v.optional(point) });
/** A `rule` that is a number is a place in `ruleFiles`. An endless side's length in `size` means nothing. */
const setup = { ...room.entries, rule: option, edges: v.string() };
/** A soup, a tree, or a cell map with the place of its (0, 0), which is the world's corner if none is given. */
const contents = {
  soup: v.optional(
    v.object({ seed: option, density: option, shape: v.optional(v.string()), size: v.optional(v.string()) }),
  ),
  origin: v.optional(point),
  tree: v.optional(v.literal(true)),
  room: v.optional(room),
};
/** An edit in a bounded world is only its generation. Then come a new setup, and an edit in an endless world. */
const changes = v.array(
  v.union([
    v.pipe(
      generation,
      v.transform((at) => ({ generation: at, origin: undefined, room: undefined })),
    ),
    v.object({ generation, ...setup, shift: v.optional(point) }),
    v.object({ generation, origin: contents.origin, room: contents.room }),
  ]),
);

export const STORED_SNAPSHOT = v.object({
  origin: v.object({
    start: v.string(),
    density: option,
    seed: option,
    isShowcase: v.optional(v.literal(true)),
    loaded: v.optional(v.boolean(), false),
    info: v.object({
      name: v.optional(v.string()),
      author: v.optional(v.string()),
      comments: v.array(v.string()),
    }),
    // Labels are not worth a world, and nor is the graph, so one that makes no sense is left out.
    frame: v.fallback(
      v.optional(v.object({ x: finite, y: finite, width: finite, height: finite, generation: finite })),
      undefined,
    ),
    home: v.optional(choices),
  }),
  base: v.object({ generation, ...setup, ...contents }),
  changes,
  shortcut: v.optional(v.object({ changes: count, generation, ...contents })),
  generation,
  future: v.optional(v.object({ changes, furthest: generation })),
  // The graph's counts, each as its generation and its population less those before. A string is the value itself.
  populations: v.fallback(v.optional(v.array(v.union([whole, roundedCount]))), []),
  settings: v.object({
    speed: option,
    appearance: v.record(v.string(), v.unknown()),
    chosen: v.optional(choices),
    engine: v.optional(v.string()),
    goal: v.optional(v.record(v.string(), v.union([v.number(), v.boolean(), generation])), {}),
    reseed: v.optional(v.boolean(), false),
  }),
  // The middle of the screen, what that lost in rounding, and CSS pixels to a cell.
  pose: v.object({
    x: finite,
    y: finite,
    fine: v.optional(v.object({ x: partOfCell, y: partOfCell })),
    zoom: v.pipe(finite, v.gtValue(0)),
  }),
  ruleFiles: v.optional(v.array(v.string()), []),
});

export type StoredSnapshot = v.InferOutput<typeof STORED_SNAPSHOT>;
export type StoredChange = StoredSnapshot['changes'][number];
export type StoredRoom = v.InferOutput<typeof room>;

// Finds spaceships that are leaving a room, as `src/lab/hunt/small/survey.ts` does. But nothing here can name a ship, so
// it takes for one whatever lies beyond a gap, has moved outwards since the last look, and has kept its population. The CPU
// checks that guess.
//
// Left, top, right and bottom are sides 0 to 3. Across, the unit is a strip, and down it is a quad.

const NO_OUTPOST = 0xffffffffu;
const ORIGIN = vec2u(STRIPS / 2, STRIP_QUADS / 2);
// So many empty units make a gap. It is wider than the CPU's, as a GPU has time to spare, and a mistake costs the CPU's.
const GAP = vec2u(2, 12);

// A bit for each unit that has life: a word of strips, and then the words of quads.
var<workgroup> filled: array<atomic<u32>, 1 + STRIP_BLOCKS>;
// The outermost unit on each side that has life, that has life asleep, and that has had life since the last look.
const LIFE = 0u;
const ASH = 4u;
const SEEN = 8u;
var<workgroup> boxes: array<atomic<u32>, 12>;
// On each side: the innermost unit of the outpost, and its population.
var<workgroup> outposts: array<u32, 4>;
var<workgroup> populations: array<atomic<u32>, 4>;
var<workgroup> leaving_side: atomic<u32>;

// The first four threads each watch a side, and keep here what they saw last time.
var<private> last_edge: u32;
var<private> last_population: u32;

fn stretch(box: u32, block: u32, mask: u32) {
  if (mask == 0) { return; }
  atomicMin(&boxes[box], strip);
  atomicMin(&boxes[box + 1], 32 * block + firstTrailingBit(mask));
  atomicMax(&boxes[box + 2], strip);
  atomicMax(&boxes[box + 3], 32 * block + firstLeadingBit(mask));
}

fn begin_survey() {
  if (strip < 12) { atomicStore(&boxes[strip], ORIGIN[strip % 2]); }
  if (strip <= STRIP_BLOCKS) { atomicStore(&filled[strip], 0u); }
  if (strip < 4) { atomicStore(&populations[strip], 0u); }
  atomicStore(&leaving_side, 0u);
  workgroupBarrier();
}

fn survey_block(block: u32, seen: u32) {
  let life = atomicLoad(&occupied[strip * STRIP_BLOCKS + block]);
  stretch(SEEN, block, seen | life);
  if (life == 0) { return; }
  atomicOr(&filled[0], 1u << strip);
  atomicOr(&filled[1 + block], life);
  stretch(LIFE, block, life);
  stretch(ASH, block, life & ~awake_in(block));
}

fn outpost_at(side: u32) -> u32 {
  let axis = side % 2;
  var inner = atomicLoad(&boxes[LIFE + side]);
  var empty = 0u;
  for (var unit = inner; unit != atomicLoad(&boxes[ASH + side]); unit += 1 - (side & 2)) {
    if (((atomicLoad(&filled[axis + unit / 32]) >> (unit % 32)) & 1) != 0) {
      inner = unit;
      empty = 0;
    } else {
      empty++;
      if (empty == GAP[axis]) { return inner; }
    }
  }
  return NO_OUTPOST;
}

// The quads of a block of the thread's own strip that lie in a side's outpost.
fn outpost_quads(side: u32, block: u32) -> u32 {
  let unit = outposts[side];
  if (side % 2 == 0) { return select(0u, 0xffffffffu, select(strip >= unit, strip <= unit, side == 0)); }
  let above = u32(clamp(i32(unit) + i32(side == 1) - i32(32 * block), 0, 32));
  let upper = select((1u << above) - 1, 0xffffffffu, above == 32);
  return select(~upper, upper, side == 1);
}

fn count_outpost(side: u32) {
  for (var block = 0u; block < STRIP_BLOCKS; block++) {
    let at = strip * STRIP_BLOCKS + block;
    for (var left = atomicLoad(&occupied[at]) & outpost_quads(side, block); left != 0; left &= left - 1) {
      atomicAdd(&populations[side], dot(countOneBits(rooms[front + 32 * at + firstTrailingBit(left)]), vec4u(1)));
    }
  }
}

// After a survey: one more than a side whose outpost seems to be leaving, or 0.
fn find_leaving_side() -> u32 {
  workgroupBarrier();
  if (strip < 4) { outposts[strip] = outpost_at(strip); }
  workgroupBarrier();
  for (var side = 0u; side < 4; side++) {
    if (outposts[side] != NO_OUTPOST) { count_outpost(side); }
  }
  workgroupBarrier();
  if (strip < 4) {
    let edge = atomicLoad(&boxes[LIFE + strip]);
    let population = atomicLoad(&populations[strip]);
    let has_advanced = select(edge > last_edge, edge < last_edge, strip < 2);
    if (population > 0 && population == last_population && has_advanced) { atomicMax(&leaving_side, strip + 1); }
    last_edge = edge;
    last_population = population;
  }
  workgroupBarrier();
  return agreed(atomicLoad(&leaving_side));
}

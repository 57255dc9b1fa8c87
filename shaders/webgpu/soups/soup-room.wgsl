// A small soup's room, and one pass over it. `src/engines/cpu/quads/quad-layout.ts` says what strips, quads and blocks are.
// A workgroup has one room and 32 threads. In a pass, each thread first lists what is awake in a strip of its own, and
// then takes its share of the whole list.

alias Word = u32;
const PLANES = 1;
#include rule

const STRIPS = 32u;
const STRIP_BLOCKS = {{STRIP_BLOCKS}}u;
const STRIP_QUADS = 32 * STRIP_BLOCKS;
const ROOM_QUADS = STRIPS * STRIP_QUADS;
const STRIP_WIDTH = vec4u(24);
const STRIP_CELLS = vec4u(0x0ffffff0);
const LEFT_EDGE = 0x000000f0u;
const RIGHT_EDGE = 0x0f000000u;
const LONGEST_LIST = 768u;

// Two copies of each room: a pass reads one and writes the other. They agree wherever a quad is asleep.
@group(0) @binding(1) var<storage, read_write> rooms: array<vec4u>;

// A mask for each block. A quad is stirred if it has changed, or if the near edge of one beside it has.
var<workgroup> stirred: array<atomic<u32>, STRIPS * STRIP_BLOCKS>;
var<workgroup> occupied: array<atomic<u32>, STRIPS * STRIP_BLOCKS>;
var<workgroup> list: array<u32, LONGEST_LIST>;
var<workgroup> listed: atomic<u32>;
// The sum of a hash of each quad that has been stepped since it was last cleared.
var<workgroup> signature: atomic<u32>;
var<workgroup> announcement: u32;

var<private> strip: u32;
var<private> front: u32;
var<private> back: u32;

// Gives every thread the value that the first has. WGSL allows a barrier only in a loop that such a value ends.
fn agreed(value: u32) -> u32 {
  if (strip == 0) { announcement = value; }
  return workgroupUniformLoad(&announcement);
}

// One block's mask of the quads that the next pass will step.
fn awake_in(block: u32) -> u32 {
  let at = strip * STRIP_BLOCKS + block;
  let own = atomicLoad(&stirred[at]);
  var awake = own | (own << 1) | (own >> 1);
  if (block > 0) { awake |= atomicLoad(&stirred[at - 1]) >> 31; }
  if (block < STRIP_BLOCKS - 1) { awake |= atomicLoad(&stirred[at + 1]) << 31; }
  return awake;
}

// Gives the length of the list. It is more than the list can hold if a quad is so near a wall that it cannot be stepped.
fn list_awake_quads() -> u32 {
  var count = 0u;
  #each b in STRIP_BLOCKS: let awake$b = awake_in($b); count += countOneBits(awake$b);
  let is_at_wall = ((awake0 & 1) | (awake{{LAST_BLOCK}} >> 31)) != 0 || (count > 0 && (strip == 0 || strip == STRIPS - 1));
  var at = atomicAdd(&listed, select(count, LONGEST_LIST + 1, is_at_wall));
  #each b in STRIP_BLOCKS: at = list_block(at, $b, awake$b);
  workgroupBarrier();
  return agreed(atomicLoad(&listed));
}

fn list_block(first: u32, block: u32, awake: u32) -> u32 {
  var at = first;
  for (var left = awake; left != 0; left &= left - 1) {
    list[min(at, LONGEST_LIST - 1)] = strip * STRIP_QUADS + 32 * block + firstTrailingBit(left);
    at++;
  }
  return at;
}

// A quad, with its spare bits filled from the strips on each side.
fn gathered(quad: u32) -> vec4u {
  let at = front + quad;
  return rooms[at] | (rooms[at - STRIP_QUADS] >> STRIP_WIDTH) | (rooms[at + STRIP_QUADS] << STRIP_WIDTH);
}

fn sums_of(cells: u32) -> Row {
  return row_of(cells * 2, cells, cells >> 1);
}

// Four generations. Each spoils a row at the top and the bottom of the twelve, and a column at each side.
fn stepped(quad: u32) -> vec4u {
  let above = gathered(quad - 1);
  let own = gathered(quad);
  let below = gathered(quad + 1);
  var rows = array<u32, 12>(above.x, above.y, above.z, above.w, own.x, own.y, own.z, own.w, below.x, below.y, below.z, below.w);
  #each y in 10: rows[$y] = next_row(rows[$y], rows[$y + 1], rows[$y + 2]);
  #each y in 8: rows[$y] = next_row(rows[$y], rows[$y + 1], rows[$y + 2]);
  #each y in 6: rows[$y] = next_row(rows[$y], rows[$y + 1], rows[$y + 2]);
  #each y in 4: rows[$y] = next_row(rows[$y], rows[$y + 1], rows[$y + 2]);
  return vec4u(rows[0], rows[1], rows[2], rows[3]) & STRIP_CELLS;
}

fn next_row(above: u32, middle: u32, below: u32) -> u32 {
  return apply_rule(sums_of(above), sums_of(middle), sums_of(below), array<Word, PLANES>())[0];
}

fn step_quad(quad: u32) {
  let cells = stepped(quad);
  let differences = cells ^ rooms[front + quad];
  let changed = differences.x | differences.y | differences.z | differences.w;
  rooms[back + quad] = cells;
  if (changed == 0) { return; }
  let block = quad / 32;
  let bit = 1u << (quad % 32);
  atomicOr(&stirred[block], bit);
  if ((changed & LEFT_EDGE) != 0) { atomicOr(&stirred[block - STRIP_BLOCKS], bit); }
  if ((changed & RIGHT_EDGE) != 0) { atomicOr(&stirred[block + STRIP_BLOCKS], bit); }
  if (any(cells != vec4u()) != any(cells != differences)) { atomicXor(&occupied[block], bit); }
  atomicAdd(&signature, dot(cells, vec4u(0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f)) * (2 * quad + 1));
}

fn step_listed_quads(count: u32) {
  #each b in STRIP_BLOCKS: atomicStore(&stirred[strip * STRIP_BLOCKS + $b], 0u);
  workgroupBarrier();
  for (var at = strip; at < count; at += STRIPS) { step_quad(list[at]); }
  let written = back;
  back = front;
  front = written;
  storageBarrier();
  workgroupBarrier();
}

// Empties some quads of a block of the thread's own strip, in both copies.
fn erase(block: u32, mask: u32) {
  let at = strip * STRIP_BLOCKS + block;
  // A quad that has just been emptied is stirred, and still has cells in the other copy.
  let used = (atomicAnd(&occupied[at], ~mask) | atomicAnd(&stirred[at], ~mask)) & mask;
  for (var left = used; left != 0; left &= left - 1) {
    let quad = 32 * at + firstTrailingBit(left);
    rooms[front + quad] = vec4u();
    rooms[back + quad] = vec4u();
  }
}

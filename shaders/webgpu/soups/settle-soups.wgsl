// Runs small soups for as long as that is simple, and reports each one to the CPU, which checks the report, finishes the
// soup if need be, and names what is left. `src/engines/soups/reports.ts` has the form of a report.
// Each workgroup takes soup after soup until there are none, so a long-lived one holds up no other.

#include soup-room
#include soup-outposts

const PASSES_BETWEEN_LOOKS = {{PASSES_BETWEEN_LOOKS}}u;
// A dispatch lasts as long as its longest soup, so the CPU finishes the few that live longer than this.
const MOST_LOOKS = 160u;
const LOG_WORDS = {{LOG_WORDS}}u;
const QUAD_WORDS = 5u;

struct Numbers {
  soup_count: u32,
  // How many cells each bit of a digest stands for.
  copies: u32,
  // Spent on nothing, to find out whether the driver cuts long work short.
  idle_turns: u32,
}

@group(0) @binding(0) var<uniform> numbers: Numbers;
// The SHA-256 of each soup's seed.
@group(0) @binding(2) var<storage, read> digests: array<u32>;
// The cells of each bit of a digest, each as 32 times its row in the room, plus its bit. A row of 0 stands for no cell.
@group(0) @binding(3) var<storage, read> places: array<u32>;
// How many soups have been taken, and how many words of reports have been handed out.
@group(0) @binding(4) var<storage, read_write> counters: array<atomic<u32>>;
// Each workgroup's log of the soup that it has.
@group(0) @binding(5) var<storage, read_write> logs: array<u32>;
@group(0) @binding(6) var<storage, read_write> reports: array<u32>;

var<workgroup> quads_written: atomic<u32>;
var<private> log_start: u32;
var<private> log_length: u32;

fn sow(soup: u32) {
  for (var bit = 0u; bit < 256; bit++) {
    if (((digests[8 * soup + bit / 32] >> (bit % 32)) & 1) == 0) { continue; }
    for (var copy = 0u; copy < numbers.copies; copy++) {
      let place = places[bit * numbers.copies + copy];
      let quad = place / 128;
      if (place == 0 || quad / STRIP_QUADS != strip) { continue; }
      rooms[front + quad] |= select(vec4u(), vec4u(1u << (place % 32)), vec4u(0, 1, 2, 3) == vec4u(place / 32 % 4));
      atomicOr(&occupied[quad / 32], 1u << (quad % 32));
      #each across in 3: atomicOr(&stirred[quad / 32 + $across * STRIP_BLOCKS - STRIP_BLOCKS], 1u << (quad % 32));
    }
  }
  storageBarrier();
  workgroupBarrier();
}

// Moves the occupied quads of a side's outpost to the log, after their number. Too many make the log too long to report.
fn log_outpost(side: u32) {
  for (var block = 0u; block < STRIP_BLOCKS; block++) {
    let at = strip * STRIP_BLOCKS + block;
    let outpost = outpost_quads(side, block);
    for (var left = atomicLoad(&occupied[at]) & outpost; left != 0; left &= left - 1) {
      let quad = 32 * at + firstTrailingBit(left);
      let place = log_start + min(log_length + 1 + QUAD_WORDS * atomicAdd(&quads_written, 1u), LOG_WORDS - QUAD_WORDS);
      logs[place] = quad;
      #each y in 4: logs[place + 1 + $y] = rooms[front + quad][$y];
    }
    erase(block, outpost);
  }
  storageBarrier();
  workgroupBarrier();
  let count = agreed(atomicLoad(&quads_written));
  log_word(count);
  log_length += QUAD_WORDS * count;
  atomicStore(&quads_written, 0u);
}

fn log_word(word: u32) {
  if (strip == 0) { logs[log_start + min(log_length, LOG_WORDS - 1)] = word; }
  log_length++;
}

// Runs the soup until it sleeps, seems to repeat, is too large or is too old. Gives the number of passes.
fn run_soup() -> u32 {
  var passes = 0u;
  var last_signature = 0u;
  for (var look = 0u; look < MOST_LOOKS; look++) {
    #each b in STRIP_BLOCKS: var seen$b = 0u;
    var is_over = false;
    for (var step = 0u; step < PASSES_BETWEEN_LOOKS; step++) {
      #each b in STRIP_BLOCKS: seen$b |= atomicLoad(&occupied[strip * STRIP_BLOCKS + $b]);
      let count = list_awake_quads();
      if (strip == 0) { atomicStore(&listed, 0u); }
      is_over = count == 0 || count > LONGEST_LIST;
      if (is_over) { break; }
      if (strip == 0) { atomicStore(&signature, 0u); }
      step_listed_quads(count);
      passes++;
    }
    begin_survey();
    #each b in STRIP_BLOCKS: survey_block($b, seen$b);
    let leaving = select(find_leaving_side(), 0u, is_over);
    let seen = vec4u(atomicLoad(&boxes[SEEN]), atomicLoad(&boxes[SEEN + 1]), atomicLoad(&boxes[SEEN + 2]), atomicLoad(&boxes[SEEN + 3]));
    log_word(seen.x | (seen.y << 5) | (seen.z << 13) | (seen.w << 18) | (leaving << 26));
    if (leaving != 0) { log_outpost(leaving - 1); }
    let latest = agreed(atomicLoad(&signature));
    if (is_over || latest == last_signature) { break; }
    last_signature = latest;
  }
  return passes;
}

// Leaves the room empty. A soup for which there is no space gets no report.
fn report(soup: u32, passes: u32) {
  var own_quads = 0u;
  #each b in STRIP_BLOCKS: own_quads += countOneBits(atomicLoad(&occupied[strip * STRIP_BLOCKS + $b]));
  let earlier_quads = atomicAdd(&quads_written, own_quads);
  storageBarrier();
  workgroupBarrier();
  let quads = atomicLoad(&quads_written);
  let length = 3 + log_length + QUAD_WORDS * quads;
  var taken = 0u;
  if (strip == 0) { taken = atomicAdd(&counters[1], length); }
  let start = numbers.soup_count + agreed(taken);
  let fits = log_length < LOG_WORDS && start + length <= arrayLength(&reports);
  if (strip == 0) {
    atomicStore(&quads_written, 0u);
    reports[soup] = select(0u, start, fits);
  }
  if (fits) {
    if (strip == 0) {
      reports[start] = passes;
      reports[start + 1] = log_length;
      reports[start + 2 + log_length] = quads;
    }
    for (var at = strip; at < log_length; at += STRIPS) { reports[start + 2 + at] = logs[log_start + at]; }
  }
  var place = start + 3 + log_length + QUAD_WORDS * earlier_quads;
  for (var block = 0u; block < STRIP_BLOCKS; block++) {
    let at = strip * STRIP_BLOCKS + block;
    for (var left = select(0u, atomicLoad(&occupied[at]), fits); left != 0; left &= left - 1) {
      let quad = 32 * at + firstTrailingBit(left);
      reports[place] = quad;
      #each y in 4: reports[place + 1 + $y] = rooms[front + quad][$y];
      place += QUAD_WORDS;
    }
    erase(block, 0xffffffffu);
  }
  storageBarrier();
}

@compute @workgroup_size(STRIPS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  strip = thread;
  front = 2 * ROOM_QUADS * group.x;
  back = front + ROOM_QUADS;
  log_start = LOG_WORDS * group.x;
  for (var turn = 0u; turn < numbers.idle_turns; turn++) { last_edge = 33 * last_edge + turn; }
  loop {
    var taken = 0u;
    if (strip == 0) { taken = atomicAdd(&counters[0], 1u); }
    let soup = agreed(taken);
    if (soup >= numbers.soup_count) { break; }
    log_length = 0;
    last_population = 0;
    sow(soup);
    report(soup, run_soup());
  }
}

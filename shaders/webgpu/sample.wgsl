// Finds the tone and the memory of each block of a window.
// This repeats the functions of `src/engines/tones.ts`, which explains them.

#include strength
#include pick-state

const TRAIL = {{TRAIL}};
const DYING = {{DYING}};
const SETTLED = {{SETTLED}};
const FRESH = {{FRESH}};
const HAD_LIFE = 128;
const UNKNOWN = 256;

@group(1) @binding(4) var warmths: texture_2d<u32>;
@group(1) @binding(5) var contrast: texture_2d<u32>;
@group(1) @binding(6) var previous: texture_2d<u32>;

fn spread(place: i32) -> vec3i {
  let ends = vec2(7 - 2 * place, 2 * place + 1) * vec2(7 - 2 * place, 2 * place + 1);
  return vec3(ends.x, 128 - ends.x - ends.y, ends.y);
}

fn warmth_at(pixel: vec2i) -> i32 {
  // Four squares lie before the window, and the spline begins one back.
  let place = pixel + 12 + view.window_corner % 4;
  let across = spread(place.x & 3);
  let down = spread(place.y & 3);
  var sum = 0;
  #each y in 3: #each x in 3: sum += across[$x] * down[$y] * i32(textureLoad(warmths, place / 4 + vec2($x, $y), 0).x);
  return sum >> 14;
}

fn memory_of(cell: vec2i) -> i32 {
  let block = min(cell, world.size - 1) >> vec2(sampling.previous_level);
  let place = (block - sampling.previous_corner + sampling.previous_blocks) % sampling.previous_blocks;
  return select(UNKNOWN, i32(textureLoad(previous, place, 0).y), all(place < sampling.previous_size));
}

fn recall(block: vec2i) -> i32 {
  let corner = block << vec2(view.level);
  if (sampling.previous_level == view.level) {
    return memory_of(corner);
  }
  if (sampling.previous_level > view.level) {
    let memory = memory_of(corner);
    return UNKNOWN + select(0, memory, sampling.is_enlargement == 1 && memory < HAD_LIFE);
  }
  var freshness = 0;
  #each y in 2: #each x in 2: freshness = max(freshness, memory_of(corner + vec2($x, $y) * ((1 << view.level) >> 1)) & FRESH);
  return UNKNOWN + freshness;
}

fn next_memory(has_life: bool, stir: i32, memory: i32) -> i32 {
  let is_known = memory < UNKNOWN;
  let has_flipped = is_known && has_life != (memory >= HAD_LIFE);
  let faded = max(0, (memory & FRESH) - sampling.fade);
  if (has_flipped && !has_life && sampling.is_later == 0) {
    return 0;
  }
  let by_age = view.level == 0 && sampling.is_timed == 1;
  return select(0, HAD_LIFE, has_life) + select(max(stir, faded), select(faded, FRESH, has_flipped), by_age && is_known);
}

fn brighten(tone: i32, share: i32) -> i32 {
  return tone + (((255 - tone) * share) >> 8);
}

fn tone_of_cell(state: i32, freshness: i32, warmth: i32) -> i32 {
  if (state > 1) {
    return DYING - (DYING - TRAIL) * (state - 2) / (sampling.states - 2);
  }
  if (state == 0) {
    return (brighten((freshness * 3) >> 1, select(warmth, 0, sampling.colour_by == BY_AGE)) * TRAIL) >> 8;
  }
  switch (sampling.colour_by) {
    case BY_AGE: { return SETTLED + ((freshness * 96) >> 7); }
    case BY_DENSITY: { return SETTLED + ((warmth * 96) >> 8); }
    default: { return SETTLED + min(95, (freshness * 3 + warmth * 2) >> 3); }
  }
}

fn tone_of_block(density: i32, flame: i32, freshness: i32, warmth: i32) -> i32 {
  let ash = select(0, 22 + min(density, 10) + min(density >> 2, 24), density > 0);
  if (sampling.colour_by == BY_DENSITY) {
    return brighten(max(ash, freshness >> 1), warmth);
  }
  return brighten(brighten(max(ash, (freshness * 7) >> 3), (warmth * 5) >> 3), flame);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec2u {
  let pixel = vec2i(position.xy);
  let block = block_at(pixel);
  let value = read_block(block);
  if (sampling.is_tone_state == 1) {
    if (view.level == 0 || value == 0) {
      return vec2u(value, 0);
    }
    return vec2u(pick_state(block), 0);
  }
  let warmth = warmth_at(pixel);
  var flame = 0;
  var stir = FRESH;
  if (sampling.colour_by != BY_DENSITY) {
    let activity = activity_at(pixel);
    let typical = i32(textureLoad(contrast, vec2i(), 0).w);
    flame = 240 * activity * activity / (activity * activity + typical * typical);
    stir = min(FRESH, select(flame + (flame >> 1), select(FRESH * flame, FRESH, sampling.states > 2), view.level == 0));
  }
  let has_life = select(value > 0, value == 1, view.level == 0);
  let memory = next_memory(has_life, select(0, stir, has_life), recall(block));
  if (view.level == 0) {
    return vec2u(vec2(tone_of_cell(i32(value), memory & FRESH, warmth), memory));
  }
  return vec2u(vec2(tone_of_block(density_of(block, value), flame, memory & FRESH, warmth), memory));
}

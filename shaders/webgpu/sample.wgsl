// Finds the tone of each block of a window.
// This repeats the tone functions of `src/engines/sampling.ts`, which explains them.

#include blocks
#include cover

const SPARSE = {{SPARSE}}u;
const TRAIL = {{TRAIL}}u;
const DYING = {{DYING}}u;
const SETTLED = {{SETTLED}}u;
const LIVE = {{LIVE}}u;
const NEWBORN = {{NEWBORN}}u;
const NO_TONE = 256u;

@group(1) @binding(3) var previous_tones: texture_2d<u32>;

fn tone_of_cell(state: u32, previous: u32) -> u32 {
  if (state > 1) {
    return DYING - (DYING - 32) * (state - 2) / (view.states - 2);
  }
  if (previous == NO_TONE) {
    return state * LIVE;
  }
  if (state == 1) {
    return select(SETTLED + (((previous - SETTLED) * view.persistence) >> 8), NEWBORN, previous < SETTLED);
  }
  if (previous > TRAIL) {
    return select(TRAIL, 0, view.persistence == 256);
  }
  return (previous * view.persistence) >> 8;
}

fn tone_of_block(count: u32, area: u32, previous: u32) -> u32 {
  if (count > 0) {
    let density = count * 255 / area;
    return min(255, min(SPARSE + 4 * density, 100 + density + (density >> 2)));
  }
  if (previous == NO_TONE || (previous >= SPARSE && view.persistence == 256)) {
    return 0;
  }
  return (min(previous, SPARSE) * view.persistence) >> 8;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) u32 {
  let pixel = vec2i(position.xy);
  let before = (pixel + view.shift) % view.world_blocks;
  let previous = select(NO_TONE, textureLoad(previous_tones, before, 0).x, all(before < view.previous_size));
  let block = block_at(pixel);
  let value = read_block(block);
  let side = 1 << view.level;
  let extent = min(vec2i(side), world.size - block * side);

  if (view.level == 0) {
    return tone_of_cell(value, previous);
  }
  return tone_of_block(value, u32(extent.x * extent.y), previous);
}

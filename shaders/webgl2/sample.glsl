// Finds the tone of each block of a window.
// This repeats the tone functions of `src/engines/sampling.ts`, which explains them.

#include blocks

const uint SPARSE = {{SPARSE}}u;
const uint TRAIL = {{TRAIL}}u;
const uint DYING = {{DYING}}u;
const uint SETTLED = {{SETTLED}}u;
const uint LIVE = {{LIVE}}u;
const uint NEWBORN = {{NEWBORN}}u;
const uint NO_TONE = 256u;

uniform usampler2D previous_tones;
uniform ivec2 shift;
uniform ivec2 previous_size;
uniform uint persistence;
uniform uint states;

out uvec4 tone;

uint tone_of_cell(uint state, uint previous) {
  if (state > 1u) return DYING - (DYING - 32u) * (state - 2u) / (states - 2u);
  if (previous == NO_TONE) return state * LIVE;
  if (state == 1u) return previous < SETTLED ? NEWBORN : SETTLED + (((previous - SETTLED) * persistence) >> 8);
  if (previous > TRAIL) return persistence == 256u ? 0u : TRAIL;
  return (previous * persistence) >> 8;
}

uint tone_of_block(uint count, uint area, uint previous) {
  if (count > 0u) {
    uint density = count * 255u / area;
    return min(255u, min(SPARSE + 4u * density, 100u + density + (density >> 2)));
  }
  if (previous == NO_TONE || (previous >= SPARSE && persistence == 256u)) return 0u;
  return (min(previous, SPARSE) * persistence) >> 8;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 before = (pixel + shift) % world_blocks;
  uint previous = all(lessThan(before, previous_size)) ? texelFetch(previous_tones, before, 0).x : NO_TONE;
  ivec2 block = block_at(pixel);
  uint value = read_block(block);
  ivec2 extent = min(ivec2(1 << level), world_size - (block << level));
  tone = uvec4(level == 0 ? tone_of_cell(value, previous) : tone_of_block(value, uint(extent.x * extent.y), previous));
}

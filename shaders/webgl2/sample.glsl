// Finds the tone and the memory of each block of a window.
// This repeats the functions of `src/engines/tones.ts`, which explains them.

#include strength

const int TRAIL = {{TRAIL}};
const int DYING = {{DYING}};
const int SETTLED = {{SETTLED}};
const int FRESH = {{FRESH}};
const int HAD_LIFE = 128;
const int NO_MEMORY = 256;

uniform usampler2D heat;
uniform usampler2D contrast;
uniform usampler2D previous;

out uvec4 result;

ivec3 spread(int place) {
  ivec2 ends = ivec2(7 - 2 * place, 2 * place + 1);
  ends *= ends;
  return ivec3(ends.x, 128 - ends.x - ends.y, ends.y);
}

int warmth_at(ivec2 pixel, int low, int span) {
  ivec2 place = pixel + window_corner % 4;
  ivec3 across = spread(place.x & 3);
  ivec3 down = spread(place.y & 3);
  int sum = 0;
  int above;
  #each y in 3: #each x in 3: above = max(0, int(texelFetch(heat, place / 4 + ivec2($x, $y), 0).x) - low); sum += across[$x] * down[$y] * (255 * above / (above + span));
  return sum >> 14;
}

int memory_of(ivec2 cell) {
  ivec2 block = min(cell, world_size - 1) >> previous_level;
  ivec2 place = (block - previous_corner + previous_blocks) % previous_blocks;
  return all(lessThan(place, previous_size)) ? int(texelFetch(previous, place, 0).y) : NO_MEMORY;
}

int recall(ivec2 block) {
  ivec2 corner = block << level;
  if (previous_level == level) return memory_of(corner);
  int freshness = 0;
  #each y in 2: #each x in 2: freshness = max(freshness, memory_of(corner + ivec2($x, $y) * ((1 << level) >> 1)) & FRESH);
  return NO_MEMORY + freshness;
}

int next_memory(bool has_life, int stir, int memory) {
  bool is_known = memory < NO_MEMORY;
  bool has_flipped = is_known && has_life != (memory >= HAD_LIFE);
  int faded = max(0, (memory & FRESH) - fade);
  if (has_flipped && !has_life && !is_later) return 0;
  bool by_age = colour_by == BY_AGE && level == 0;
  return (has_life ? HAD_LIFE : 0) + (by_age && is_known ? (has_flipped ? FRESH : faded) : max(stir, faded));
}

int brighten(int tone, int share) {
  return tone + (((255 - tone) * share) >> 8);
}

int tone_of_cell(int state, int freshness, int warmth) {
  if (state > 1) return DYING - (DYING - TRAIL) * (state - 2) / (states - 2);
  if (state == 0) return (brighten((freshness * 3) >> 1, colour_by == BY_AGE ? 0 : warmth) * TRAIL) >> 8;
  if (colour_by == BY_AGE) return SETTLED + ((freshness * 96) >> 7);
  if (colour_by == BY_DENSITY) return SETTLED + ((warmth * 96) >> 8);
  return SETTLED + min(95, (freshness * 3 + warmth * 2) >> 3);
}

int tone_of_block(int density, int flame, int freshness, int warmth) {
  int ash = density > 0 ? 24 + min(density, 10) + min(density >> 2, 32) : 0;
  if (colour_by == BY_DENSITY) return min(255, max(ash, freshness >> 2) + ((warmth * 7) >> 3));
  return brighten(brighten(max(ash, (freshness * 3) >> 2), (warmth * 5) >> 3), flame);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 block = block_at(pixel);
  uint value = read_block(block);
  ivec4 levels = ivec4(texelFetch(contrast, ivec2(0), 0));
  int warmth = warmth_at(pixel, levels.x, levels.y);
  int density = density_of(block, value);
  int strength = colour_by == BY_DENSITY ? density : activity_at(pixel);
  bool has_life = level == 0 ? value == 1u : value > 0u;
  int memory = next_memory(has_life, has_life && strength > 0 ? FRESH : 0, recall(block));
  int tone = level == 0
    ? tone_of_cell(int(value), memory & FRESH, warmth)
    : tone_of_block(density, 255 * strength / (strength + levels.z), memory & FRESH, warmth);
  result = uvec4(tone, memory, 0, 0);
}

// Finds the tone and the memory of each block of a window.
// This repeats the functions of `src/engines/tones.ts`, which explains them.

#include strength
#include pick-state

const int TRAIL = {{TRAIL}};
const int DYING = {{DYING}};
const int SETTLED = {{SETTLED}};
const int FRESH = {{FRESH}};
const int HAD_LIFE = 128;
const int UNKNOWN = 256;

uniform usampler2D warmths;
uniform usampler2D contrast;
uniform usampler2D previous;

out uvec4 result;

ivec3 spread(int place) {
  ivec2 ends = ivec2(7 - 2 * place, 2 * place + 1);
  ends *= ends;
  return ivec3(ends.x, 128 - ends.x - ends.y, ends.y);
}

int warmth_at(ivec2 pixel) {
  ivec2 place = pixel + 12 + window_corner % 4;
  ivec3 across = spread(place.x & 3);
  ivec3 down = spread(place.y & 3);
  int sum = 0;
  #each y in 3: #each x in 3: sum += across[$x] * down[$y] * int(texelFetch(warmths, place / 4 + ivec2($x, $y), 0).x);
  return sum >> 14;
}

int memory_of(ivec2 cell) {
  ivec2 block = min(cell, world_size - 1) >> previous_level;
  ivec2 place = (block - previous_corner + previous_blocks) % previous_blocks;
  return all(lessThan(place, previous_size)) ? int(texelFetch(previous, place, 0).y) : UNKNOWN;
}

int recall(ivec2 block) {
  ivec2 corner = block << level;
  if (previous_level == level) return memory_of(corner);
  if (previous_level > level) {
    int memory = memory_of(corner);
    return UNKNOWN + (is_enlargement && memory < HAD_LIFE ? memory : 0);
  }
  int freshness = 0;
  #each y in 2: #each x in 2: freshness = max(freshness, memory_of(corner + ivec2($x, $y) * ((1 << level) >> 1)) & FRESH);
  return UNKNOWN + freshness;
}

int next_memory(bool has_life, int stir, int memory) {
  bool is_known = memory < UNKNOWN;
  bool has_flipped = is_known && has_life != (memory >= HAD_LIFE);
  int faded = max(0, (memory & FRESH) - fade);
  if (has_flipped && !has_life && !is_later) return 0;
  bool by_age = level == 0 && is_timed;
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
  int ash = density > 0 ? 22 + min(density, 10) + min(density >> 2, 24) : 0;
  if (colour_by == BY_DENSITY) return brighten(max(ash, freshness >> 1), warmth);
  return brighten(brighten(max(ash, (freshness * 7) >> 3), (warmth * 5) >> 3), flame);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 block = block_at(pixel);
  uint value = read_block(block);
  if (is_tone_state) {
    result = uvec4(level == 0 || value == 0u ? value : pick_state(block), 0, 0, 0);
    return;
  }
  int warmth = warmth_at(pixel);
  int flame = 0;
  int stir = FRESH;
  if (colour_by != BY_DENSITY) {
    int activity = activity_at(pixel);
    int typical = int(texelFetch(contrast, ivec2(0), 0).w);
    flame = 240 * activity * activity / (activity * activity + typical * typical);
    stir = min(FRESH, level > 0 ? flame + (flame >> 1) : states > 2 ? FRESH : FRESH * flame);
  }
  bool has_life = level == 0 ? value == 1u : value > 0u;
  int memory = next_memory(has_life, has_life ? stir : 0, recall(block));
  int tone = level == 0
    ? tone_of_cell(int(value), memory & FRESH, warmth)
    : tone_of_block(density_of(block, value), flame, memory & FRESH, warmth);
  result = uvec4(tone, memory, 0, 0);
}

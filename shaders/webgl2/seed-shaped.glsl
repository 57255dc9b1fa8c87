// Fills tiles with a soup whose density follows a map. This repeats `src/cells/shaped-soup.ts`, which explains it.

#include world

const int NO_SYMMETRY = 0;
const int MIRRORED = 1;
const int PINWHEEL = 2;

uniform uint soup_key;
uniform int symmetry;
uniform ivec2 box_corner;
uniform uvec2 box_size;
uniform uvec2 map_size;
uniform usampler2D thresholds;
uniform int output_plane;

layout(location = 0) out uvec4 rows[FOLD];

// Cells that are images of one another have the same place.
uvec2 place_in_box(ivec2 cell) {
  if (symmetry == NO_SYMMETRY) return uvec2(cell - box_corner);
  ivec2 offset = 2 * cell + 1 - world_size;
  uvec2 away = uvec2(abs(offset)) >> 1;
  bool is_turned = symmetry == PINWHEEL && offset.x != 0 && offset.y != 0;
  bool is_exchanged = is_turned ? (offset.x ^ offset.y) < 0 : symmetry != MIRRORED && away.y > away.x;
  return is_exchanged ? away.yx : away;
}

uint blend(uint first, uint second, uint share) {
  return (first * (256u - share) + second * share) >> 8;
}

uint map_at(uint x, uint y) {
  return texelFetch(thresholds, ivec2(x, y), 0).r;
}

uint threshold_at(uvec2 place) {
  uvec2 position = place * map_size * 256u / box_size;
  uvec2 near = position >> 8;
  uvec2 far = (near + 1u) * uvec2(notEqual(near + 1u, map_size));
  uint above = blend(map_at(near.x, near.y), map_at(far.x, near.y), position.x & 255u);
  uint below = blend(map_at(near.x, far.y), map_at(far.x, far.y), position.x & 255u);
  return blend(above, below, position.y & 255u);
}

uvec4 soup_texel(int column, int y) {
  uvec4 texel = uvec4(0);
  for (int index = 0; index < 128; index++) {
    uvec2 place = place_in_box(ivec2(128 * column + index, y));
    // As unsigned numbers, negative ones are too large.
    if (all(lessThan(place, box_size))) {
      uint random = scramble(scramble(uvec4(place.y << 16 | place.x)) ^ soup_key).x >> 16;
      uvec4 word = uvec4(equal(ivec4(index >> 5), ivec4(0, 1, 2, 3)));
      texel |= word * (uint(random < threshold_at(place)) << (index & 31));
    }
  }
  return texel;
}

void main() {
  ivec2 corner = fragment_corner();
  uvec4 texels[FOLD];
  for (int row = 0; row < FOLD; row++) {
    texels[row] = output_plane == 0 ? soup_texel(corner.x, corner.y + row) : uvec4(0);
  }
  #each row in FOLD: rows[$row] = texels[$row] & inside_mask(corner.x);
}

// Fills tiles with a soup. This repeats `soupWord` in `src/cells/soup.ts`, which explains it.

#include world

uniform uint soup_key;
uniform uint threshold;
uniform int output_plane;

layout(location = 0) out uvec4 rows[FOLD];

uvec4 soup_texel(int column, int y) {
  uvec4 counters = (uvec4(0, 1, 2, 3) + uint(4 * column)) * 16u | uint(y) << 15;
  uvec4 words = uvec4(threshold == 65536u ? 0xffffffffu : 0u);
  for (uint digit = 0u; digit < 16u; digit++) {
    // Below the lowest set digit, a round would only AND into zero.
    if ((threshold & ((2u << digit) - 1u)) != 0u) {
      uvec4 random = scramble(scramble(counters | digit) ^ soup_key);
      words = ((threshold >> digit) & 1u) == 1u ? words | random : words & random;
    }
  }
  return words;
}

void main() {
  ivec2 corner = fragment_corner();
  uvec4 inside = inside_mask(corner.x) * uint(output_plane == 0);
  #each row in FOLD: rows[$row] = inside & soup_texel(corner.x, corner.y + $row);
}

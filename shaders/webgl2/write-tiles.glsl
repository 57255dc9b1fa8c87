// Moves packed tiles into a rectangle of the world. Each row of `packed_tiles` is one plane of one tile.

#include world

uniform usampler2D packed_tiles;
// The rectangle's corner and width in tiles, and the place of its first tile in the list.
uniform ivec4 run;
uniform int output_plane;

layout(location = 0) out uvec4 rows[FOLD];

void main() {
  ivec2 corner = fragment_corner();
  ivec2 tile = corner / TILE_TEXELS - run.xy;
  ivec2 offset = corner % TILE_TEXELS;
  ivec2 first = ivec2(2 * offset.y + offset.x, (run.w + tile.y * run.z + tile.x) * PLANES + output_plane);
  uvec4 inside = inside_mask(corner.x);
  #each row in FOLD: rows[$row] = inside & texelFetch(packed_tiles, first + ivec2(2 * $row, 0), 0);
}

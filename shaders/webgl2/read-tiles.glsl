// Packs a rectangle of the world's tiles. Each row of the target is one plane of one tile.

#include world

// The rectangle's corner and width in tiles, and the place of its first tile in the list.
uniform ivec4 run;

out uvec4 texel;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int index = pixel.y / PLANES - run.w;
  ivec2 corner = (run.xy + ivec2(index % run.z, index / run.z)) * TILE_TEXELS;
  texel = load_texel(corner.x + (pixel.x & 1), corner.y + (pixel.x >> 1), pixel.y % PLANES);
}

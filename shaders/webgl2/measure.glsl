// The lower level of the density pyramid. A fragment takes 32 rows of one texel, which is four 32×32 blocks side
// by side, and gives each a count and a hash.

#include world

layout(location = 0) out uvec4 counts;
layout(location = 1) out uvec4 hashes;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 count = uvec4(0u);
  uvec4 hash = (uvec4(1, 2, 3, 4) + uint(pixel.y * 2048 + pixel.x * 4)) * 0x85ebca6bu;
  for (int row = 0; row < 32; row++) {
    uvec4 occupied = uvec4(0u);
    for (int plane = 0; plane < PLANES; plane++) {
      uvec4 texel = load_texel(pixel.x, pixel.y * 32 + row, plane);
      occupied |= texel;
      hash = (hash ^ (hash >> 15) ^ texel) * 0x9e3779b1u;
    }
    count += count_bits(occupied);
  }
  counts = count;
  // An empty block adds nothing, so that it is the same as one that was never measured.
  hashes = scramble(hash) * min(count, 1u);
}

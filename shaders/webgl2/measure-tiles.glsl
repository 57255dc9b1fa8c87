// The upper level of the density pyramid: a fragment adds up a tile's blocks. Fragments cannot share memory, so
// this takes a second pass where WebGPU needs only a barrier.

uniform usampler2D block_counts;
uniform usampler2D block_hashes;

out uvec4 stats;

void main() {
  uvec4 counts = uvec4(0u);
  uvec4 hashes = uvec4(0u);
  for (int index = 0; index < 16; index++) {
    ivec2 texel = ivec2(gl_FragCoord.xy) * ivec2(2, 8) + ivec2(index & 1, index >> 1);
    counts += texelFetch(block_counts, texel, 0);
    hashes += texelFetch(block_hashes, texel, 0);
  }
  stats = uvec4(counts.x + counts.y + counts.z + counts.w, hashes.x + hashes.y + hashes.z + hashes.w, 0u, 0u);
}

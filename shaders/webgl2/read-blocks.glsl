// Writes a window of blocks to a texture, for the CPU to read.

#include blocks

out uvec4 result;

void main() {
  result = uvec4(read_block(block_at(ivec2(gl_FragCoord.xy))));
}

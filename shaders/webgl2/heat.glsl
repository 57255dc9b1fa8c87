// Adds up the activity, or the density, of a square of 4×4 blocks. Outside the window, the nearest block stands in.

#include strength

out uvec4 result;

void main() {
  ivec2 corner = 4 * ivec2(gl_FragCoord.xy) - 4 - window_corner % 4;
  int heat = 0;
  for (int index = 0; index < 16; index++) {
    ivec2 pixel = clamp(corner + ivec2(index & 3, index >> 2), ivec2(0), window_size - 1);
    heat += colour_by == BY_DENSITY ? density_of(block_at(pixel), read_block(block_at(pixel))) : activity_at(pixel);
  }
  result = uvec4(heat);
}

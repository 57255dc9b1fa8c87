// The warmth of a square of blocks. This repeats `warmthOf` in `src/engines/warmth.ts`.

uniform usampler2D heat;
uniform usampler2D contrast;

out uvec4 warmth;

int heat_at(ivec2 square) {
  return int(texelFetch(heat, clamp(square, ivec2(0), textureSize(heat, 0) - 1), 0).x);
}

void main() {
  ivec2 square = ivec2(gl_FragCoord.xy);
  int surroundings = 0;
  for (int y = -3; y <= 3; y++) {
    #each x in 7: surroundings += (4 - abs($x - 3)) * (4 - abs(y)) * heat_at(square + ivec2($x - 3, y));
  }
  ivec4 levels = ivec4(texelFetch(contrast, ivec2(0), 0));
  int mean = levels.x;
  int low = levels.y;
  int span = levels.z;
  int above = max(0, 8 * heat_at(square) + ((3 * surroundings) >> 4) - ((5 * mean) >> 1) - low);
  warmth = uvec4(255 * above / (above + span));
}

// A pixel for each word of 32 cells, for the benchmark to compare with. See `shaders/webgpu/baseline-word.wgsl`.

uniform usampler2D source;

out uvec4 next;

// The ones and the twos of a sum.
uvec2 add(uint a, uint b, uint c) {
  return uvec2(a ^ b ^ c, (a & b) | ((a ^ b) & c));
}

uint word(int right, int down) {
  return texelFetch(source, (ivec2(gl_FragCoord.xy) + ivec2(right, down)) & (ivec2({{SIDE}} / 32, {{SIDE}}) - 1), 0).x;
}

uvec2 row_sum(int down) {
  uint centre = word(0, down);
  return add((centre << 1) | (word(-1, down) >> 31), (centre >> 1) | (word(1, down) << 31), centre);
}

void main() {
  uvec2 above = row_sum(-1), middle = row_sum(0), below = row_sum(1);
  uvec2 low = add(above.x, middle.x, below.x), high = add(above.y, middle.y, below.y);
  uint twos = low.y ^ high.x, fours = high.y ^ (low.y & high.x);
  next = uvec4((low.x & twos & ~fours) | (~low.x & ~twos & fours & word(0, 0)));
}

// Life as most demos have it, for the benchmark to compare with: a pixel for every cell.

uniform usampler2D source;

out uvec4 next;

uint cell(int right, int down) {
  return texelFetch(source, (ivec2(gl_FragCoord.xy) + ivec2(right, down)) & ({{SIDE}} - 1), 0).x;
}

void main() {
  uint neighbours = cell(-1, -1) + cell(0, -1) + cell(1, -1) + cell(-1, 0) + cell(1, 0) + cell(-1, 1) + cell(0, 1) + cell(1, 1);
  next = uvec4((neighbours | cell(0, 0)) == 3u);
}

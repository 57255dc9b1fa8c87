// For a pass in which a fragment computes one texel, in every bit plane. Here the render targets are the planes, and
// each of the FOLD rows has a pass of its own. The shader that includes this includes `world` first.

const int TARGETS = {{TARGETS}};

uniform int own_row;
// Above 0 only if there are more planes than targets.
uniform int first_plane;

layout(location = 0) out uvec4 targets[TARGETS];

void next_texel(int column, int y, out uvec4 next[PLANES]);

void main() {
  ivec2 at = fragment_corner() + ivec2(0, own_row);
  uvec4 next[PLANES];
  #each plane in PLANES: next[$plane] = uvec4(0u);
  if (at.y < world_size.y) next_texel(at.x, at.y, next);
  // Outputs may be indexed only by constants.
  uvec4 inside = inside_mask(at.x);
  #each target in TARGETS: targets[$target] = uvec4(0u);
  #each plane in PLANES: if (first_plane == $plane / TARGETS * TARGETS) targets[$plane % TARGETS] = next[$plane] & inside;
}

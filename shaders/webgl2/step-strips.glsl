// Several generations in one pass: a fragment feeds its rows, and FUSED more above and below, through a pipeline
// of stages. `shaders/webgpu/step-strips.wgsl` is the same, and explains it; `span.wgsl` explains the halo.

#include seams

// The rule is needed twice: for a texel's four words, and for the one word of its halo.
#define Word uvec4
#define Row TexelRow
#include rule
#undef Word
#undef Row
#define Word uint
#define Row HaloRow
#include rule

struct Span {
  uvec4 texel;
  uint halo;
};

// The last three rows that a stage was given.
struct Stage {
  TexelRow above, middle, below;
  HaloRow halo_above, halo_middle, halo_below;
};

layout(location = 0) out uvec4 rows[FOLD];

Span load_span(int column, int y) {
  Piece piece = load_piece(column, y);
  return Span(piece.texel, (piece.after & 0xffffu) | (piece.before & 0xffff0000u));
}

Stage feed(Stage stage, Span span) {
  return Stage(
    stage.middle,
    stage.below,
    summarise(uvec4(span.halo, span.texel.xyz), span.texel, uvec4(span.texel.yzw, span.halo)),
    stage.halo_middle,
    stage.halo_below,
    summarise(span.texel.w, span.halo, span.texel.x));
}

// The next generation of a stage's middle row, which is row y.
Span next_span(Stage stage, int y, Span inside) {
  Span span = Span(
    apply_rule(stage.above, stage.middle, stage.below, uvec4[1](uvec4(0u)))[0],
    apply_rule(stage.halo_above, stage.halo_middle, stage.halo_below, uint[1](0u))[0]);
  if (DEAD_EDGES) {
    uint row_inside = y >= 0 && y < world_size.y ? 0xffffffffu : 0u;
    span = Span(span.texel & inside.texel & row_inside, span.halo & inside.halo & row_inside);
  }
  return span;
}

// Stage s gets its first row in step 2s, and has three to work on from step 2s + 2. The conditions are constants.
#define RUN_STAGE(stage, s, step) \
  if (step >= 2 * s) stage = feed(stage, span); \
  if (step >= 2 * s + 2) span = next_span(stage, top + step - s - 1, inside);

#define RUN_STEP(step) \
  span = load_span(corner.x, top + step); \
  #each s in FUSED: RUN_STAGE(stage_$s, $s, step) \
  results[step] = span.texel;

void main() {
  ivec2 corner = fragment_corner();
  int top = corner.y - FUSED;
  uint halo_inside = (inside_mask(corner.x + 1).x & 0xffffu) | (corner.x == 0 ? 0u : 0xffff0000u);
  Span inside = Span(inside_mask(corner.x), halo_inside);
  Span span;
  uvec4 results[FOLD + 2 * FUSED];
  #each s in FUSED: Stage stage_$s;
  #each step in STEPS: RUN_STEP($step)
  #each row in FOLD: rows[$row] = results[$row + 2 * FUSED] & inside.texel;
}

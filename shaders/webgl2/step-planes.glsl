// One generation of a rule with many states. `step-single.glsl` would read every bit plane again for each plane that it
// writes, so here a fragment writes one row of them all.

#include seams
#define Word uvec4
#include rule
#include own-texel

Row load_row(int column, int y) {
  Piece piece = load_piece(column, y, 0);
  return summarise(uvec4(piece.before, piece.texel.xyz), piece.texel, uvec4(piece.texel.yzw, piece.after));
}

void next_texel(int column, int y, out uvec4 next[PLANES]) {
  uvec4 planes[PLANES];
  #each plane in PLANES: if ($plane > 0) planes[$plane] = fetch_texel(column, y, $plane);
  next = apply_rule(load_row(column, y - 1), load_row(column, y), load_row(column, y + 1), planes);
}

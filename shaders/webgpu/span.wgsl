// A span is the piece of one row that a thread keeps in registers: one or two texels, and a halo word.
//
//     word 0 … word N-2            halo word
//     the thread's own cells       16 cells to their right | 16 cells to their left
//
// Read as a ring, every cell has its true neighbours except in the middle of the halo. The error there spreads
// by a cell each generation, so a span can be advanced 16 times before it needs anything from another thread.

#include seams
#include rule

const WORDS = 4 * TEXELS + 1;
const HALO = WORDS - 1;

// Loops over a span are unrolled by the template: an array stays in registers only if every index is a constant.
alias Word = u32;
alias Span = array<Word, WORDS>;
alias SpanRow = array<Row, WORDS>;

fn span_of(piece: Piece) -> Span {
  return Span(
    #each t in TEXELS: piece.texels[$t].x, piece.texels[$t].y, piece.texels[$t].z, piece.texels[$t].w,
    (piece.after & 0xffff) | (piece.before & 0xffff0000),
  );
}

fn load_span(column: i32, y: i32) -> Span {
  return span_of(load_piece(column, y));
}

// Which cells of a span are inside the world.
fn columns_inside(column: i32) -> Span {
  var piece: Piece;
  piece.before = select(0xffffffff, 0u, column == 0);
  #each texel in TEXELS: piece.texels[$texel] = inside_mask(column + $texel);
  piece.after = inside_mask(column + TEXELS).x;
  return span_of(piece);
}

fn store_span(column: i32, y: i32, span: Span, inside: Span) {
  var texels: array<vec4u, TEXELS>;
  #each t in TEXELS: #each word in 4: texels[$t][$word] = span[4 * $t + $word] & inside[4 * $t + $word];
  #each t in TEXELS: store_texel(column + $t, y, 0, texels[$t]);
}

fn summarise_span(span: Span) -> SpanRow {
  return SpanRow(
    #each word in WORDS: summarise(span[($word + HALO) % WORDS], span[$word], span[($word + 1) % WORDS]),
  );
}

// The next generation of row y under a two-state rule.
fn next_span(above: SpanRow, middle: SpanRow, below: SpanRow, y: i32, inside: Span) -> Span {
  var span = Span(
    #each word in WORDS: apply_rule(above[$word], middle[$word], below[$word], Planes())[0],
  );
  // Cells born beyond a dead edge would be neighbours in the next fused generation.
  if (DEAD_EDGES) {
    let row_inside = select(0u, 0xffffffff, y >= 0 && y < world.size.y);
    #each word in WORDS: span[$word] &= inside[$word] & row_inside;
  }
  return span;
}

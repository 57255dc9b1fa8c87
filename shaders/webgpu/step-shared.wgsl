// Several generations in one pass over memory, with a whole workgroup holding a patch of the world.
//
// Each thread keeps a few rows in registers. Every generation it shows its top and bottom rows to its neighbours
// through workgroup memory. The patch has FUSED spare rows above and below, which go stale one by one. This
// gives a real GPU the many short threads that it likes, where strips give it a few long ones.

#include span

const THREADS = {{THREADS}};
const THREAD_ROWS = {{THREAD_ROWS}};

// Word first and thread second, so that neighbouring threads use different memory banks.
var<workgroup> top_rows: array<array<u32, THREADS>, WORDS>;
var<workgroup> bottom_rows: array<array<u32, THREADS>, WORDS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let corner = tile_corner(group.x) + vec2i(i32(group.z), i32(group.y) * ROWS);
  if (!is_inside(corner.x, corner.y)) {
    return;
  }
  let top = corner.y - FUSED + i32(thread) * THREAD_ROWS;
  let inside = columns_inside(corner.x);
  var cells: array<Span, THREAD_ROWS>;
  #each row in THREAD_ROWS: cells[$row] = load_span(corner.x, top + $row);

  for (var generation = 0; generation < FUSED; generation++) {
    #each word in WORDS: top_rows[$word][thread] = cells[0][$word];
    #each word in WORDS: bottom_rows[$word][thread] = cells[THREAD_ROWS - 1][$word];
    workgroupBarrier();
    var before: Span;
    var after: Span;
    #each word in WORDS: before[$word] = bottom_rows[$word][max(thread, 1) - 1];
    #each word in WORDS: after[$word] = top_rows[$word][min(thread + 1, THREADS - 1)];
    workgroupBarrier();

    var rows: array<SpanRow, THREAD_ROWS + 2>;
    rows[0] = summarise_span(before);
    #each row in THREAD_ROWS: rows[$row + 1] = summarise_span(cells[$row]);
    rows[THREAD_ROWS + 1] = summarise_span(after);
    #each r in THREAD_ROWS: cells[$r] = next_span(rows[$r], rows[$r + 1], rows[$r + 2], top + $r, inside);
  }

  #each row in THREAD_ROWS: store_if_own(corner, top + $row, cells[$row], inside);
}

fn store_if_own(corner: vec2i, y: i32, cells: Span, inside: Span) {
  if (y >= corner.y && y < corner.y + ROWS) {
    store_span(corner.x, y, cells, inside);
  }
}

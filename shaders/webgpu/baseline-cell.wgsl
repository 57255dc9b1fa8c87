// Life as most demos have it, for the benchmark to compare with: a thread and a whole word for every cell.

const SIDE = {{SIDE}}u;

@group(0) @binding(0) var<storage, read> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;

// Right only because SIDE is a power of two, which divides the 2^32 that an unsigned number wraps at.
fn cell(x: u32, y: u32) -> u32 {
  return source[(y % SIDE) * SIDE + x % SIDE];
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = id.x;
  let y = id.y;
  let neighbours = cell(x - 1, y - 1) + cell(x, y - 1) + cell(x + 1, y - 1) + cell(x - 1, y)
    + cell(x + 1, y) + cell(x - 1, y + 1) + cell(x, y + 1) + cell(x + 1, y + 1);
  destination[y * SIDE + x] = u32((neighbours | cell(x, y)) == 3);
}

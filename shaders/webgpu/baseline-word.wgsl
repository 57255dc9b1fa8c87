// The usual fast design, for the benchmark to compare with: a bit a cell, and a thread for each word of 32.
// Every word is loaded nine times and every row summed three times, which is what the real kernels save.

const SIDE = {{SIDE}}u;
const WORDS = SIDE / 32;

@group(0) @binding(0) var<storage, read> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;

struct Sum {
  ones: u32,
  twos: u32,
}

fn add(a: u32, b: u32, c: u32) -> Sum {
  return Sum(a ^ b ^ c, (a & b) | ((a ^ b) & c));
}

fn word(x: u32, y: u32) -> u32 {
  return source[(y & (SIDE - 1)) * WORDS + (x & (WORDS - 1))];
}

fn row_sum(x: u32, y: u32) -> Sum {
  let centre = word(x, y);
  return add((centre << 1) | (word(x - 1, y) >> 31), (centre >> 1) | (word(x + 1, y) << 31), centre);
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let above = row_sum(id.x, id.y - 1);
  let middle = row_sum(id.x, id.y);
  let below = row_sum(id.x, id.y + 1);
  let low = add(above.ones, middle.ones, below.ones);
  let high = add(above.twos, middle.twos, below.twos);
  let twos = low.twos ^ high.ones;
  let fours = high.twos ^ (low.twos & high.ones);
  // Counting the cell itself, it lives with a total of three, and survives with four.
  let three = low.ones & twos & ~fours;
  let four = ~low.ones & ~twos & fours;
  destination[id.y * WORDS + id.x] = three | (four & word(id.x, id.y));
}

// Rebuilds the density pyramid for the listed tiles: a count for each 32×32 block, and a count and a hash for
// each tile. The CPU adds up the tiles, because a whole world's population can overflow 32 bits.

#include world

struct TileStats {
  count: u32,
  hash: u32,
}

@group(1) @binding(0) var<storage, read_write> block_counts: array<u32>;
@group(1) @binding(1) var<storage, read_write> tile_stats: array<TileStats>;

var<workgroup> tile_count: atomic<u32>;
var<workgroup> tile_hash: atomic<u32>;

// A workgroup to a tile. A thread takes 32 rows of one texel, which is four blocks side by side.
@compute @workgroup_size(2, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let corner = tile_corner(group.x);
  let at = corner + vec2i(thread.xy) * vec2i(1, 32);
  let first_block = (at.y >> 5) * world.tiles_across * 8 + 4 * at.x;

  var counts = vec4u();
  var hashes = (vec4u(1, 2, 3, 4) + u32(first_block)) * 0x85ebca6b;
  for (var y = at.y; y < at.y + 32; y++) {
    var occupied = vec4u();
    for (var plane = 0; plane < PLANES; plane++) {
      let texel = load_texel(at.x, y, plane);
      occupied |= texel;
      hashes = (hashes ^ (hashes >> vec4u(15)) ^ texel) * 0x9e3779b1;
    }
    counts += countOneBits(occupied);
  }

  for (var block = 0; block < 4; block++) {
    block_counts[first_block + block] = counts[block];
    // An empty block adds nothing, so that it is the same as one that was never measured.
    if (counts[block] > 0) {
      atomicAdd(&tile_count, counts[block]);
      atomicAdd(&tile_hash, scramble(hashes[block]));
    }
  }
  workgroupBarrier();
  if (all(thread.xy == vec2u())) {
    let tile = corner / vec2i(2, TILE_SIDE);
    tile_stats[tile.y * world.tiles_across + tile.x] = TileStats(atomicLoad(&tile_count), atomicLoad(&tile_hash));
  }
}

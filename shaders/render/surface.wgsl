// Paints the world on a mesh: two triangles for the flat view, or a torus. A fragment is told only which place in
// the world it shows, and works out how large a cell is there from its neighbours. `Compositor` is its model.

// `src/render/gpu/surface-look.ts` works these out. Colours are red, green and blue from 0 to 1, and then opacity.
// Zooms are in CSS pixels to a cell. From afar, a cell here stands for a square of many: see `Gauge` there.
struct Look {
  background: vec3f,
  // Between hexagons.
  gap: vec3f,
  // What grid lines are tinted with.
  settled: vec3f,
  sheen: vec3f,
  seam: vec4f,
  veil: vec4f,
  // The left, top, right and bottom of all the copies of the world that are drawn, from `origin`.
  extent: vec4f,
  // The same of the one copy that the veil leaves clear.
  unveiled: vec4f,
  // The columns of the matrix that turns a copy back, after an odd number of laps across, down, or both.
  turn_across: vec4f,
  turn_down: vec4f,
  turn_both: vec4f,
  // How far a cell is slid in x by a lap down and in y by a lap across, and then the same for two laps.
  slide: vec4f,
  // 1 along an axis that has edges to draw.
  bounded: vec2f,
  origin: vec2f,
  // Golly's coordinates of the grid's top left cell, less any tens.
  corner: vec2f,
  // The size, in cells, of the grid that the picture is of.
  world: vec2f,
  // The picture's first block.
  window: vec2f,
  block_side: f32,
  pixel_ratio: f32,
  glow: f32,
  hexagon_zoom: f32,
  shape_zoom: f32,
  corner_radius: f32,
  grid_zoom: f32,
  // In pixels. Upright lines are snapped to the pixels, and others are smoothed.
  grid_softness: f32,
  // 1 if another picture lies under this one, and is to show wherever this one has no cells.
  is_underlaid: f32,
}

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var blurred: texture_2d<f32>;
@group(0) @binding(3) var smoothly: sampler;

const ROW_PITCH = sqrt(0.75);
const NEVER = 1e9;

struct Point {
  @builtin(position) position: vec4f,
  // In cells from `look.origin`, which keeps the fractions precise in a large world.
  @location(0) place: vec2f,
  // Shade, sheen and edge, as `SurfaceMesh` defines them.
  @location(1) light: vec3f,
}

@vertex
fn project(@location(0) position: vec4f, @location(1) place: vec2f, @location(2) light: vec3f) -> Point {
  return Point(position, place, light);
}

// For whole numbers. The half keeps a division that is slightly off from choosing the wrong lap.
fn wrap(whole: vec2f, size: vec2f) -> vec2f {
  return whole - size * floor((whole + 0.5) / size);
}

// The point of the world that a place shows. Each lap away from the world may be mirrored, turned or slid.
fn point_at(place: vec2f) -> vec2f {
  let cell = floor(place) + look.origin;
  let lap = floor((cell + 0.5) / look.world);
  let odd = wrap(lap, vec2f(2));
  let in_even_row = select(vec4f(1, 0, 0, 1), look.turn_across, odd.x > 0);
  let parts = select(in_even_row, select(look.turn_down, look.turn_both, odd.x > 0), odd.y > 0);
  let turn = mat2x2f(parts.xy, parts.zw);
  let slide = odd.yx * look.slide.xy + 0.5 * (lap - odd).yx * look.slide.zw;
  let turned = floor(turn * (cell - lap * look.world + 0.5)) + slide;
  // Short of 1, or a mirrored place on a cell's border would fall in the next cell.
  return wrap(turned, look.world) + min(turn * (fract(place) - 0.5) + 0.5, vec2f(0.99));
}

fn is_in_extent(place: vec2f) -> bool {
  return all(place >= look.extent.xy) && all(place < look.extent.zw);
}

fn texel_of(block: vec2f) -> vec2f {
  let blocks = ceil(look.world / look.block_side);
  return wrap(clamp(block, vec2f(0), blocks - 1) - look.window, blocks);
}

fn block_colour(block: vec2f) -> vec3f {
  let texel = vec2u(texel_of(block));
  return select(look.background, textureLoad(picture, texel, 0).rgb, all(texel < textureDimensions(picture)));
}

// Blends neighbouring blocks over `blend` of their width: a pixel's worth keeps edges crisp, and 1 is bilinear.
fn colour_at(place: vec2f, blend: vec2f) -> vec3f {
  let between = point_at(place) / look.block_side - 0.5;
  let block = floor(between);
  let share = saturate((between - block - 0.5) / blend + 0.5);
  let upper = mix(block_colour(block), block_colour(block + vec2f(1, 0)), share.x);
  let lower = mix(block_colour(block + vec2f(0, 1)), block_colour(block + 1), share.x);
  return select(look.background, mix(upper, lower, share.y), is_in_extent(place));
}

// The hexagon of a row that is nearest to a place: its colour, and how far out the place is. Its border is at 0.5.
fn hexagon_in(row: f32, place: vec2f) -> vec4f {
  let down = place.y - row - 0.5;
  let across = place.x - 0.5 * down;
  let offset = abs(vec2f(fract(across) - 0.5, down * ROW_PITCH));
  let reach = max(offset.x, dot(offset, vec2f(0.5, ROW_PITCH)));
  let middle = vec2f(floor(across), row) + 0.5;
  return vec4f(select(look.background, block_colour(floor(point_at(middle))), is_in_extent(middle)), reach);
}

fn with_grid(colour: vec3f, place: vec2f, pixel: vec2f, zoom: f32) -> vec3f {
  let half_line = 0.5 * max(1, floor(0.75 * look.pixel_ratio));
  let off_line = abs((place - round(place)) / pixel - half_line);
  let strength = saturate((zoom - look.grid_zoom - 1) / 8);
  let opacity = saturate(zoom - look.grid_zoom) * (0.6 + 0.4 * strength);
  let cover = opacity * saturate((half_line - off_line) / look.grid_softness + 0.5);
  // Every tenth line of Golly's coordinates is stronger, to count by.
  let line = round(place) + look.origin;
  let counted = mix(line, wrap(line, look.world), look.bounded);
  let is_tenth = wrap(counted + look.corner, vec2f(10)) == vec2f(0);
  let shade = strength * select(vec2f(0.07), vec2f(0.17), is_tenth);
  let with_column = mix(colour, mix(look.background, look.settled, shade.x), cover.x);
  return mix(with_column, mix(look.background, look.settled, shade.y), cover.y);
}

fn glow_at(place: vec2f) -> vec3f {
  let block = point_at(place) / look.block_side;
  let share = (texel_of(floor(block)) + fract(block)) / vec2f(textureDimensions(picture));
  // Empty space glows with the background's colour, inside the picture and beyond it.
  let is_blurred = all(share <= vec2f(1)) && is_in_extent(place);
  return select(look.background, textureSampleLevel(blurred, smoothly, share, 0).rgb, is_blurred);
}

@fragment
fn main(point: Point) -> @location(0) vec4f {
  let place = point.place;
  let right = dpdx(place);
  let down = dpdy(place);
  // Cells to a pixel along each of the world's axes, and CSS pixels to a cell.
  let pixel = max(sqrt(right * right + down * down), vec2f(1e-6));
  let widest = max(pixel.x, pixel.y);
  let zoom = 1 / (widest * look.pixel_ratio);

  let in_world = point_at(place);
  let texel = vec2u(texel_of(floor(in_world / look.block_side)));
  if (look.is_underlaid > 0 && any(texel >= textureDimensions(picture))) {
    discard;
  }

  var colour: vec3f;
  if (zoom >= look.hexagon_zoom) {
    let upper = hexagon_in(round(place.y) - 1, place);
    let lower = hexagon_in(round(place.y), place);
    let nearest = select(lower, upper, upper.a < lower.a);
    colour = mix(nearest.rgb, look.gap, saturate((nearest.a - 0.465) / widest + 0.5));
  } else if (widest > 1.2 * look.block_side) {
    // Where the surface turns away, a pixel holds several blocks, and one alone would sparkle.
    let a = 0.375 * right + 0.125 * down;
    let b = 0.375 * down - 0.125 * right;
    let all_over = vec2f(1);
    colour = (colour_at(place + a, all_over) + colour_at(place - a, all_over) +
      colour_at(place + b, all_over) + colour_at(place - b, all_over)) / 4;
  } else {
    // Single cells stay crisp. Blocks are smoothed, or they would crawl as the view moves. The limit is a
    // little over a half, so that at exactly two pixels to a cell rounding cannot blur some of them.
    colour = colour_at(place, select(pixel, vec2f(1), look.block_side > 1 || widest > 0.505));
    let corner = max(abs(fract(place) - 0.5) - (0.44 - look.corner_radius), vec2f(0));
    let outside = saturate((length(corner) - look.corner_radius) / widest + 0.5);
    colour = mix(colour, look.background, outside * saturate((zoom - look.shape_zoom) / 2));
  }
  colour = with_grid(colour, place, pixel, zoom) + look.glow * glow_at(place);

  let is_bounded = look.bounded > vec2f(0);
  let off_seam = select(vec2f(NEVER), min(in_world, look.world - in_world) / pixel, is_bounded);
  let off_extent = select(vec2f(0), max(look.extent.xy - place, place - look.extent.zw) / pixel, is_bounded);
  let off_line = max(min(off_seam.x, off_seam.y), max(off_extent.x, off_extent.y));
  colour = mix(colour, look.seam.rgb, look.seam.a * saturate(0.5 * look.pixel_ratio + 0.5 - off_line));
  let off_world = max(look.unveiled.xy - place, place - look.unveiled.zw) / pixel;
  colour = mix(min(colour, vec3f(1)), look.veil.rgb, look.veil.a * saturate(max(off_world.x, off_world.y) + 0.5));
  let lit = colour * point.light.x + look.sheen * point.light.y;
  return vec4f(mix(look.background, lit, min(1, point.light.z * point.light.z)), 1);
}

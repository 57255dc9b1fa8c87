// Looks tones up in the palette.

#include cover

@group(0) @binding(0) var tones: texture_2d<u32>;
@group(0) @binding(1) var<storage, read> palette: array<u32, 256>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return unpack4x8unorm(palette[textureLoad(tones, vec2i(position.xy), 0).x]);
}

// How a sample is to be taken. `samplingOf` in `src/engines/gpu/sample-numbers.ts` gives these.

struct Sampling {
  previous_corner: vec2i,
  previous_size: vec2i,
  previous_blocks: vec2i,
  previous_level: u32,
  colour_by: i32,
  fade: i32,
  is_later: i32,
  starts_odd: i32,
  states: i32,
  joins: vec2i,
  is_tone_state: i32,
  bands: i32,
  is_enlargement: i32,
  is_timed: i32,
}

@group(1) @binding(7) var<uniform> sampling: Sampling;

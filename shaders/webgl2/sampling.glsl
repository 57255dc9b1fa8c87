// How a sample is to be taken. `samplingOf` in `src/engines/gpu/sample-numbers.ts` gives these.

uniform int bands;
uniform ivec2 previous_corner;
uniform ivec2 previous_size;
uniform ivec2 previous_blocks;
uniform int previous_level;
uniform int colour_by;
uniform int fade;
uniform bool is_later;
uniform bool starts_odd;
uniform int states;
uniform ivec2 joins;
uniform bool is_tone_state;
uniform bool is_enlargement;
uniform bool is_timed;

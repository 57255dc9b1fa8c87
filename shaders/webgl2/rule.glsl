// One generation for many cells at once. `shaders/webgpu/rule.wgsl` is the same, and explains it.
// The shader that includes this defines `Word`: a uint, or a uvec4 for four at a time.

struct Row {
  Word left;
  Word centre;
  Word right;
  Word sideOnes;
  Word sideTwos;
  Word ones;
  Word twos;
};

Row summarise(Word word_before, Word centre, Word word_after) {
  Word left = (centre * 2u) | (word_before >> 31);
  Word right = (centre >> 1) | (word_after * 0x80000000u);
  Word side_ones = left ^ right;
  Word side_twos = left & right;
  return Row(left, centre, right, side_ones, side_twos, side_ones ^ centre, side_twos | (side_ones & centre));
}

// The body is the rule's circuit.
Word[PLANES] apply_rule(Row above, Row middle, Row below, Word ages[PLANES]) {
  {{RULE}}
}

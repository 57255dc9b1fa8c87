// The vertex shader of every pass: one triangle that covers the target. The scissor picks the part to compute.
// Two triangles would meet in a diagonal, and the pixels along it would be shaded twice.

void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}

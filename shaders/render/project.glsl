// The vertex shader of `surface.glsl`. The mesh is already in clip space.

layout(location = 0) in vec4 corner_position;
layout(location = 1) in vec2 corner_place;
layout(location = 2) in vec3 corner_light;

out vec2 place;
out vec3 light;

void main() {
  gl_Position = corner_position;
  place = corner_place;
  light = corner_light;
}

// Looks tones up in the palette.

uniform usampler2D tones;
uniform sampler2D palette;
// A canvas counts its rows from the bottom; everything else here counts them from the top.
uniform bool is_for_canvas;

out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (is_for_canvas) pixel.y = textureSize(tones, 0).y - 1 - pixel.y;
  colour = texelFetch(palette, ivec2(texelFetch(tones, pixel, 0).x, 0), 0);
}

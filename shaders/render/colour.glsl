// Looks tones up in the palette.

uniform usampler2D tones;
uniform sampler2D palette;

out vec4 colour;

void main() {
  // A canvas counts its rows from the bottom; everything else here counts them from the top.
  ivec2 pixel = ivec2(gl_FragCoord.x, float(textureSize(tones, 0).y) - gl_FragCoord.y);
  colour = texelFetch(palette, ivec2(texelFetch(tones, pixel, 0).x, 0), 0);
}

// The lights move with the viewer, so whichever cells are turned to the front are well lit.

import { lerp, type Seen, smoothstep } from './torus-shape.ts';

function unit(x: number, y: number, z: number): number[] {
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}

/** From above, to the left. */
const KEY = unit(-0.5, -0.68, 0.55);
/** The normal that mirrors the key light to the viewer. */
const MIRROR = unit(KEY[0], KEY[1], KEY[2] + 1);
/** From behind, low on the right. */
const BACK = unit(0.7, 0.6, -0.35);

function dot(a: readonly number[], b: readonly number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * A point's shade and sheen, as `SurfaceMesh` defines them. `strength` is 0 for no lighting at all. On a dark
 * background it is the sheen that gives an empty world a body, and on a light one the shade.
 */
export function lightOf(seen: Seen, isOnLight: boolean, strength: number): [shade: number, sheen: number] {
  const { normal, facing, enclosure } = seen;
  const diffuse = smoothstep(-0.45, 1.05, dot(normal, KEY)) * (1 - 0.5 * enclosure ** 2);
  const mirrored = Math.max(0, dot(normal, MIRROR));
  const gloss = 0.68 * mirrored ** 70 + 0.32 * mirrored ** 12;
  const rim = (1 - Math.abs(facing)) ** 3 * (1 - 0.6 * enclosure);
  const backlight = smoothstep(-0.6, 1, dot(normal, BACK));
  const [shade, sheen] = isOnLight
    ? [0.56 + 0.36 * diffuse - 0.16 * rim + 0.2 * rim * backlight, 0.12 - 0.05 * diffuse + 0.16 * gloss]
    : [
        0.52 + 0.6 * diffuse - 0.1 * enclosure,
        0.015 + 0.045 * diffuse + 0.19 * gloss + rim * (0.5 + 0.6 * backlight),
      ];
  // The inside shows through the gaps at dead edges, and while the world rolls up.
  const inside = lerp(1, isOnLight ? 0.75 : 0.45, smoothstep(-0.05, -0.3, facing));
  return [lerp(1, shade * inside, strength), sheen * inside * strength];
}

// What is added to a picture, and from which zoom. Both presenters follow this, so they look alike.

import { clamp, contains, type Rect } from '../base/geometry.ts';
import { isToneState } from '../engines/sampling.ts';
import { wrapsOf } from '../topology/topology.ts';
import { deadAxesOf } from '../topology/unrolled.ts';
import type { Camera } from './camera.ts';
import { type Appearance, type CellShape, type Colours, coloursOf, isLight, mix } from './themes.ts';

/** A cell as a square of 0.88 of its width, with round corners. Zooms are in CSS pixels to a cell. */
export interface Outline {
  readonly cornerRadius: number;
  /** It fades in over the next two pixels of zoom. */
  readonly fromZoom: number;
}

const OUTLINES: Record<CellShape, Outline | undefined> = {
  square: undefined,
  rounded: { cornerRadius: 0.2, fromZoom: 12 },
  dot: { cornerRadius: 0.44, fromZoom: 4 },
};
/** The grid fades in from here. */
export const GRID_ZOOM = 4;
export const HEXAGON_ZOOM = 5;
/** Blocks light more of the screen than single cells do, and the same glow would wash them out. */
const BLOCK_GLOW = 0.6;
/** So do the solid shapes of Larger than Life. */
const SOLID_GLOW = 0.2;

export interface Effects {
  readonly colours: Colours;
  /** Whether cells are hexagons, from `HEXAGON_ZOOM` on. */
  readonly hexagons: boolean;
  /** The colour between hexagons. */
  readonly gap: string;
  readonly outline: Outline | undefined;
  readonly grid: boolean;
  /** The share of a blurred copy that is added. */
  readonly glow: number;
  /** The colour of the line round the world. */
  readonly seam: string | undefined;
  /** Over what is not the world: the void past a dead edge, or the repeats round a torus that is all in view. */
  readonly veil: { readonly colour: string; readonly opacity: number };
}

/** For a picture whose blocks are of that level. */
export function effectsOf(appearance: Appearance, camera: Camera, level: number): Effects {
  const colours = coloursOf(appearance);
  const { background, settled, newborn } = colours;
  const { setup, isHexagonal } = camera;
  const [hasWalls, repeats] = [deadAxesOf(setup), wrapsOf(setup)].map(({ x, y }) => x || y);
  const showsSeam = repeats && appearance.seam;
  // The veil on a torus fades in as the view pulls back, so that zooming has no jump.
  const pullBack = 1 - camera.pose.zoom / camera.poseFor(camera.extent).zoom;
  const veilOfRepeats = showsSeam ? clamp((pullBack + 0.1) * 5, 0, 0.72) : 0;
  // A glow would shift the colours by which states are told apart.
  const showsStates = isToneState(setup.rule);
  const glow = appearance.glow && !isLight(colours) && !showsStates ? appearance.glowStrength : 0;
  return {
    colours,
    hexagons: isHexagonal && level === 0,
    gap: appearance.grid ? mix(background, settled, 0.1) : background,
    outline: isHexagonal || level > 0 ? undefined : OUTLINES[appearance.cellShape],
    grid: appearance.grid && !isHexagonal,
    glow: glow * (setup.rule.kind === 'range' ? SOLID_GLOW : level > 0 ? BLOCK_GLOW : 1),
    seam: showsSeam || hasWalls ? mix(background, newborn, 0.4) : undefined,
    veil: {
      colour: mix(background, isLight(colours) ? '#808080' : '#000000', 0.2),
      opacity: hasWalls ? 1 : veilOfRepeats,
    },
  };
}

/** How opaque a mark over some cells is to be, so that in the repeats round a torus it is veiled as they are. */
export function markOpacityFor(appearance: Appearance, camera: Camera): (cells: Rect) => number {
  const veil = camera.torus ? 0 : effectsOf(appearance, camera, 0).veil.opacity;
  const { middleCopy } = camera;
  return (cells) => (contains(middleCopy, cells) ? 1 : 1 - veil);
}

/** How many times smaller than the screen the glow is. It is blurred by about a pixel and a half of that size. */
export function glowShrinkAt(zoom: number): number {
  return clamp(zoom / 2, 6, 16);
}

// The numbers that the shaders `view` and `sampling` declare.

import type { Size } from '../../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from '../block-window.ts';
import type { Setup } from '../engine.ts';
import {
  bandsAt,
  COLOUR_MEANINGS,
  isEnlargement,
  isToneState,
  joinsOf,
  type SampleRequest,
} from '../sampling.ts';
import { isTimed } from '../tones.ts';
import type { Bindings } from './passes.ts';

export function viewOf(window: BlockWindow, world: Size): Bindings {
  const blocks = sizeInBlocks(world, window.level);
  return {
    window_corner: [window.x, window.y],
    window_size: [window.width, window.height],
    world_blocks: [blocks.width, blocks.height],
    level: window.level,
    odd_only: Number(window.oddOnly ?? false),
  };
}

/** `previous` is the window of the sample that this one follows. */
export function samplingOf(
  request: SampleRequest,
  previous: BlockWindow | undefined,
  setup: Setup,
  generation: number,
): Bindings {
  const { window, colourBy, sequel } = request;
  const recalled = previous ?? { ...window, width: 0, height: 0 };
  const blocks = sizeInBlocks(setup.size, recalled.level);
  const joins = joinsOf(window, setup);
  return {
    previous_corner: [recalled.x, recalled.y],
    previous_size: [recalled.width, recalled.height],
    previous_blocks: [blocks.width, blocks.height],
    previous_level: recalled.level,
    colour_by: COLOUR_MEANINGS.indexOf(colourBy),
    fade: sequel?.fade ?? 0,
    is_later: Number(sequel?.isLater ?? false),
    starts_odd: generation % 2,
    states: setup.rule.states,
    joins: [Number(joins.x), Number(joins.y)],
    is_tone_state: Number(isToneState(setup.rule)),
    bands: bandsAt(window.level),
    is_enlargement: Number(isEnlargement(request)),
    is_timed: Number(isTimed(colourBy, setup.rule)),
  };
}

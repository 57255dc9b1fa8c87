import {
  clamp,
  MAX_SIDE,
  middleOf,
  moved,
  type Point,
  type Rect,
  samePoint,
  type Size,
} from '../../base/geometry.ts';
import { inverseOf, type Isometry, mapRect, mapVector } from '../../topology/isometry.ts';
import { isOpenPlane, lapTowards, unboundedAxesOf, wrapsOf } from '../../topology/topology.ts';
import { copyOver, movedAsSeen, partAsSeen } from '../../topology/unrolled.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';
import { ClipPicture } from './clip-picture.ts';
import type { EditingTool, Gesture, ToolPoint } from './editing-tool.ts';
import type { SelectionCard } from './selection-card.ts';
import type { SelectionEdits } from './selection-edits.ts';
import { selectionOf } from './selection.ts';

const TOO_WIDE = `A selection stops at ${formatCount(MAX_SIDE)} cells a side. Zoom in to see it.`;

/** Dragging outside the selection makes a new one, and dragging inside moves its cells. */
export function createSelectTool(app: App, edits: SelectionEdits, card: SelectionCard): EditingTool {
  /** The last selection dragged out, and the way from its anchor to its free corner. */
  let dragged: { rect: Rect; way: Point } | undefined;
  const selection = selectionOf(app);
  const { simulation, view, messages } = app;

  function cursorAt(cell: Point): string | undefined {
    const { rect } = selection;
    return rect && copyOver(simulation.setup, rect, cell) ? 'move' : undefined;
  }

  function press(point: ToolPoint): Gesture {
    const { rect } = selection;
    if (point.shiftKey) return dragOut((rect && anchorFor(rect, point)) ?? point.cell, point);
    const copy = rect && copyOver(simulation.setup, rect, point.cell);
    return copy ? carry(rect, copy, point) : dragOut(point.cell, point);
  }

  /** With Shift, the pointer moves the nearest corner. The keyboard carries on if it is still at its corner. */
  function anchorFor(rect: Rect, { cell, by }: ToolPoint): Point | undefined {
    const { setup } = simulation;
    if (by === 'keys') {
      if (dragged?.rect !== rect) return undefined;
      const { way } = dragged;
      const free = { x: rect.x + Math.max(0, way.x), y: rect.y + Math.max(0, way.y), width: 1, height: 1 };
      return copyOver(setup, free, cell) ? { x: cell.x - way.x, y: cell.y - way.y } : undefined;
    }
    const middle = middleOf(rect);
    const { x, y, width, height } = mapRect(lapTowards(setup, middle, cell), rect);
    return {
      x: x + (cell.x < x + (width - 1) / 2 ? width - 1 : 0),
      y: y + (cell.y < y + (height - 1) / 2 ? height - 1 : 0),
    };
  }

  function dragOut(anchor: Point, first: ToolPoint): Gesture {
    const before = selection.current;
    let hasTold = false;
    const reach = ({ cell }: ToolPoint): void => {
      const { setup } = simulation;
      // A selection goes at most once round a world, and on the plane is no longer than a world can be.
      const span = (axis: 'x' | 'y', side: keyof Size): number => {
        const isEndless = wrapsOf(setup)[axis] || unboundedAxesOf(setup)[axis];
        const longest = isEndless ? Math.min(setup.size[side], MAX_SIDE) - 1 : Infinity;
        return clamp(cell[axis] - anchor[axis], -longest, longest);
      };
      const way = { x: span('x', 'width'), y: span('y', 'height') };
      const wanted = Math.max(Math.abs(cell.x - anchor.x), Math.abs(cell.y - anchor.y));
      if (wanted >= MAX_SIDE && isOpenPlane(setup) && !hasTold) {
        hasTold = true;
        messages.notice(TOO_WIDE, { cause: TOO_WIDE });
      }
      const corner = { x: anchor.x + Math.min(0, way.x), y: anchor.y + Math.min(0, way.y) };
      const rect = partAsSeen(setup, { ...corner, width: Math.abs(way.x) + 1, height: Math.abs(way.y) + 1 });
      dragged = rect && { rect, way };
      selection.rect = rect;
    };
    let isClick = first.by !== 'keys' && !first.shiftKey;
    if (!isClick) reach(first);
    return {
      move: (point) => {
        isClick &&= samePoint(point.cell, first.cell);
        if (!isClick) reach(point);
      },
      end: () => isClick && (selection.rect = undefined),
      cancel: () => (selection.current = before),
    };
  }

  /** `copy` leads to the copy that is in hand. That one follows the pointer, though it be mirrored or turned. */
  function carry(rect: Rect, copy: Isometry, first: ToolPoint): Gesture {
    let by: Point | undefined;
    let ghost: ClipPicture | undefined;
    const lift = async (): Promise<void> => {
      ghost = await ClipPicture.of((await edits.take('copy')).clip);
      view.redraw();
    };
    return {
      move: ({ cell }) => {
        if (!by && samePoint(cell, first.cell)) return;
        if (!by) messages.attempt(lift);
        by = mapVector(inverseOf(copy), { x: cell.x - first.cell.x, y: cell.y - first.cell.y });
      },
      end: () => {
        if (!by && first.by !== 'keys') selection.rect = undefined;
        if (by && selection.rect) messages.attempt(() => edits.move(by!));
      },
      draw: (sketch) => {
        if (!by && first.by !== 'keys') return;
        const to = movedAsSeen(simulation.setup, by ? moved(rect, by) : rect);
        sketch.shade(rect, sketch.inks.paper, 0.6);
        if (ghost) ghost.draw(sketch, to, sketch.inks.ink, 0.4);
        else sketch.outline(to, sketch.inks.ink);
      },
    };
  }
  return { options: card.element, clicksOnEnter: false, refresh: () => card.refresh(), cursorAt, press };
}

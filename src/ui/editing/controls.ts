// The small parts that the tools' cards are made of.

import {
  ChevronLeft,
  ChevronRight,
  FlipHorizontal2,
  FlipVertical2,
  type IconNode,
  RotateCcw,
  RotateCw,
} from 'lucide';
import { type Point } from '../../base/geometry.ts';
import type { Turn } from '../../cells/transforms.ts';
import { namedRuleOf } from '../../rules/named-rules.ts';
import { resolve, type Topology } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { element, iconButton } from '../shell/dom.ts';
import { repeating } from '../shell/double-clicks.ts';
import { type ActionName, ACTIONS } from './actions.ts';

export function group(name: string, ...children: (Node | string)[]): HTMLElement {
  return element('div.tool-group', { role: 'group', ariaLabel: name }, ...children);
}

export function formatPlace(cell: Point, topology: Topology): string {
  const { x, y } = resolve(topology, cell) ?? cell;
  return `(${x}, ${y})`;
}

/** A button for one of the actions that also have a key. */
export function actionButton(
  app: App,
  shape: IconNode,
  name: ActionName,
  run: () => unknown,
): HTMLButtonElement {
  const { label, keys } = ACTIONS[name];
  const made = iconButton(shape, label, () => app.messages.attempt(run));
  made.title = `${label} (${keys[0]})`;
  return made;
}

export function turnButtons(app: App, turn: (turn: Turn) => unknown): HTMLElement {
  // The icons of the flips are named after their mirrors.
  const icons = [
    ['anticlockwise', RotateCcw],
    ['clockwise', RotateCw],
    ['leftToRight', FlipVertical2],
    ['topToBottom', FlipHorizontal2],
  ] as const;
  return group(
    'Turn',
    ...icons.map(([name, shape]) => repeating(actionButton(app, shape, name, () => turn(name)))),
  );
}

/** For a selection or a stamp. The toolbar's Step has the usual icons, so these have others. */
export function phaseButtons(app: App, step: (way: 1 | -1) => unknown, shown: HTMLElement): HTMLElement {
  return group(
    'Step by itself',
    repeating(actionButton(app, ChevronLeft, 'phaseBack', () => step(-1))),
    shown,
    repeating(actionButton(app, ChevronRight, 'phaseOn', () => step(1))),
  );
}

/** A rule with its name, if it has one. A MAP rule's string is too long to show. */
export function formatRule(rule: string): string {
  const name = namedRuleOf({ source: rule })?.name;
  return name ? `${name} (${rule})` : rule.length > 32 ? `${rule.slice(0, 32)}…` : rule;
}

// What the careless user's test keeps inside the page. `installWitness` is sent there as text, so it imports only types.

import type { Quadtree } from '../../src/cells/tree/quadtree.ts';
import type { Change } from '../../src/simulation/history/journal.ts';
import type { Entry } from '../../src/simulation/history/timeline.ts';
import type { App } from '../../src/ui/shell/app.ts';

export type Witness = ReturnType<typeof installWitness>;

declare global {
  const witness: Witness;
}

export function installWitness() {
  let app: App;
  const [drawn, undone] = [[] as number[], [] as number[]];
  let cancelTask: (() => void) | undefined;
  const names = new WeakMap<object, string>();

  /** The checksum that a save keeps beside an edit's cells. */
  const signatureOf = ({ flips }: Change) =>
    flips!.words.reduce((hash, word) => Math.imul(hash ^ word, 0x01000193), 0x811c9dc5) >>> 0;
  function editsUpTo(last?: Entry) {
    const edits: Change[] = [];
    for (let entry = last; entry; entry = entry.parent) if (entry.change.flips) edits.push(entry.change);
    return edits;
  }

  function watchEdits() {
    const { simulation } = app;
    simulation.on('task', (task) => (cancelTask = task?.cancel));
    let lastRedo: unknown;
    simulation.on('cells', ({ cause }) => {
      const edits = simulation.journal('beginning').changes.filter(({ flips }) => flips);
      if (cause === 'edit' && edits.length > 0) drawn.push(signatureOf(edits.at(-1)!));
      // To undo an edit is its owner's way of deleting it.
      const redo = simulation.nextStep('redo')?.moment;
      if (redo !== lastRedo && redo?.head.origin === simulation.origin)
        undone.push(
          ...editsUpTo(redo.head)
            .filter((change) => !edits.includes(change))
            .map(signatureOf),
        );
      lastRedo = redo;
    });
  }

  function listTree({ level, root, planes, leaves, branches }: Quadtree, list: number[][]) {
    const visit = (square: number, side: number, left: number, top: number) => {
      for (let index = 0, half = side / 2; square > 0 && index < 4; index++)
        visit(branches[4 * square - 4 + index], half, left + (index & 1) * half, top + (index >> 1) * half);
      for (let cell = 0; square < 0 && cell < 256; cell++) {
        let bits = 0;
        for (let plane = 0; plane < planes; plane++)
          bits |= ((leaves[((-square - 1) * planes + plane) * 16 + (cell >> 4)] >> (cell % 16)) & 1) << plane;
        if (bits > 0) list.push([left + (cell % 16), top + (cell >> 4), (bits >> 1) + 1]);
      }
    };
    visit(root, 2 ** level, -(2 ** (level - 1)), 1 - 2 ** (level - 1));
  }

  function middleOf(control: Element) {
    control.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = control.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2, width };
    const hit = document.elementFromPoint(point.x, point.y);
    return hit && (control.contains(hit) || control.closest('label')?.contains(hit)) ? point : undefined;
  }
  const nameOf = (control: Element) => (control.ariaLabel ?? control.textContent).trim().slice(0, 50);
  const valueOf = (label: string) => {
    const field = document.querySelector<HTMLInputElement>(
      `#panel :is(input, select)[aria-label="${label}"]`,
    )!;
    return field === document.activeElement ? undefined : field.value;
  };

  const witness = {
    commands: () =>
      app.commands.all
        .filter((command) => command.isEnabled?.() !== false)
        .map(({ id, keys, isKeyOnly }) => ({ id, keys, isKeyOnly })),
    run: (id: string) => app.commands.runById(id),

    /** One of the controls that a hand could reach, picked by a number from 0 to 1. */
    reach(selector: string, pick: number, shunned: string) {
      const controls = [
        ...(document.querySelector('dialog:modal') ?? document).querySelectorAll(selector),
      ].filter(
        (control) =>
          !control.matches(':disabled') &&
          control.checkVisibility() &&
          !new RegExp(shunned).test(nameOf(control)),
      );
      for (let tries = 0; tries < controls.length; tries++) {
        const control = controls[(Math.floor(pick * controls.length) + tries) % controls.length];
        const point = middleOf(control);
        if (point) return { ...point, name: nameOf(control), control };
      }
      return undefined;
    },

    /** Holds play where it is, and gives long work a moment before it is cancelled. Play still counts as playing. */
    async holdStill() {
      const { simulation } = app;
      simulation.playback.setSuspended(true);
      const impatience = setInterval(() => {
        simulation.pause();
        cancelTask?.();
      }, 1500);
      do await simulation.idle().then(() => new Promise(requestAnimationFrame));
      while (simulation.isBusy);
      clearInterval(impatience);
    },
    letGo: () => app.simulation.playback.setSuspended(false),

    /** What the page shows, beside what is so. */
    async claims() {
      const { simulation } = app;
      const status = await simulation.status();
      const [generation, population, speed] = [...document.querySelectorAll('#figures dd')].map((figure) =>
        figure.textContent.startsWith('≈') ? figure.title : figure.textContent,
      );
      const labels = ['Size', 'Rule string', 'Soup density', 'Soup seed'];
      return {
        status,
        setup: { size: simulation.setup.size, edges: simulation.setup.edges },
        origin: { density: simulation.origin.density, seed: simulation.origin.seed },
        soup: (simulation.journal('beginning').base.contents as { density?: number }).density,
        shown: {
          generation,
          population,
          speed,
          ...Object.fromEntries(labels.map((label) => [label, valueOf(label)])),
        } as Record<string, string | undefined>,
        playButton: document.querySelector('.toolbar .primary')!.ariaLabel,
        complaints: [...document.querySelectorAll('.toast, .fatal')].map((toast) => toast.textContent),
      };
    },

    /** Worlds with one `era` differ by nothing but the rule's own work. */
    async world(mostCells: number) {
      const { simulation } = app;
      const { population, generation: reached } = await simulation.status();
      if (population > mostCells || !Number.isSafeInteger(reached)) return undefined;
      return simulation.read.withPattern('Looking', async (pattern) => {
        const { moment } = simulation;
        if (!names.has(moment.head)) names.set(moment.head, crypto.randomUUID());
        const list: number[][] = [];
        if ('tree' in pattern) listTree(pattern.tree, list);
        else
          pattern.cells.forEachCell((x, y, state) =>
            list.push([x + pattern.origin.x, y + pattern.origin.y, state]),
          );
        const { rule, size, edges } = simulation.setup;
        return {
          era: names.get(moment.head)!,
          generation: Number(pattern.generation),
          rule: rule.source,
          size,
          edges,
          cells: list,
        };
      });
    },

    /** The signatures of edits: those made and undone since the last call, and those on the timeline or one Undo away. */
    edits() {
      const { simulation } = app;
      const tips = [simulation.moment.tip, simulation.nextStep('undo')?.moment?.tip];
      // After a rewind, the edit that an undo takes back lies ahead of the moment that was left.
      const left = simulation.nextStep('redo')?.moment?.tip;
      const kept = editsUpTo(tips[0]);
      if (left?.origin === simulation.origin)
        undone.push(
          ...editsUpTo(left)
            .filter((change) => !kept.includes(change))
            .map(signatureOf),
        );
      return {
        drawn: drawn.splice(0),
        undone: undone.splice(0),
        atHand: tips.flatMap(editsUpTo).map(signatureOf),
      };
    },
  };

  const handOver = window.onTorusLifeApp;
  window.onTorusLifeApp = (given) => {
    handOver?.((app = given));
    watchEdits();
  };
  // Nothing is written to the disk, and no real port is offered.
  HTMLAnchorElement.prototype.click = () => undefined;
  Reflect.deleteProperty(Navigator.prototype, 'serial');
  return Object.assign(window, { witness }).witness;
}

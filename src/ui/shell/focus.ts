// A control gives up the focus when the user has finished with it, so that Space goes on meaning play.

function afterPointing(): void {
  let isPointing = false;
  addEventListener('pointerdown', () => (isPointing = true), true);
  addEventListener('keydown', () => (isPointing = false), true);
  const release =
    (controls: string) =>
    ({ target }: Event) => {
      if (isPointing && target instanceof Element && !target.closest('dialog'))
        target.closest<HTMLElement>(controls)?.blur();
    };
  // Before the button acts, or a dialog that it opens would hand the focus back to it.
  addEventListener('click', release('button'), true);
  addEventListener('change', release('[type=checkbox]'));
}

function isTextField(target: EventTarget | null): target is HTMLInputElement {
  return target instanceof HTMLInputElement && /text|number/.test(target.type) && !target.closest('dialog');
}

/** Enter keeps what was typed, and Escape takes it back. */
function afterTyping(): void {
  let accepted = '';
  for (const name of ['focusin', 'change'])
    addEventListener(name, ({ target }) => isTextField(target) && (accepted = target.value));
  addEventListener('keydown', ({ target, key, isComposing }) => {
    if (!isTextField(target) || isComposing) return;
    if (key === 'Escape') target.value = accepted;
    if (key === 'Escape' || key === 'Enter') target.blur();
  });
}

const canTellIfOpen = (): boolean => CSS.supports('selector(:open)');

/** Lists that may not be opened by a script, in which the arrows step from choice to choice. */
const steppedLists = new WeakSet<HTMLSelectElement>();

/**
 * On Windows and Linux, an arrow or a letter changes a closed list's value at once, so every choice on the way to the
 * wanted one would be applied. Those keys open the list instead, and then only Enter or a click chooses.
 */
function openListsOnKeys(): void {
  addEventListener('keydown', (event) => {
    const { target: list, key, ctrlKey, metaKey, altKey } = event;
    // Safari has no `showPicker`, and needs none.
    if (!(list instanceof HTMLSelectElement) || !list.showPicker || ctrlKey || metaKey || altKey) return;
    if (!/^(Arrow\w+|Page\w+|Home|End|\S)$/.test(key)) return;
    if (canTellIfOpen() && list.matches(':open')) return;
    try {
      list.showPicker();
      event.preventDefault();
    } catch {
      // A frame from another origin may not open its lists, and keeps the browser's own behaviour.
      steppedLists.add(list);
    }
  });
}

/** A list with the focus takes Space and every letter, so it lets go once a choice is made. Tab goes on from it. */
function afterChoosing(): void {
  const isPageList = (target: EventTarget | null): target is HTMLSelectElement =>
    target instanceof HTMLSelectElement && !target.closest('dialog');
  addEventListener(
    'change',
    ({ target }) => isPageList(target) && !steppedLists.delete(target) && target.blur(),
  );
  // Keeping the same choice is no change.
  addEventListener('keyup', ({ target, key }) => {
    if (!isPageList(target) || (key !== 'Enter' && key !== 'Escape')) return;
    if (canTellIfOpen() && !target.matches(':open')) target.blur();
  });
}

export function returnFocusFromControls(): void {
  afterPointing();
  afterTyping();
  openListsOnKeys();
  afterChoosing();
}

/**
 * On Windows and Linux, an arrow or a letter changes a closed list's value at once, so every choice on the way to the
 * wanted one would be applied. Those keys open the list instead, and then only Enter or a click chooses.
 */
export function openListsOnKeys(): void {
  addEventListener('keydown', (event) => {
    const { target: list, key, ctrlKey, metaKey, altKey } = event;
    // Safari has no `showPicker`, and needs none.
    if (!(list instanceof HTMLSelectElement) || !list.showPicker || ctrlKey || metaKey || altKey) return;
    if (!/^(Arrow\w+|Page\w+|Home|End|\S)$/.test(key)) return;
    if (CSS.supports('selector(:open)') && list.matches(':open')) return;
    // A frame from another origin may not open its lists, and keeps the browser's own behaviour.
    try {
      list.showPicker();
      event.preventDefault();
    } catch {}
  });
}

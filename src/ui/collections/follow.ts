import { listCollections, type ListedCollection } from '../../storage/collection-store.ts';
import { watchGallery } from '../../storage/gallery-changes.ts';

/** Keeps a dialog's collections up to date for as long as it is open. It resolves once they have first been shown. */
export async function followCollections(
  dialog: HTMLDialogElement,
  show: (listed: ListedCollection[]) => void,
): Promise<void> {
  if (!dialog.open) return;
  const closing = new AbortController();
  dialog.addEventListener('close', () => closing.abort());
  const update = async (): Promise<void> => {
    const listed = await listCollections();
    if (dialog.open) show(listed);
  };
  watchGallery(() => void update(), closing.signal);
  return update();
}

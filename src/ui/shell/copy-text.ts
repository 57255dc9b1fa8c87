/**
 * Puts text on the system's clipboard, and gives false if the browser refuses. Safari refuses any write that comes
 * after an `await`, so call this straight from the click or the key, with a promise if the text is still being made.
 * If that promise rejects, so does this, and the clipboard is left as it was.
 */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  try {
    if (typeof text === 'string' || typeof ClipboardItem === 'undefined') {
      await navigator.clipboard.writeText(typeof text === 'string' ? text : await text);
    } else {
      const blob = text.then((made) => new Blob([made], { type: 'text/plain' }));
      // A browser that refuses the write never looks at the blob. A failure to make it is thrown below.
      blob.catch(() => undefined);
      await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    }
    return true;
  } catch {
    await text;
    return false;
  }
}

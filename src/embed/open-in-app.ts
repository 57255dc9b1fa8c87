import { tooLarge } from '../base/errors.ts';
import type { Pose } from '../render/camera.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { invalid } from '../base/checks.ts';

/** This code is built into the folder `embed/`. Not every host answers a folder's address with its index. */
const PAGE = '../index.html';

function addressOfApp(app: string | null): URL {
  if (!app) return new URL(PAGE, import.meta.url);
  // A link gives no protocol for a bad address, where `new URL` throws and `URL.canParse` needs Chrome 120.
  const { protocol, href } = Object.assign(document.createElement('a'), { href: app });
  if (/^https?:$/.test(protocol)) return new URL(href);
  throw invalid('attribute app', app, 'the address of a web page');
}

/** Whether the tab could be sent there. A sandboxed frame may do that only while it is still the tab's opener. */
function send(tab: Window, address: URL): boolean {
  try {
    tab.location.replace(address);
  } catch {
    return false;
  }
  // This is refused, and not needed, where the blank tab is of another origin than the frame.
  try {
    tab.opener = null;
  } catch {}
  return true;
}

/**
 * Opens the world as it is in a new tab, on the page at `app` or else the one beside embed.js. Where no tab may be
 * opened, as in many a sandboxed frame, it returns the address for the reader to copy.
 */
export async function openInApp(
  simulation: ShownSimulation,
  pose: Pose,
  app: string | null,
  isExplaining: boolean,
): Promise<URL | undefined> {
  const address = addressOfApp(app);
  if (isExplaining) address.searchParams.set('explain', '1');
  // A tab may be opened only during the click, and the link takes longer than that to make.
  const tab = window.open();
  let isSent = false;
  try {
    const { makeLink } = await import('../storage/link.ts');
    const link = await makeLink(simulation, pose);
    if (!link) throw tooLarge('This world is too big for a link, so it cannot be opened there.');
    address.hash = link.fragment;
    isSent = tab !== null && send(tab, address);
    return isSent ? undefined : address;
  } finally {
    if (!isSent) tab?.close();
  }
}

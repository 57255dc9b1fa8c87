import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import sirv from 'sirv';
import { wholeNumber } from '../base/checks.ts';
import { parseOptions } from '../simulation/options.ts';
import { PAGE_OPTION_NAMES, parsePageOptions } from '../simulation/page-options.ts';
import { messageOf, misuse } from '../base/errors.ts';
import type { Invocation } from './arguments.ts';
import { tell } from './io.ts';
import { isolationFor } from './isolation.ts';

/** The browser keeps saves by origin, so the port stays the same from one day to the next. */
const DEFAULT_PORT = 8323;
const LOOPBACK = '127.0.0.1';

function openInBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [program, ...rest] = openers[process.platform] ?? ['xdg-open'];
  spawn(program, [...rest, url], { stdio: 'ignore', detached: true })
    .on('error', () => tell('No browser could be started. Open the address above in Chrome.'))
    .unref();
}

export async function serve({ options, flags, switches }: Invocation, appFolder: string): Promise<void> {
  parseOptions(options);
  parsePageOptions(flags);
  const port = wholeNumber('port', flags.port ?? DEFAULT_PORT, 0, 65535);
  if (!existsSync(join(appFolder, 'index.html')))
    throw misuse('The page has not been built. Run npm run build.');
  // `dev` reads the folder on each request, so a rebuild shows without a restart.
  const sendFile = sirv(appFolder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // sirv throws on a range such as `bytes=10-5`. The page asks for none, and HTTP lets a server send the whole file.
    delete request.headers.range;
    // A browser asks for this on behalf of a page that names no icon, such as a lesson saved beside embed.js.
    if (request.url === '/favicon.ico') request.url = '/icon.svg';
    // Pages of other origins may load embed.js, and a browser runs a module only with this header. No file here is private.
    response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeaders(isolationFor(request));
    try {
      sendFile(request, response);
    } catch (error) {
      tell(`Cannot serve ${request.url}: ${messageOf(error)}.`);
      response.destroy();
    }
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw misuse(`Cannot serve on port ${port}: ${reason}. Choose another with --port.`);
  }
  const pageOptions = PAGE_OPTION_NAMES.filter((name) => name in flags).map((name) => [name, flags[name]]);
  // The page takes some pluses at their word, so a space in a seed or a text is not written as one.
  const query = new URLSearchParams(
    [...Object.entries(options), ...pageOptions].map((pair) => pair.map(String)),
  )
    .toString()
    .replaceAll('+', '%20');
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${query && '?'}${query}`;
  process.stdout.write(`Torus Life is at ${url}\nPress Ctrl+C to stop.\n`);
  if (!switches['no-open']) openInBrowser(url);
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** The page must work from any folder of any host, so the tests never serve it from the root. */
const SUB_PATH = '/some/folder/';

export async function serveApp() {
  const files = sirv(process.env.TORUS_LIFE_APP ?? 'dist/app', { dev: true });
  const server = createServer((request, response) => {
    if (!request.url!.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    request.url = request.url!.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, url: origin + SUB_PATH, close: () => server.close().closeAllConnections() };
}

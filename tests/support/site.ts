import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A site of somebody else's, which serves these pages by their paths. Its name makes it another site than `serve`. */
export async function serveSite(pages: Record<string, string>) {
  const server = createServer(({ url }, response) =>
    response.setHeader('content-type', 'text/html').end(pages[url!]),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

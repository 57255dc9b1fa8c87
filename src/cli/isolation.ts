import type { IncomingMessage } from 'node:http';

/**
 * The headers under which a browser lets the page's threads share memory. Chrome's own has no side effects. The other two
 * work in any browser, but would refuse a tab that a sandboxed element opens, so they are not sent to a visitor from
 * another site. Other pages in the folder, such as a lesson, get none, and may load what they like.
 */
export function isolationFor({ url = '/', headers }: IncomingMessage): Map<string, string> {
  const path = url.split('?')[0];
  // A worker of an isolated page starts only if its script has this too.
  const embedder: [string, string] = ['Cross-Origin-Embedder-Policy', 'require-corp'];
  if (path.endsWith('.js')) return new Map([embedder]);
  if (path !== '/' && path !== '/index.html') return new Map();
  const always = new Map([
    ['Document-Isolation-Policy', 'isolate-and-require-corp'],
    ['Vary', 'Sec-Fetch-Site'],
  ]);
  const isOwnVisit = ['none', 'same-origin'].includes(String(headers['sec-fetch-site']));
  return isOwnVisit ? new Map([...always, embedder, ['Cross-Origin-Opener-Policy', 'same-origin']]) : always;
}

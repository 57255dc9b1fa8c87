import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

export const COMMAND: string = JSON.parse(readFileSync('package.json', 'utf8')).bin['torus-life'];

/** The built page as `torus-life serve` gives it, with the headers that isolate it. */
export async function serveByCommand() {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--no-open']);
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
  return { url, close: () => void server.kill() };
}

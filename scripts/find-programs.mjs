import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

export function isOnPath(name) {
  return onPath(name).some((path) => existsSync(path));
}

/** @returns {string | undefined} */
export function findChromium() {
  const places = [
    ...['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ];
  return process.env.CHROME_PATH ?? places.find((path) => existsSync(path));
}

import puppeteer, { type Browser, type LaunchOptions } from 'puppeteer';
import {
  findChromium as lookForChromium,
  findFirefox,
  findLavapipe,
  findLavapipeForNode,
} from '../../scripts/find-programs.mjs';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // The browser's own toolbar would start renderers of its own, which no test looks at.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI',
];
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
// Without the two Vulkan flags an adapter is offered, but its device is lost at the first frame.
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

/** What the browser may draw with. `hardware` leaves the choice to Chromium; `firefox` is Firefox with WebGPU. */
export type Graphics = keyof typeof FLAGS | 'firefox' | 'firefox on new Mesa';

const FLAGS = {
  webgpu: [...SOFTWARE_WEBGL, ...SOFTWARE_WEBGPU],
  webgl2: SOFTWARE_WEBGL,
  none: ['--disable-gpu', '--disable-software-rasterizer'],
  hardware: ['--enable-gpu', '--enable-unsafe-webgpu', '--ignore-gpu-blocklist', '--enable-features=Vulkan'],
};

export function findChromium(): string {
  const found = lookForChromium();
  if (!found) throw new Error('No Chromium or Chrome was found. Install one, or set CHROME_PATH.');
  return found;
}

function launchFirefox(options: LaunchOptions, driver: string | undefined): Promise<Browser> {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('No Firefox was found. Install one, or set FIREFOX_PATH.');
  return puppeteer.launch({
    browser: 'firefox',
    executablePath,
    timeout: 90_000,
    protocolTimeout: 600_000,
    env: { ...process.env, ...(driver && { VK_ICD_FILENAMES: driver }) },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
    },
    ...options,
  });
}

export function launchBrowser(graphics: Graphics = 'webgpu', options: LaunchOptions = {}): Promise<Browser> {
  if (graphics === 'firefox') return launchFirefox(options, findLavapipe());
  if (graphics === 'firefox on new Mesa') return launchFirefox(options, findLavapipeForNode());
  return puppeteer.launch({
    executablePath: findChromium(),
    protocolTimeout: 600_000,
    ...options,
    args: [
      ...QUIET,
      ...FLAGS[graphics],
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...(options.args ?? []),
    ],
  });
}

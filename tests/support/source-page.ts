import type { Browser } from 'puppeteer';
import { createServer } from 'vite';

type Functions = Record<string, (...parameters: never[]) => unknown>;

export interface SourcePage<Module extends Functions> {
  call<Name extends keyof Module & string>(
    name: Name,
    ...parameters: Parameters<Module[Name]>
  ): Promise<Awaited<ReturnType<Module[Name]>>>;
  /** Errors and warnings from the console, where WebGPU and WebGL report invalid calls. */
  readonly faults: string[];
  /** A new visit: storage stays, and all that the modules held is gone. */
  reload(): Promise<void>;
  close(): Promise<void>;
}

/** A blank page on loopback with one of the project's modules, straight from source, whose functions can be called. */
export async function openSourcePage<Module extends Functions>(
  browser: Browser,
  modulePath: string,
): Promise<SourcePage<Module>> {
  const server = await createServer({
    configFile: false,
    logLevel: 'error',
    appType: 'custom',
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, ws: false, watch: null },
  });
  server.middlewares.use('/blank', (_, response) => {
    response.setHeader('content-type', 'text/html');
    response.end('<!doctype html><link rel="icon" href="data:,">');
  });
  await server.listen();
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => {
    const isFault = ['error', 'warn'].includes(message.type()) && !/performance/i.test(message.text());
    if (isFault) faults.push(message.text());
  });
  async function visit() {
    await page.goto(`${server.resolvedUrls!.local[0]}blank`);
    await page.evaluate(`import('/${modulePath}').then((module) => { window.harness = module; })`);
  }
  await visit();
  return {
    call: (name, ...parameters) =>
      page.evaluate(`window.harness.${name}(...${JSON.stringify(parameters)})`) as Promise<never>,
    faults,
    reload: visit,
    close: () => page.close().then(() => server.close()),
  };
}

// Makes the browser's software GPU behave as a user's might.

import type { Page } from 'puppeteer';
import type { OpenOptions } from './app.ts';

/** Software draws every pixel of the page, so a small one opens much sooner. */
export const SMALL_WINDOW = { width: 480, height: 360 };

/** Gives the software GPU a real one's name, to see what `auto` picks on a user's machine. */
export function disguiseGpu(page: Page) {
  return page.evaluateOnNewDocument(() => {
    const { getParameter } = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      const UNMASKED_RENDERER = 0x9246;
      return name === UNMASKED_RENDERER ? 'A real GPU' : getParameter.value!.call(this, name);
    };
    Object.defineProperty(GPUAdapter.prototype, 'info', {
      get: () => ({ description: 'A real GPU', isFallbackAdapter: false }),
    });
  });
}

/** In the WebGPU shaders that match, `from` becomes `to`. With no `to`, compiling them kills the device. */
export function withFaultyDriver(shaders: RegExp, from = '', to?: string): OpenOptions {
  return {
    graphics: 'webgpu',
    viewport: SMALL_WINDOW,
    async prepare(page) {
      await disguiseGpu(page);
      await page.evaluateOnNewDocument(
        (pattern, wanted, wrong) => {
          const compile = Reflect.get(GPUDevice.prototype, 'createShaderModule');
          GPUDevice.prototype.createShaderModule = function ({ label, code }) {
            if (!new RegExp(pattern).test(`${label} ${code}`)) return compile.call(this, { label, code });
            if (!wrong) this.destroy();
            return compile.call(this, { label, code: code.replace(wanted, wrong ?? '') });
          };
        },
        shaders.source,
        from,
        to,
      );
    },
  };
}

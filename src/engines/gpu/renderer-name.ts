const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|lavapipe|softpipe|basic render/i;

export function isSoftwareRenderer(description: string): boolean {
  return SOFTWARE_RENDERERS.test(description);
}

export function rendererOf(gl: WebGL2RenderingContext): string {
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  return String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/** The name of the GPU that WebGL gets by default, or nothing. */
export function webGlRenderer(): string {
  const gl = typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1).getContext('webgl2');
  const name = gl ? rendererOf(gl) : '';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

declare global {
  /** Tests set this before the page loads, to draw with shaders on an emulated GPU. It is no part of the public interface. */
  var torusLifeDrawsOnGpu: boolean | undefined;
}

let pageRenderer: string | undefined;

/** Whether the browser puts pages together on a real GPU, as far as a page can tell. */
export function drawsOnGpu(): boolean {
  pageRenderer ??= webGlRenderer();
  return globalThis.torusLifeDrawsOnGpu ?? (pageRenderer !== '' && !isSoftwareRenderer(pageRenderer));
}

/** Chrome and Edge on Windows ignore `powerPreference`. No page can tell whether there is a second GPU. */
export function strongerGpuAdvice(description: string, userAgent: string): string {
  const isIntegrated = /intel(?!.*(\barc\b|hp))|radeon(\(tm\))? (vega \d+ |\d+m )?graphics/i.test(
    description,
  );
  if (!isIntegrated || !/Windows.*Chrome\//.test(userAgent)) return '';
  return 'If this computer also has a stronger GPU, set the browser to “High performance” in Windows’ Settings → System → Display → Graphics, and restart it.';
}

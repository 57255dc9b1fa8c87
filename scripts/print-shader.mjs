// Prints a WebGPU step shader as the driver gets it, for reading or for a shader compiler's statistics.
//
// To estimate its cost on a card without one, compile it in Dawn with the `dump_shaders` toggle, make a Vulkan pipeline
// of the SPIR-V under `RADV_FORCE_FAMILY=navi21`, and read the assembly through `VK_KHR_pipeline_executable_properties`.
// Divide the loop's `v_` instructions by the words of results that are not halo.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';

const USAGE = `Usage: node scripts/print-shader.mjs [--size 4096] [--rule B3/S23] [--edges torus] [--shape 0] [--emulated] [--nvidia]
--shape counts from 0 among the fused kernels for that world, and 0 is the default kernel.`;

try {
  const { values } = parseArgs({
    options: {
      size: { type: 'string', default: '4096' },
      rule: { type: 'string', default: 'B3/S23' },
      edges: { type: 'string', default: 'torus' },
      shape: { type: 'string', default: '0' },
      nvidia: { type: 'boolean', default: false },
      emulated: { type: 'boolean', default: false },
    },
  });
  const source = fileURLToPath(new URL('../tests/bench/expanded-shader.ts', import.meta.url));
  const { module } = await runnerImport(source);
  process.stdout.write(module.expandedStepShader(values));
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 1;
}

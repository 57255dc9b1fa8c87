// Runs the benchmark, which is TypeScript, against the built library.
import { createServer } from 'vite';

const server = await createServer({
  configFile: false,
  logLevel: 'error',
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
try {
  const { main } = await server.ssrLoadModule('/tests/bench/main.ts');
  await main(process.argv.slice(2), await import(new URL('../dist/lib/index.js', import.meta.url).href));
} finally {
  await server.close();
}

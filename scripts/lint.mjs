// Runs the linter with the rules of `.oxlintrc.json`, and with the layering rules that follow from the list here.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

/** The folders of `src/`. Each may import only from those before it. */
const LAYERS = [
  'base',
  'cells',
  'topology',
  'rules',
  'formats',
  'patterns',
  'engines',
  'world',
  'analysis',
  'simulation',
  'lab',
  'render',
  'figures',
  'storage',
  'serial',
  'benchmark',
  'api',
  'offline',
  'ui',
  'embed',
  'cli',
];
/** These run anywhere: in a page, in a worker or in Node. */
const PORTABLE = [
  'base',
  'cells',
  'topology',
  'rules',
  'formats',
  'patterns',
  'world',
  'analysis',
  'simulation',
  'lab',
  'figures',
];
const GENERATED = '.oxlintrc.generated.json';

function rulesFor(layer, index) {
  const later = LAYERS.slice(index + 1).map((name) => `../**/${name}/**`);
  const patterns = [
    later.length > 0 && {
      group: later,
      message: 'A layer imports only from those before it in scripts/lint.mjs.',
    },
    layer !== 'ui' && { group: ['tweakpane'], message: 'Only ui/ knows Tweakpane.' },
    layer !== 'cli' && { group: ['node:*'], allowTypeImports: true, message: 'Only cli/ imports Node.' },
  ].filter(Boolean);
  const rules = { 'no-restricted-imports': ['error', { patterns }] };
  if (PORTABLE.includes(layer))
    rules['no-restricted-globals'] = ['error', 'document', 'window', 'process', 'Buffer'];
  return { files: [`src/${layer}/**`], rules };
}

const config = JSON.parse(readFileSync('.oxlintrc.json', 'utf8'));
config.overrides.push(...LAYERS.map(rulesFor));
writeFileSync(GENERATED, JSON.stringify(config));
const words = ['oxlint', '--config', GENERATED, '--type-aware', '--deny-warnings', ...process.argv.slice(2)];
process.exit(spawnSync('npx', words, { stdio: 'inherit', shell: process.platform === 'win32' }).status ?? 1);

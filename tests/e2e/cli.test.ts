import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';

const CLI = resolve('dist/lib/cli.js');
const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n';
const ENDLESS = '--rule B34/S34 --generations 1000000000000';
const folder = mkdtempSync(join(tmpdir(), 'torus-life-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const cli = (words: string, input = '') =>
  spawnSync(process.execPath, [CLI, ...words.split(' ')], { input, cwd: folder, encoding: 'utf8' });

test('run prints the world after N generations, and nothing else', () => {
  expect(cli('run - --size 16 --generations 8', GLIDER)).toMatchObject({
    status: 0,
    stdout: '#CXRLE Pos=1,1 Gen=8\nx = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!\n',
    stderr: '',
  });
});

test('run draws a strip, and a GIF of a part of its run', () => {
  cli('run - --strip 0:4:8 --caption --grid --cell 30 --out strip.svg', GLIDER);
  const captions = readFileSync(join(folder, 'strip.svg'), 'utf8').match(/Generation \d+/g);
  expect(captions).toEqual(['Generation 0', 'Generation 4', 'Generation 8']);
  const { stdout } = cli(
    'run --start diehard --until extinct --from 100 --every 20 --fps 4 --out end.gif --json',
  );
  expect(JSON.parse(stdout).generation).toBe(130);
  // Each frame begins with its delay, in hundredths of a second: those of 100, 120 and 130.
  expect(readFileSync(join(folder, 'end.gif'), 'hex').match(/21f904..1900/g)).toHaveLength(3);
});

test('run stops at a condition or at the limit, whichever is first', () => {
  const status = (words: string) =>
    JSON.parse(cli(`run - --size 8 --json ${words}`, `#CXRLE Pos=0,0 Gen=100\n${GLIDER}`).stdout);
  expect(status('--until repeat')).toMatchObject({ generation: 132, period: 32, stoppedBy: 'repeat' });
  expect(status('--until repeat,extinct --generations 9')).toMatchObject({
    generation: 109,
    stoppedBy: 'generation',
  });
});

test('--out takes its format from the name, and convert reads the file back', () => {
  expect(cli('run --start blinker --size 3 --seed -5 --out world.csv').stdout).toBe('');
  expect(readFileSync(join(folder, 'world.csv'), 'utf8')).toBe('0,0,0\n1,1,1\n0,0,0\n');
  expect(cli('convert world.csv --format life106').stdout).toBe('#Life 1.06\n-1 0\n0 0\n1 0\n');
  expect(cli('convert world.csv --out world.mat').status).toBe(0);
  expect(readFileSync(join(folder, 'world.mat'), 'latin1')).toMatch(/^MATLAB 5.0/);
  expect(cli('convert world.mat --format csv --out world.xlsx').status).toBe(0);
  expect(readFileSync(join(folder, 'world.xlsx'), 'utf8')).toBe('0,0,0\n1,1,1\n0,0,0\n');
});

test('a world comes back as it was, or the command says what its format leaves out', () => {
  const words = 'run --size 32 --rule HighLife --seed 1 --generations 5 --format';
  const status = JSON.parse(cli('run - --json', cli(`${words} cells`).stdout).stdout);
  expect(status).toMatchObject({ width: 32, generation: 5, rule: 'B36/S23' });
  expect(cli(`${words} csv`).stderr).toMatch(/leaves out the rule B36\/S23 and the generation \(5\)/);
});

test('a small matrix is said to be on the open plane, unless a world is asked for', () => {
  const matrix = '0,1,0\n0,0,1\n1,1,1\n';
  expect(cli('run - --json', matrix).stderr).toMatch(/3x3 matrix .* open plane/);
  expect(cli('run - --json --size 3', matrix).stderr).toBe('');
});

const lastGenerationIn = (series: string) =>
  readFileSync(join(folder, series), 'utf8').trimEnd().split('\n').at(-1)!.split(',')[0];

test.each(['--generations 9000', '--until extinct'])(
  'a run %s that is out of room writes what it has',
  (words) => {
    const parting = 'x = 65500, y = 4\nbo2bo65490bo2bo$o65498bo$o3bo65490bo3bo$4o65492b4o!';
    const { status, stderr } = cli(
      `run - --engine cpu --edges open ${words} --out far.rle --series far.csv --every 50`,
      parting,
    );
    const reached = /up to generation (\d+)/.exec(stderr)?.[1];
    expect([status, Number(reached) > 0, lastGenerationIn('far.csv')]).toEqual([2, true, reached]);
    expect(readFileSync(join(folder, 'far.rle'), 'utf8')).toContain(`Gen=${reached}\n`);
  },
);

test('a series in leaps is exact', () => {
  const { stdout } = cli('run --start gosper-gun --generations 1e18 --every 2.5e17 --series -');
  expect(stdout).toContain('\n1000000000000000000,166666666666666713,');
});

test('census names what the R-pentomino leaves', () => {
  const words = 'census --start r-pentomino --size 1024 --generations 1103';
  const { objects } = JSON.parse(cli(`${words} --json`).stdout);
  const counts = Object.fromEntries(
    objects.map(({ name, count }: { name: string; count: number }) => [name.toLowerCase(), count]),
  );
  expect(counts).toEqual({ block: 8, glider: 6, beehive: 4, blinker: 4, boat: 1, loaf: 1, ship: 1 });
  expect(cli(words).stdout).toMatch(/8 {2}block +xs4_33/i);
});

test.each([
  ['frobnicate', /unknown command 'frobnicate'/],
  ['run --sise 8', /unknown option '--sise' .*--size/],
  ['run --size', /'--size <WxH>' argument missing/],
  ['run --generations many', /generations/],
  ['run --generations 1e9999', /at most 1000 digits/],
  ['run --start gosper-gun --generations 1e18 --series -', /rows.*--every/],
  ['census --start gosper-gun --generations 1e9', /250,000,018 by/],
  ['run --until dawn', /stop condition/],
  ['run missing.rle', /missing.rle: there is no such file/],
  ['run -', /empty/],
  [`run ${ENDLESS} --out nowhere/world.rle`, /Cannot write nowhere.*no such file or folder/],
  [`census ${ENDLESS} --out .`, /it is a folder/],
  ['run --rule 345/2/4 --generations 1000000000000 --format csv', /CSV .*345\/2\/4 has more states/],
  ['run --engine webgl2', /WebGL2 is not available/],
  ['convert -', /needs --format/],
  ['run --out --json', /--out needs a value/],
  ['run --json=false', /unknown option '--json=false'/],
  ['atlas --rule Life', /unknown option '--rule'/],
  ['run a.rle b.rle', /too many arguments/],
  ['run --paused missing.rle', /missing.rle: there is no such file/],
  ['--paused=maybe', /paused must be/],
  ['run - --start acorn', /not both/],
  [`run ${ENDLESS} --out world.xlsx`, /".xlsx" file.*.png.*--format/],
  [`run ${ENDLESS} --out world.gif`, /limit is 10,000.*--every/],
  [`run ${ENDLESS} --out world.png --cell 200`, /too large.*--cell N, and --area/],
  [`run ${ENDLESS} --out world.rle --grid`, /--grid needs an --out that ends in .png/],
  ['run --start glider --strip 0,1e9 --out far.png', /too large.*--area life.\n$/],
  [`census ${ENDLESS} --out census.xlsx`, /".xlsx" file.*.json, .csv or .txt/],
  ['run --size 2048 --out /dev/full', /the disk is full/],
  ['run --edges sphere --size 20x30', /square/],
  ['run --rule B3/S1-5', /"1-5" looks like a range/],
  ['census --size 8 --rule 345/2/4 --generations 1000000000000', /345\/2\/4/],
  ['serve --port 99999', /port/],
])('%s exits 2 with one plain line', (words, message) => {
  const { status, stdout, stderr } = cli(words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
});

test('each command has its own help', () => {
  const { status, stdout, stderr } = cli('run --help');
  expect([status, stderr, cli('help run').stdout]).toEqual([0, '', stdout]);
  expect(stdout).toMatch(/^Usage: torus-life run .*--series <FILE>/s);
  expect(stdout).not.toContain('--port');
  expect(cli('--help').stdout).toMatch(
    /serve.*run.*convert.*census.*identify.*sweep.*hunt.*atlas.*benchmark/s,
  );
  expect(cli('--version').stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
});

test('a name that ends in .gz is gzipped', () => {
  expect(cli('run --start blinker --size 3 --out world.csv.gz').status).toBe(0);
  expect(String(gunzipSync(readFileSync(join(folder, 'world.csv.gz'))))).toBe('0,0,0\n1,1,1\n0,0,0\n');
});

test('a rule or a grid that cannot be run is refused with a way to load the cells alone', () => {
  const loop = 'x = 3, y = 1, rule = Codd\nABC!';
  expect(cli('run -', loop).stderr).toMatch(/Codd.*--rules.*add --rule Life/);
  const { stdout, stderr } = cli('run - --rule Life', loop);
  expect([stdout.endsWith('\n3o!\n'), stderr]).toEqual([true, expect.stringContaining('made alive')]);
  const bottle = 'x = 3, y = 1, rule = B36/S23:K20*,20\n3o!';
  expect(cli('run - --size 20 --edges torus', bottle).stdout).toContain('B36/S23:T20,20');
});

test('a run that fails leaves its output file alone', () => {
  writeFileSync(join(folder, 'precious.cells'), 'OO\n');
  expect(cli('run --size 8 --seed 1 --rule 345/2/4 --generations 1 --out precious.cells').status).toBe(2);
  expect(readFileSync(join(folder, 'precious.cells'), 'utf8')).toBe('OO\n');
});

const temporaryFiles = () => readdirSync(folder).filter((name) => name.endsWith('.tmp'));

test('a write that runs out of room leaves the old file, and nothing else', () => {
  writeFileSync(join(folder, 'full.rle'), '3o!');
  const limited = ['-c', 'ulimit -f 20; exec "$@"', 'sh', process.execPath, CLI, 'run', '--out', 'full.rle'];
  const { status, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write full.rle/)]);
  expect([readFileSync(join(folder, 'full.rle'), 'utf8'), temporaryFiles()]).toEqual(['3o!', []]);
});

test('Ctrl+C in mid-write leaves the old file, and nothing else', async () => {
  writeFileSync(join(folder, 'cut.csv.gz'), 'old');
  const words = 'run --size 65536 --start glider --out cut.csv.gz'.split(' ');
  const child = spawn(process.execPath, [CLI, ...words], { cwd: folder });
  const exit = once(child, 'exit');
  await expect
    .poll(temporaryFiles, { timeout: 60_000 })
    .toHaveLength(1)
    .finally(() => child.kill('SIGINT'));
  expect(await exit).toEqual([null, 'SIGINT']);
  expect([readFileSync(join(folder, 'cut.csv.gz'), 'utf8'), temporaryFiles()]).toEqual(['old', []]);
});

test('Ctrl+C ends a run, which writes its world and its series', async () => {
  const words = `run ${ENDLESS} --size 32 --out stopped.rle --series stopped.csv`.split(' ');
  const child = spawn(process.execPath, [CLI, ...words], { cwd: folder });
  const exit = once(child, 'exit');
  await expect
    .poll(() => temporaryFiles().some((name) => statSync(join(folder, name)).size > 0), { timeout: 60_000 })
    .toBe(true)
    .finally(() => child.kill('SIGINT'));
  expect(await exit).toEqual([130, null]);
  expect(readFileSync(join(folder, 'stopped.rle'), 'utf8')).toContain(
    `Gen=${lastGenerationIn('stopped.csv')}\n`,
  );
});

test('--out writes through links and pipes, and keeps permissions', () => {
  const [file, link] = [join(folder, 'private.csv'), join(folder, 'link.csv')];
  symlinkSync('private.csv', link);
  expect(cli('run --start empty --size 1 --out link.csv').status).toBe(0);
  chmodSync(file, 0o640);
  expect(cli('run --start empty --size 2 --out link.csv').status).toBe(0);
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777, readFileSync(file, 'utf8')]).toEqual(
    [true, 0o640, '0,0\n0,0\n'],
  );
  const piped = [
    '-c',
    '"$@" --out /dev/stdout | cat',
    'sh',
    process.execPath,
    CLI,
    'convert',
    file,
    '--format',
    'csv',
  ];
  expect(String(spawnSync('sh', piped).stdout)).toBe('0,0\n0,0\n');
});

test('serve answers on loopback, with the app and nothing outside it', async () => {
  const server = spawn(process.execPath, [CLI, '--port', '0', '--paused', '--no-open', '--size', '100']);
  try {
    const url = new URL(/http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
    expect([url.hostname, url.search]).toEqual(['127.0.0.1', '?size=100&paused=true']);
    expect(await (await fetch(url)).text()).toContain('<title>Torus Life</title>');
    for (const range of ['bytes=10-5', 'bytes=-0', 'bytes=5-1,0-9', 'bytes=--3', 'pages=a'])
      expect(await (await fetch(url, { headers: { range } })).text()).toContain('<title>Torus Life</title>');
    for (const path of ['%', '%00', 'index.html/a', 'a'.repeat(5000)])
      expect((await fetch(`${url.origin}/${path}`)).status).toBe(404);
    expect(existsSync('dist/lib/index.js')).toBe(true);
    expect((await fetch(`${url.origin}/..%2flib%2findex.js`)).status).toBe(404);
    expect(cli(`serve --no-open --port ${url.port}`).stderr).toMatch(/in use/);
  } finally {
    server.kill();
  }
});

test('run --series gives every nth generation and the last, with what made them', () => {
  const rows = cli('run --start r-pentomino --size 50 --generations 7 --series - --every 3').stdout.split(
    '\n',
  );
  expect(rows[1]).toBe('0,5,0.002,B3/S23,50,50,torus,r-pentomino,,,0');
  expect(rows.map((row) => row.split(',', 2).join()).join(' ')).toBe(
    'generation,population 0,5 3,9 6,12 7,11 ',
  );
});

test.each([
  '--size 300x70 --seed 1 --generations 601',
  '--size 40 --seed 1 --rule B0124/S1 --generations 301',
  '--size 40 --seed 1 --rule 345/2/4 --until repeat --generations 301',
  '--start acorn --engine hashlife --generations 301',
])('the series of run %s is the same, counted in bulk or a row at a time', (words) => {
  const rowsOf = (every: number) =>
    cli(`run ${words} --series - --every ${every}`).stdout.trimEnd().split('\n').slice(1);
  const rows = rowsOf(1);
  expect(rows.map((row) => parseInt(row))).toEqual([...rows.keys()]);
  expect(rows.filter((_, index) => index % 3 === 0 || index === rows.length - 1)).toEqual(rowsOf(3));
});

test('identify says what a file is', () => {
  expect(cli('identify -', GLIDER).stdout).toMatch(/^Period 4 spaceship\n +Speed +c\/4 diagonal\n/);
});

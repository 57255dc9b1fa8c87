import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';

test("every script that the page's scripts would download is in the build", () => {
  const built = readdirSync('dist/app/assets');
  const named = built
    .filter((name) => name.endsWith('.js'))
    .flatMap(
      (name) => readFileSync(`dist/app/assets/${name}`, 'utf8').match(/[\w.-]+-[\w-]{8}\.js\b/g) ?? [],
    );
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((name) => !built.includes(name))).toEqual([]);
});

test('the command is executable after every build', () => {
  expect(statSync('dist/lib/cli.js').mode & 0o111).toBe(0o111);
});

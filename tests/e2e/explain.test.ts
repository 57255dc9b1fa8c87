import { expect, test } from 'vitest';
import { command, press, rleOf, useApp } from '../support/app.ts';
import { skipTime } from '../support/page-clock.ts';

const { open } = useApp();

test('a newcomer is offered scenes, and the first explains the generation on show until it is undone', async () => {
  const page = await open();
  await page.evaluate(() => life.pause());
  const before = await rleOf(page);
  await skipTime(page, 3000);
  await press(page, 'The rules');
  await page.waitForFunction(async () => (await life.status()).playing);
  await page.evaluate(async () => {
    life.pause();
    await life.seek(0);
  });
  const says = (text: string) => page.waitForSelector(`.explain-sentence::-p-text("${text}")`);
  // The cell to the left of the glider's middle.
  const { x, y } = await page.evaluate(() => camera.project({ x: -0.5, y: 0.5 }));
  await page.mouse.move(x, y);
  await says('3 neighbours, so it is born.');
  await page.keyboard.press('ArrowRight');
  await says('5 neighbours, so it stays dead.');
  await page.keyboard.press('ArrowLeft');
  await page.evaluate(() => life.step(1));
  await says('1 neighbour, so it dies.');

  await page.click('.scene-card ::-p-text(Undo)');
  await page.waitForSelector('.explain-card', { hidden: true });
  expect(await rleOf(page)).toBe(before);
  expect(await page.$('.scene-card')).toBeNull();
  await command(page, 'scenes');
  await page.waitForSelector('.scene-card');
});

import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  choose,
  command,
  enter,
  eventually,
  press,
  reload,
  rleOf,
  statusOf,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { catchDownloads } from '../support/saves.ts';

const { open } = useApp();
const viewport = { width: 640, height: 600 };

declare const downloaded: Blob;
declare function inkOf(image: CanvasImageSource): {
  width: number;
  height: number;
  x: number;
  changes: number;
};

/** Gives the page `inkOf`: an image's size, the mean x of its bright pixels, and how often its middle row changes. */
function addMeasures(page: Page) {
  return page.evaluate(() => {
    function measure(image: ImageBitmap & VideoFrame) {
      const [width, height] = [image.displayWidth ?? image.width, image.displayHeight ?? image.height];
      const context = new OffscreenCanvas(width, height).getContext('2d')!;
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      let [sum, count] = [0, 0];
      for (let at = 0; at < pixels.length; at++)
        if ((pixels[at] & 255) > 100) [sum, count] = [sum + (at % width), count + 1];
      const row = pixels.subarray((width * height) / 2).subarray(0, width);
      const changes = row.filter(
        (pixel, x) => x > 0 && Math.abs((pixel & 255) - (row[x - 1] & 255)) > 60,
      ).length;
      return { width, height, x: sum / count, changes };
    }
    Object.assign(window, { inkOf: measure });
  });
}

/** The container is taken apart here, and its frames are decoded in the page. */
async function framesOfVideo(page: Page) {
  const bytes = await page.evaluate(async () => [...new Uint8Array(await downloaded.arrayBuffer())]);
  const input = new Input({ source: new BufferSource(Uint8Array.from(bytes)), formats: ALL_FORMATS });
  const track = (await input.getPrimaryVideoTrack())!;
  const { codec, description } = (await track.getDecoderConfig())!;
  const packets = [];
  for await (const { type, data, microsecondTimestamp } of new EncodedPacketSink(track).packets())
    packets.push({ type, timestamp: microsecondTimestamp, data: [...data] });
  const config = { codec, description: description && [...(description as Uint8Array)] };
  return page.evaluate(
    async (given, chunks) => {
      const frames: (ReturnType<typeof inkOf> & { time: number })[] = [];
      const output = (frame: VideoFrame) => {
        frames.push({ ...inkOf(frame), time: frame.timestamp / 1e6 });
        frame.close();
      };
      const decoder = new VideoDecoder({ output, error: reportError });
      decoder.configure({
        codec: given.codec,
        description: given.description && Uint8Array.from(given.description),
      });
      for (const chunk of chunks)
        decoder.decode(new EncodedVideoChunk({ ...chunk, data: Uint8Array.from(chunk.data) }));
      await decoder.flush();
      return frames;
    },
    config,
    packets,
  );
}

function framesOfGif(page: Page) {
  return page.evaluate(async () => {
    const decoder = new ImageDecoder({ type: 'image/gif', data: await downloaded.arrayBuffer() });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const frames = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack!.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      frames.push({ ...inkOf(image), time: image.timestamp / 1e6 });
      image.close();
    }
    return frames;
  });
}

const historyOf = (page: Page) =>
  page.evaluate(() => [
    Number(simulation.generation),
    Object.values(simulation.timeline).map(Number),
    simulation.nextStep('undo')?.label,
    camera.pose,
  ]);

test('every frame of a video and a GIF is there, at the speed asked for, and the world stays as it was', async () => {
  const page = await open('size=200&start=glider&theme=chalk&speed=120&paused=1', { viewport });
  await page.evaluate(async () => {
    simulation.setAppearance({ trails: false, glow: false, grid: false });
    await life.step(8);
    await life.seek(4);
  });
  await addMeasures(page);
  const nextDownload = await catchDownloads(page);
  const before = [await rleOf(page), await historyOf(page)];
  const hasH264 = await page.evaluate(
    async () =>
      (await VideoEncoder.isConfigSupported({ codec: 'avc1.42001f', width: 480, height: 480 })).supported,
  );
  // A glider moves a cell in four generations, and so a cell in each frame. On the page a cell is 12 pixels of 600.
  for (const [format, rate, side] of [
    ...(hasH264 ? [['MP4', 30, 480] as const] : []),
    ['WebM', 30, 480],
    ['GIF', 25, 240],
  ] as const) {
    await page.keyboard.press('v');
    await press(page, format);
    await choose(page, 'Shape', 'Square');
    await choose(page, 'Resolution', `${side} × ${side}`);
    await enter(page, 'Seconds', '0,4');
    if (format === 'GIF') await enter(page, 'Generations/s', '100');
    await press(page, 'Make the clip');
    expect(await nextDownload()).toBe(`Glider-4.${format.toLowerCase()}`);
    const frames = await (format === 'GIF' ? framesOfGif(page) : framesOfVideo(page));
    expect(frames).toHaveLength(0.4 * rate);
    for (const [index, { width, height, x, time }] of frames.entries()) {
      expect([width, height]).toEqual([side, side]);
      expect(time).toBeCloseTo(index / rate, 2);
      expect((x - frames[0].x) / ((12 * side) / 600)).toBeCloseTo(index, 0);
    }
    expect([await rleOf(page), await historyOf(page)]).toEqual(before);
  }

  // A page that closes half way has saved the present, and not the clip's generation.
  await page.keyboard.press('v');
  await enter(page, 'Seconds', '30');
  await page.evaluate(() => simulation.setAppearance({ seam: false }));
  await press(page, 'Make the clip');
  await page.waitForFunction(() => simulation.generation > 12, { polling: 20 });
  page.on('dialog', (question) => void question.accept());
  await reload(page);
  expect([await rleOf(page), await page.evaluate(() => simulation.timeline.furthest)]).toEqual([
    before[0],
    8n,
  ]);
});

test('a clip of the whole plane keeps a glider in its frame', async () => {
  const page = await open('start=glider&edges=open&theme=chalk&paused=1', { viewport });
  await addMeasures(page);
  const nextDownload = await catchDownloads(page);
  await page.keyboard.press('v');
  await press(page, 'GIF');
  await choose(page, 'Shape', 'Square');
  await choose(page, 'Shows', 'The whole world');
  await enter(page, 'Seconds', '0.2');
  await enter(page, 'Generations/s', '4000');
  await press(page, 'Make the clip');
  await nextDownload();
  const places = (await framesOfGif(page)).map(({ x, width }) => x / width);
  expect(places.slice(1).map((place, index) => place > places[index])).toEqual(Array(4).fill(true));
  expect(places[4] - places[0]).toBeGreaterThan(0.5);
});

test.each([
  ['start=gosper-gun', /generation 0 to 80,000,000,000,000,000\. It can/],
  ['size=64&rule=B34/S34&seed=1', /generation 0 to 800\. HashLife runs only the open plane, so/],
])('a clip past max of %s says how far it goes, and ends', async (address, note) => {
  const page = await open(`${address}&speed=1e18&paused=1`, { viewport });
  const nextDownload = await catchDownloads(page);
  await page.keyboard.press('v');
  await press(page, 'GIF');
  await enter(page, 'Seconds', '0.12');
  await eventually(() => page.$eval('.clip-note', (found) => found.textContent)).toMatch(note);
  await press(page, 'Make the clip');
  expect(await nextDownload()).toMatch(/\.gif$/);
});

test('limits are said, a cancelled clip leaves nothing, play goes on, and a poster shows cells that the screen cannot', async () => {
  const page = await open('size=2048&seed=1&theme=chalk&speed=max&paused=1', { viewport });
  await page.evaluate(() => camera.moveTo({ x: 0, y: 0, zoom: 600 / 2048 }));
  await addMeasures(page);
  const nextDownload = await catchDownloads(page);
  const before = await historyOf(page);
  await page.evaluate('delete window.VideoEncoder');
  await page.keyboard.press('v');
  await page.waitForSelector('.clip-note ::-p-text(max is 10,000 generations a second)');
  expect(await violationsIn(page, 'dialog')).toEqual([]);
  await press(page, 'Make the clip');
  await page.waitForSelector('dialog ::-p-text(Frame 1 of 125)');
  await press(page, 'Cancel');
  await page.waitForSelector('.clip-form:enabled');
  await enter(page, 'Seconds', '31');
  await page.waitForSelector('.clip-note ::-p-text(from 0.1 to 30)');
  await enter(page, 'Seconds', '3');
  await press(page, 'MP4');
  await page.waitForSelector('.clip-note ::-p-text(cannot make a video here)');
  await page.keyboard.press('Escape');
  expect([await historyOf(page), await page.evaluate('window.downloadName')]).toEqual([before, undefined]);

  await command(page, 'poster');
  await choose(page, 'Shape', 'Square');
  await press(page, 'Make the poster');
  expect(await nextDownload()).toBe('torus-life-0.png');
  const poster = await page.evaluate(async () => inkOf(await createImageBitmap(downloaded)));
  // A stretched screen could change at most 600 times along a row.
  expect([poster.width, poster.changes > 700]).toEqual([2160, true]);

  await page.evaluate(() => life.play());
  await page.keyboard.press('v');
  await page.waitForSelector('.clip-dialog');
  expect((await statusOf(page)).playing).toBe(false);
  await page.keyboard.press('Escape');
  await eventually(async () => (await statusOf(page)).playing).toBe(true);
});

test('trails stay on the screen through a zoom and a double-clicked clip, and are in the clip', async () => {
  const page = await open('size=64&start=glider&theme=comet&paused=1', {
    viewport,
    prepare: (tab) =>
      tab.evaluateOnNewDocument(
        'window.onTorusLifeApp = (app) => Object.assign(window, app, { camera: app.view.camera })',
      ),
  });
  await page.evaluate(`(async () => {
    simulation.setAppearance({ glow: false, grid: false, seam: false, cellShape: 'square' });
    for (let picture = 0; picture < 20; picture++) await life.step(4).then(() => view.finishPicture());
    window.litShareOf = (image) => {
      const context = new OffscreenCanvas(300, 300).getContext('2d');
      context.drawImage(image, 0, 0, 300, 300);
      const blues = context.getImageData(0, 0, 300, 300).data.filter((_, at) => at % 4 === 2);
      return blues.filter((blue) => blue > blues[0] + 10).length / blues.length;
    };
  })()`);
  const onScreen = () => page.evaluate('litShareOf(view.canvas)');
  const before = (await onScreen()) as number;
  const nextFrames = 'new Promise((done) => { let left = 2; view.on("frame", () => --left || done()) })';
  await page.evaluate(
    `window.home = camera.pose; camera.moveTo({ x: camera.extent.x, y: camera.extent.y + 50, zoom: 96 }); ${nextFrames}`,
  );
  await page.evaluate('camera.moveTo(home)');
  await eventually(onScreen).toBe(before);

  const nextDownload = await catchDownloads(page);
  await page.keyboard.press('v');
  await press(page, 'GIF');
  await choose(page, 'Shape', 'Square');
  await enter(page, 'Seconds', '0.4');
  await page.locator('::-p-aria([name="Make the clip"][role="button"])').click({ count: 2 });
  await nextDownload();
  expect(await page.evaluate('createImageBitmap(downloaded).then(litShareOf)')).toBeGreaterThan(0.7 * before);
  await page.evaluate('view.finishPicture()');
  expect(await onScreen()).toBe(before);
});

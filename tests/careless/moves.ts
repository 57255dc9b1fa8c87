// What a careless user does. Commands and controls are found in the page, so a new feature joins in by itself; it adds
// a move here only if it has a gesture or a kind of file of its own.

import type { ElementHandle, KeyInput, Page } from 'puppeteer';

export interface User {
  readonly page: Page;
  /** From 0 to 1. */
  readonly random: () => number;
  isOffline: boolean;
  /** Set by a move that is the owner's way of deleting saved drawings. */
  hasDeleted: boolean;
}

/** These would keep both cores busy for minutes. */
const TOO_DEAR = 'giant soup|Run the benchmark|^\\d{4,} ×';
const TYPED = [
  '64',
  '40x30',
  '33 by 21',
  '7',
  '0',
  '-3',
  '12',
  '250',
  '0.5',
  '20%',
  '1,5',
  '1e2',
  '1e12',
  '2^62',
  '',
  ' ',
  'zzz',
  '<b>x</b>',
  '99999999',
  'max',
  'B36/S23',
  'B2/S34H',
  '345/2/4',
  'Bugs',
  'LifeHistory',
  'LifeSuper',
  'WireWorld',
  'B3/S23:K30*,20',
  'B3/S23:T0,24',
  '#ff8800',
  '1..4',
  'soup:C9:',
];
const board = (separator: string) =>
  Array.from({ length: 12 }, (_, y) =>
    Array.from({ length: 16 }, (_, x) => Number((x * y + x) % 3 === 1)).join(separator),
  ).join('\n');
const FILES: Record<string, string> = {
  'glider.rle': 'x = 3, y = 3\nbo$2bo$3o!',
  'far.rle': '#CXRLE Pos=5000,-900 Gen=77\nx = 3, y = 3, rule = HighLife\nb2o$2o$bo!',
  'wide.rle': 'x = 0, y = 0\n3o9000000bo$o9000003bo$bo9000000b3o!',
  'blocks.mc': `[M2]\n#R B3/S23\n#G 1000000000000\n**$**$$$.***$\n${[4, 5, 6, 7].map((level) => `${level} ${level - 3} 0 0 ${level - 3}\n`).join('')}`,
  'klein.rle': 'x = 7, y = 3, rule = B3/S23:K40*,24\nbo$3bo$2o2b3o!',
  'tube.rle': 'x = 5, y = 4, rule = B3/S23:T0,20\nbo2bo$o$o3bo$4o!',
  'marked.rle': '#N <i>Marks</i>\nx = 5, y = 2, rule = LifeHistory\n3A2B$4DC!',
  'brain.rle': 'x = 2, y = 2, rule = /2/3\n2A$2B!',
  'unknown.rle': 'x = 2, y = 1, rule = NoSuchRule\n2A!',
  'cut.rle': 'x = 30, y = 30\n3o$2bo$',
  'board.csv': board(','),
  'board.txt': board(' '),
  'fade.rule':
    '@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n1,0,0,0,0,2\n',
  'soup.txt': 'https://catagolue.hatsya.com/hashsoup/D4_%2B2/k_example42/b36s23',
  'notes.txt': 'Buy milk, and 12 eggs.',
  'empty.rle': '',
};

const oneOf = <T>({ random }: User, items: readonly T[]) => items[Math.floor(random() * items.length)];

async function reach(user: User, selector: string) {
  const found = await user.page.evaluateHandle(
    (...args) => witness.reach(...args),
    selector,
    user.random(),
    TOO_DEAR,
  );
  const place = await found.evaluate((it) => it && { x: it.x, y: it.y, width: it.width, name: it.name });
  return (
    place && { ...place, control: async () => (await found.getProperty('control' as never)) as ElementHandle }
  );
}

async function pressKeys({ page }: User, combination: string) {
  const keys = combination.replace('Ctrl', 'Control').split(/\+(?=.)/) as KeyInput[];
  const last = keys.pop()!;
  for (const key of keys) await page.keyboard.down(key);
  await page.keyboard.press(
    last.length === 1 && !keys.includes('Shift') ? (last.toLowerCase() as KeyInput) : last,
  );
  for (const key of keys) await page.keyboard.up(key);
}

async function drag({ page }: User, from: { x: number; y: number }, by: { x: number; y: number }) {
  if (page.viewport()!.hasTouch) {
    const touch = await page.touchscreen.touchStart(from.x, from.y);
    for (const share of [0.5, 1]) await touch.move(from.x + share * by.x, from.y + share * by.y);
    return touch.end();
  }
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps: 3 });
  await page.mouse.up();
}

async function dragInWorld(user: User) {
  const { width, height } = user.page.viewport()!;
  const about = (middle: number, spread: number) => Math.round(middle + (user.random() - 0.5) * spread);
  const from = { x: about(width / 2, width / 3), y: about(height / 2, height / 4) };
  await drag(user, from, { x: about(0, 120), y: about(0, 120) });
}

async function click(user: User, selector: string, count: number) {
  const target = await reach(user, selector);
  if (!target) return 'nothing to click';
  user.hasDeleted ||= target.name.startsWith('Delete');
  await user.page.mouse.click(target.x, target.y, { count });
  return `${count === 2 ? 'double-click' : 'click'} "${target.name}"`;
}

const CLICKABLE = 'button, summary, input[type=checkbox], input[type=radio], .tp-ckbv_w';

/** Each move has a weight, and says what it did. */
export const MOVES: [weight: number, move: (user: User) => Promise<string>][] = [
  [
    10,
    async (user) => {
      const { id, keys, isKeyOnly } = oneOf(user, await user.page.evaluate(() => witness.commands()));
      const isCovered = await user.page.evaluate(() => document.querySelector('dialog:modal') !== null);
      if (keys && (isKeyOnly || isCovered || user.random() < 0.5)) {
        const key = oneOf(user, keys);
        await pressKeys(user, key);
        return `press ${key} for ${id}`;
      }
      if (isCovered) return click(user, CLICKABLE, 1);
      await user.page.evaluate((name) => witness.run(name), id);
      return `run ${id}`;
    },
  ],
  [7, (user) => click(user, CLICKABLE, 1)],
  [3, (user) => click(user, CLICKABLE, 2)],
  [3, (user) => click(user, '.toast button', 1)],
  [2, (user) => click(user, '#panel [aria-expanded=false]', 1)],
  [
    5,
    async (user) => {
      const field = await reach(user, 'input:is([type=text], [type=search], :not([type])):not([readonly])');
      if (!field) return click(user, '#panel [aria-expanded=false]', 1);
      const text = oneOf(user, TYPED);
      await user.page.mouse.click(field.x, field.y, { count: 3 });
      await user.page.keyboard.press('Backspace');
      await user.page.keyboard.sendCharacter(text);
      const key = oneOf(user, ['Enter', 'Enter', 'Tab'] as const);
      await user.page.keyboard.press(key);
      await user.page.evaluate(() => (document.activeElement as HTMLElement).blur());
      return `type "${text}" in "${field.name}", then ${key}`;
    },
  ],
  [
    4,
    async (user) => {
      const list = await reach(user, 'select');
      if (!list) return click(user, '#panel [aria-expanded=false]', 1);
      const select = (await list.control()) as ElementHandle<HTMLSelectElement>;
      const options = await select.evaluate((it) =>
        [...it.options].filter((option) => !option.disabled).map(({ text, value }) => ({ text, value })),
      );
      const affordable = options.filter((option) => !new RegExp(TOO_DEAR).test(option.text));
      if (affordable.length === 0) return 'nothing to choose';
      const { text, value } = oneOf(user, affordable);
      await select.select(value);
      return `choose "${text}" in "${list.name}"`;
    },
  ],
  [
    2,
    async (user) => {
      const slider = await reach(user, '[role=slider], input[type=range]');
      if (slider) await drag(user, slider, { x: (user.random() - 0.6) * slider.width, y: 0 });
      return `drag "${slider?.name}"`;
    },
  ],
  [
    5,
    async (user) => {
      await pressKeys(user, 'P');
      await dragInWorld(user);
      return 'draw';
    },
  ],
  [3, (user) => dragInWorld(user).then(() => 'drag in the world')],
  [3, (user) => pressKeys(user, 'Escape').then(() => 'press Escape')],
  [2, (user) => pressKeys(user, 'Ctrl+Z').then(() => 'press Ctrl+Z')],
  [2, (user) => pressKeys(user, 'Space').then(() => 'press Space')],
  [
    3,
    async (user) => {
      const [name, text] = oneOf(user, Object.entries(FILES));
      const way = oneOf(user, ['drop', 'paste'] as const);
      await user.page.evaluate(
        (type, fileName, content) => {
          const data = new DataTransfer();
          if (type === 'drop') data.items.add(new File([content], fileName));
          else data.setData('text/plain', content);
          const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
          document.activeElement!.dispatchEvent(
            type === 'drop' ? new DragEvent(type, init) : new ClipboardEvent(type, init),
          );
        },
        way,
        name,
        text,
      );
      return `${way} ${name}`;
    },
  ],
  [
    1.5,
    async (user) => {
      await user.page.setOfflineMode((user.isOffline = !user.isOffline));
      await user.page.setCacheEnabled(!user.isOffline);
      return user.isOffline ? 'lose the network' : 'get the network back';
    },
  ],
];

export function makeMove(user: User) {
  let left = user.random() * MOVES.reduce((sum, [weight]) => sum + weight, 0);
  return MOVES.find(([weight]) => (left -= weight) < 0)![1](user);
}

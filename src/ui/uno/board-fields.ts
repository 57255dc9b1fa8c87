import { ruleCodeOf } from '../../rules/binary/life-like.ts';
import { CONWAYS_LIFE } from '../../rules/binary/count-notation.ts';
import { namedRuleOf } from '../../rules/named-rules.ts';
import type { Rule } from '../../rules/rule.ts';
import { type BoardSettings, DEFAULT_SETTINGS, SPEEDS } from '../../serial/board-settings.ts';
import { BRIGHTEST, brightestOnUsb, countOf } from '../../serial/chain.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { FieldOptions, Section } from '../panel/section.ts';
import type { App } from '../shell/app.ts';
import { describePower } from './chain-diagram.ts';
import type { WorldBridge } from './world-bridge.ts';

const STICK_MODES = { 'Position picks a cell': 'position', 'Each push nudges': 'nudge' };
const SPEED_NAMES = Object.fromEntries(SPEEDS.map((rate, index) => [`${rate} a second`, index]));

/** A board that is listening confirms a change well within this time, so it needs no words. */
const CONFIRMATION_MS = 1000;
const NOT_SAVED = 'Not saved yet: the board has not answered. The change is sent again when it does.';
const KEEPING = 'uno keep';

const nameOf = (rule: Rule): string => namedRuleOf(rule)?.name ?? rule.name;

/** What the board keeps in its EEPROM. */
export function addBoardFields(
  app: App,
  section: Section,
  link: UnoLink,
  bridge: WorldBridge,
  isVirtual: () => boolean,
): void {
  const { panel, messages, simulation } = app;
  let isOverdue = false;
  let timer = 0;
  const save = (send: () => void): void => {
    isOverdue &&= link.hasUnsavedSettings;
    send();
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      isOverdue = true;
      panel.refresh();
    }, CONFIRMATION_MS);
  };
  // The defaults give the hidden fields their types until a board has told its own.
  const settings = (): BoardSettings => link.settings ?? DEFAULT_SETTINGS;
  const isLinked = (): boolean => link.settings !== undefined;
  const isUpToDate = (): boolean => isLinked() && !link.state.isOutdated;
  const add = (label: string, name: keyof BoardSettings, options?: FieldOptions): unknown =>
    section.field(
      label,
      () => settings()[name],
      (value) => save(() => link.changeSettings({ [name]: value })),
      { isShown: isLinked, ...options },
    );

  let keptRule: Rule = CONWAYS_LIFE;
  const keepUnder = (rule: Rule): void => {
    const { picture } = bridge;
    const code = ruleCodeOf(rule);
    // Under B0 the page shows every other generation inverted, and the board would flash instead.
    if (code === undefined || code & 1) {
      const offer = { label: 'Keep it under Life', run: () => keepUnder(CONWAYS_LIFE) };
      const words = `The board cannot play ${nameOf(rule)}. It plays Life-like rules without B0, such as B36/S23.`;
      return messages.notice(words, { cause: KEEPING, offer });
    }
    keptRule = rule;
    if (picture) save(() => link.keep({ picture, rule: code }));
  };
  const [keep, forget] = section.buttons({
    'Keep this on the board': () => keepUnder(simulation.setup.rule),
    'Forget it': () => save(() => link.keep(undefined)),
  });
  keep.title = 'The board starts from this picture and rule after a power cut';
  forget.title = 'The board forgets its kept picture, and plays Life again';
  section.mirror(() => {
    keep.hidden = !isUpToDate();
    keep.disabled = link.state.status !== 'linked';
    forget.hidden = !link.hasKept;
  });
  link.on('kept', (hasKept) => {
    const words = hasKept
      ? `The board will start from this picture, and play ${nameOf(keptRule)}.${isVirtual() ? ' A virtual one keeps it until the page closes.' : ''}`
      : 'The board has forgotten its picture, and will play Life.';
    messages.notice(words, { cause: KEEPING });
    panel.refresh();
  });

  add('Brightness', 'brightness', { min: 0, max: BRIGHTEST, step: 1, live: true });
  section.note(() => {
    const { brightness, hasOwnSupply } = settings();
    const most = brightestOnUsb(settings());
    return !hasOwnSupply && brightness > most ? `It is held at ${most}. ${describePower(settings())}` : '';
  });
  add('Own supply', 'hasOwnSupply', {
    isShown: () => countOf(settings()) > 1,
    keywords: 'power current usb',
  });
  add('Speed alone', 'speed', { options: SPEED_NAMES, isShown: isUpToDate });
  add('Stick mode', 'stickMode', { options: STICK_MODES });
  add('Invert X', 'invertX');
  add('Invert Y', 'invertY');

  section.note(() => (isOverdue && link.hasUnsavedSettings ? NOT_SAVED : ''));
  link.on('settingsLost', () =>
    messages.notice('Arduino Uno: The board did not confirm the last change to its settings.'),
  );
}

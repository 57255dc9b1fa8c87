// What the command list offers: every command, and every control of the settings.

import type { App } from '../shell/app.ts';
import { type Command, COMMAND_GROUPS } from '../shell/commands.ts';
import { part } from '../shell/dom.ts';
import type { Searchable } from '../shell/search-dialog.ts';

export interface ListedAction extends Searchable {
  readonly heading: string;
  readonly keys?: readonly string[];
  /** The folders that a setting is in, or where a pattern is from. */
  readonly place?: string;
  /** Missing if it cannot be done from the list just now. */
  readonly run?: () => void;
}

function entryForCommand({ commands }: App, command: Command): ListedAction {
  const { label, group, keys, keywords, isKeyOnly, isEnabled } = command;
  return {
    label,
    heading: group,
    keys,
    keywords: [group, keywords, ...(keys ?? [])].join(' '),
    run: isKeyOnly || isEnabled?.() === false ? undefined : (): void => commands.run(command),
  };
}

/** The settings are read from the page, so that a new one is listed with no more ado. */
function entriesForSettings({ panel }: App): ListedAction[] {
  const rows = part('panel').querySelectorAll<HTMLElement>(
    '.tp-lblv, .panel-block :is(button, input, select)',
  );
  return [...rows].flatMap((row) => {
    const label = row.querySelector('.tp-lblv_l')?.textContent ?? row.ariaLabel ?? row.textContent;
    // A field that does not apply just now is hidden, and the rule's grid of counts is one control.
    if (!label || row.closest('.tp-v-hidden, [hidden], .count-grid')) return [];
    const titles = [...part('panel').querySelectorAll<HTMLElement>('.tp-fldv_b')].filter(
      ({ parentElement }) => parentElement!.contains(row),
    );
    const choices = [...row.querySelectorAll('option')].map(({ text }) => text);
    const control = row.querySelector<HTMLElement>('input, select, button') ?? row;
    const run = (): void => {
      if (row instanceof HTMLButtonElement) return row.click();
      panel.top.open();
      for (const title of titles) if (title.ariaExpanded === 'false') title.click();
      row.scrollIntoView({ block: 'nearest' });
      control.focus();
      if (control instanceof HTMLInputElement) control.select();
    };
    const place = titles.map((title) => title.querySelector('.tp-fldv_t')!.textContent).join(' › ');
    const keywords = ['settings', place, row.dataset.keywords, ...choices].join(' ');
    return { label, heading: 'Settings', place, keywords, run: row.matches(':disabled') ? undefined : run };
  });
}

export function listEntries(app: App): ListedAction[] {
  const commands = COMMAND_GROUPS.flatMap((name) => app.commands.all.filter(({ group }) => group === name));
  const isCommand = ({ label }: ListedAction): boolean => commands.some((command) => command.label === label);
  return [
    ...commands.map((command) => entryForCommand(app, command)),
    ...entriesForSettings(app).filter((entry) => !isCommand(entry)),
  ];
}

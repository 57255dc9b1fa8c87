import type { App } from '../shell/app.ts';
import { element, showDialog } from '../shell/dom.ts';
import { wayOfArrow } from '../shell/keys.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { keepScreenAwake } from '../wall/wake-lock.ts';
import { LAST_CHANGE } from '../world/history-notices.ts';
import type { LabHost, LabTool } from './lab-tool.ts';
import { LAB_TABS, type LabTab } from './tabs.ts';
import './lab.css';

interface Page {
  readonly button: HTMLButtonElement;
  readonly load: () => Promise<LabTool>;
  activity?: string;
}

/** One dialog, with a tab for each tool. Closing it only takes the tools off the screen. */
export class Lab {
  readonly #app: App;
  readonly #pages = new Map<LabTab, Page>();
  readonly #tabList = element('div.lab-tabs', { role: 'tablist', ariaLabel: 'Tools' });
  readonly #panel = element('div.lab-panel', { role: 'tabpanel' });
  #dialog: HTMLDialogElement | undefined;
  #chosen = LAB_TABS[0];
  /** Holds the screen's wake lock while any tool is at work. */
  #awake: AbortController | undefined;
  #shown: { readonly tab: LabTab; readonly tool: LabTool } | undefined;

  constructor(app: App) {
    this.#app = app;
    for (const tab of LAB_TABS) {
      const host = this.#hostFor(tab);
      const button = element('button.button', { role: 'tab', onclick: () => host.show() }, tab.name);
      this.#pages.set(tab, { button, load: loadOnce(() => tab.create(host)) });
      this.#tabList.append(button);
    }
    this.#tabList.onkeydown = (event): void => {
      const way = wayOfArrow(event).x;
      if (way === 0) return;
      const next = this.#pages.get(LAB_TABS.at((LAB_TABS.indexOf(this.#chosen) + way) % LAB_TABS.length)!)!;
      next.button.focus();
      next.button.click();
    };
  }

  /** What is at work, as in "(Sweep: 40%)". */
  get activity(): string | undefined {
    const busy = [...this.#pages].filter(([, { activity }]) => activity !== undefined);
    if (busy.length === 0) return undefined;
    return `(${busy.map(([{ name }, { activity }]) => `${name}: ${activity}`).join('; ')})`;
  }

  /** Makes a tool without showing it. */
  async prepare(tab: LabTab): Promise<void> {
    if (!this.#dialog) this.#chosen = tab;
    await this.#pages.get(tab)!.load();
  }

  async open(tab: LabTab = this.#chosen): Promise<void> {
    if (this.#dialog?.open && this.#shown?.tab === tab) return;
    this.#hideTool();
    this.#chosen = tab;
    for (const [other, { button }] of this.#pages) {
      button.ariaSelected = String(other === tab);
      button.tabIndex = other === tab ? 0 : -1;
    }
    const page = this.#pages.get(tab)!;
    this.#panel.ariaLabel = tab.name;
    if (!this.#dialog?.open) {
      this.#showDialog();
      page.button.focus();
    }
    const tool = await page.load();
    if (this.#chosen !== tab || this.#shown || !this.#dialog?.open) return;
    this.#shown = { tab, tool };
    this.#panel.replaceChildren(tool.element);
    tool.onShow?.();
  }

  async start(tab: LabTab): Promise<void> {
    await this.open(tab);
    (await this.#pages.get(tab)!.load()).start?.();
  }

  #showDialog(): void {
    const dialog = (this.#dialog = showDialog('Lab', this.#panel));
    dialog.classList.add('lab');
    dialog.querySelector('h2')!.after(this.#tabList);
    // The close event comes late, so the lab may be open again by then.
    dialog.addEventListener('close', () => this.#dialog === dialog && this.#hideTool());
  }

  #hideTool(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    this.#panel.replaceChildren();
    shown?.tool.onHide?.();
  }

  /** A computer whose screen goes off soon sleeps, and its work stops. */
  #keepAwakeWhileBusy(): void {
    if (this.activity === undefined) {
      this.#awake?.abort();
      this.#awake = undefined;
    } else if (!this.#awake) {
      this.#awake = new AbortController();
      keepScreenAwake(this.#awake.signal, () => undefined);
    }
  }

  #hostFor(tab: LabTab): LabHost {
    const app = this.#app;
    const isShown = (): boolean => this.#shown?.tab === tab;
    return {
      app,
      get isShown(): boolean {
        return isShown();
      },
      show: () => app.messages.attempt(() => this.open(tab)),
      close: () => this.#dialog?.close(),
      tellOfNewWorld: (news) => {
        const offer = { label: `Back to the ${tab.name.toLowerCase()}`, run: () => this.open(tab) };
        app.messages.notice(`${news} Undo, under Draw or by Ctrl+Z, brings your world back.`, {
          cause: LAST_CHANGE,
          offer,
        });
      },
      setActivity: (text) => {
        const page = this.#pages.get(tab)!;
        page.activity = text;
        page.button.title = text ?? '';
        page.button.classList.toggle('busy', text !== undefined);
        this.#keepAwakeWhileBusy();
        app.commands.refresh();
      },
    };
  }
}

import type { App } from '../shell/app.ts';

/** What the lab offers one of its tools. */
export interface LabHost {
  readonly app: App;
  /** Whether this tool is on the screen. */
  readonly isShown: boolean;
  /** Opens the lab at this tool. */
  show(): void;
  /** Closes the lab, so that the world can be seen. The tool goes on. */
  close(): void;
  /** Says what the tool has put in the world's place, and offers the way back to the tool. */
  tellOfNewWorld(news: string): void;
  /** Says on the tab and on the lab's button that the tool is at work, in a few words such as "40%". With no text, it is idle. */
  setActivity(text?: string): void;
}

/** A tool is made when its tab is first shown, and lives as long as the page. */
export interface LabTool {
  readonly element: HTMLElement;
  /** The tool has come on the screen, and has its size. */
  onShow?(): void;
  onHide?(): void;
  /** Sets it to work as its own button would, unless it is at work already. */
  start?(): void;
}

import { Emitter } from '../../base/emitter.ts';
import type { Size } from '../../base/geometry.ts';
import { type BoardSettings, DEFAULT_SETTINGS, sameSettings } from '../../serial/board-settings.ts';
import { ledsOf } from '../../serial/chain.ts';
import type { UnoLink } from '../../serial/uno-link.ts';

/**
 * The display that the preview, the outline, the wiring guide and the virtual Uno follow: the linked board's, or with no
 * board the last that was linked or chosen.
 */
export class Display extends Emitter<{ change: BoardSettings }> {
  readonly #link: UnoLink;
  #settings = DEFAULT_SETTINGS;

  constructor(link: UnoLink) {
    super();
    this.#link = link;
    link.on('settings', (settings) => this.#take(settings));
  }

  /** A linked board has confirmed these, so they explain its reports. */
  get settings(): BoardSettings {
    return this.#settings;
  }

  get size(): Size {
    return ledsOf(this.#settings);
  }

  change(changes: Partial<BoardSettings>): void {
    if (this.#link.settings) this.#link.changeSettings(changes);
    else this.#take({ ...this.#settings, ...changes });
  }

  #take(settings: BoardSettings): void {
    if (sameSettings(settings, this.#settings)) return;
    this.#settings = settings;
    this.emit('change', settings);
  }
}

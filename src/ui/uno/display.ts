import { Emitter } from '../../base/emitter.ts';
import type { Size } from '../../base/geometry.ts';
import { withStorage } from '../../base/web-storage.ts';
import {
  type BoardSettings,
  bytesOfSettings,
  DEFAULT_SETTINGS,
  problemWith,
  sameSettings,
  SETTINGS_BYTES,
  settingsOfBytes,
} from '../../serial/board-settings.ts';
import { ledsOf } from '../../serial/chain.ts';
import type { UnoLink } from '../../serial/uno-link.ts';

const STORAGE_KEY = 'torus-life-display-1';

function rememberedSettings(): BoardSettings {
  const bytes = withStorage('local', (storage) => storage.getItem(STORAGE_KEY)?.split(',').map(Number));
  if (bytes?.length !== SETTINGS_BYTES) return DEFAULT_SETTINGS;
  const settings = settingsOfBytes(bytes);
  return problemWith(settings) ? DEFAULT_SETTINGS : settings;
}

/**
 * The display that the preview, the outline, the wiring guide and the virtual Uno follow: the linked board's, or with no
 * board the last that was linked or chosen.
 */
export class Display extends Emitter<{ change: BoardSettings }> {
  readonly #link: UnoLink;
  #settings = rememberedSettings();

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
    withStorage('local', (storage) => storage.setItem(STORAGE_KEY, bytesOfSettings(settings).join()));
    this.emit('change', settings);
  }
}

import { Emitter } from '../../base/emitter.ts';
import { LifeError } from '../../base/errors.ts';
import { spawn } from '../../base/spawn.ts';
import { randomSeed } from '../../cells/soup.ts';
import type { BoardSettings } from '../board-settings.ts';
import { MAX_MODULES } from '../chain.ts';
import { loadFirmware } from '../firmware.ts';
import type { UnoPort } from '../port.ts';
import { type Button, encodeMessage } from '../protocol.ts';
import type { ChipPicture } from './max7219.ts';
import { StreamPort } from './stream-port.ts';
import type { UnoHost, UnoNews } from './uno-worker.ts';

export interface VirtualUnoEvents {
  /** Whenever an LED or the intensity changes. */
  chips: ChipPicture[];
}

/** The real firmware on an emulated board, in a worker. It plays alone until its port is given to a link. */
export class VirtualUno extends Emitter<VirtualUnoEvents> {
  readonly #isDown: Partial<Record<Button, boolean>> = {};
  readonly #port = new StreamPort({
    opened: () => this.reset(),
    write: (bytes) => this.#send('write', bytes),
  });
  readonly #thread = spawn<UnoHost, UnoNews>(
    (Worker) => new Worker(new URL('./uno-worker.ts', import.meta.url), { type: 'module' }),
    {
      onNews: (news) => (news instanceof Uint8Array ? this.#port.receive(news) : this.emit('chips', news)),
      onDeath: () => this.#port.fail('NetworkError'),
    },
  );

  /** Downloads the emulator and the firmware, and powers the board up. */
  static async start(settings: BoardSettings, eeprom?: Uint8Array): Promise<VirtualUno> {
    const uno = new VirtualUno();
    try {
      const options = { image: await loadFirmware(), seed: randomSeed(), modules: MAX_MODULES, eeprom };
      await uno.#thread.call('powerUp', options, settings);
    } catch (cause) {
      uno.dispose();
      const message = 'The virtual Uno could not start. Check the connection, and try again.';
      throw new LifeError('engine-unavailable', message, { cause });
    }
    return uno;
  }

  private constructor() {
    super();
  }

  get port(): UnoPort {
    return this.#port;
  }

  /** Each axis runs from 0, at the left or the top, to 1023. The stick stays where it is put. */
  setStick(x: number, y: number): void {
    this.#send('operate', { type: 'stick', stick: { x, y } });
  }

  /** However quickly the release follows the press, the board sees both. A key's repeats are ignored. */
  setButton(button: Button, isDown: boolean): void {
    if (isDown === (this.#isDown[button] ?? false)) return;
    this.#isDown[button] = isDown;
    this.#send('operate', { type: 'button', button, isDown });
  }

  readEeprom(): Promise<Uint8Array> {
    return this.#thread.call('eeprom');
  }

  /** For a board that no link has. */
  configure(settings: BoardSettings): void {
    this.#send('write', encodeMessage({ type: 'settings', settings }));
  }

  /** The board's reset button. Its settings survive this, but not `dispose`. */
  reset(): void {
    this.#send('reset');
  }

  /** To a link that is still connected, this is a pulled cable. */
  dispose(): void {
    this.#thread.end(new LifeError('disposed', 'The virtual Uno has been switched off.'));
    this.#port.fail('NetworkError');
  }

  #send<Name extends keyof UnoHost>(method: Name, ...parameters: Parameters<UnoHost[Name]>): void {
    this.#thread.call(method, ...parameters).catch(() => this.dispose());
  }
}

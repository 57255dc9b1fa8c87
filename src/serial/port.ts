/** The part of Web Serial's `SerialPort` that the link needs. The virtual Uno has it too. */
export interface UnoPort {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; bufferSize?: number }): Promise<void>;
  close(): Promise<void>;
  /** Missing where there is no bootloader to reset into, and so nothing to flash. */
  setSignals?(signals: { dataTerminalReady?: boolean; requestToSend?: boolean }): Promise<void>;
  getInfo?(): UsbIds;
  forget?(): Promise<void>;
}

export interface UsbIds {
  readonly usbVendorId?: number;
  readonly usbProductId?: number;
}

/** The part of `navigator.serial` that the link needs. */
export interface SerialApi extends Pick<EventTarget, 'addEventListener'> {
  requestPort(options?: { filters?: UsbIds[] }): Promise<UnoPort>;
  getPorts(): Promise<UnoPort[]>;
}

const CH340_VENDOR = 0x1a86;

export const UNO_USB_IDS: UsbIds[] = [
  [0x2341, 0x0043], // Uno R3
  [0x2341, 0x0001],
  [0x2341, 0x0243],
  [0x2341, 0x0062], // Uno Mini
  [0x2341, 0x006a],
  [0x2a03, 0x0043],
  [CH340_VENDOR, 0x7523], // clones with a CH340
  [0x0403, 0x6001], // with an FT232
  [0x10c4, 0xea60], // with a CP210x
].map(([usbVendorId, usbProductId]) => ({ usbVendorId, usbProductId }));

export function looksLikeUno(port: UnoPort): boolean {
  const { usbVendorId, usbProductId } = port.getInfo?.() ?? {};
  return UNO_USB_IDS.some((ids) => ids.usbVendorId === usbVendorId && ids.usbProductId === usbProductId);
}

/** A CH340 has no serial number, so outside Windows the browser forgets its grant when it is unplugged. */
export function mayLoseGrant(port: UnoPort): boolean {
  return port.getInfo?.().usbVendorId === CH340_VENDOR;
}

export function webSerial(): SerialApi | undefined {
  return globalThis.navigator?.serial;
}

export function errorName(error: unknown): string {
  return error instanceof Error ? error.name : '';
}

// The package has no types. These are the parts that are used. Its main file is one from which Node can import no names.
declare module 'gifenc/dist/gifenc.esm.js' {
  export type Palette = number[][];

  export function quantize(rgba: Uint8ClampedArray, mostColours: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function nearestColorIndex(palette: Palette, colour: readonly number[]): number;
  export function GIFEncoder(): {
    /** `delay` is in milliseconds. A later frame with no palette has the first one's. */
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { palette?: Palette; delay: number; colorDepth?: number },
    ): void;
    finish(): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}

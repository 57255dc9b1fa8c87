/** Turns what is on a canvas, frame after frame, into a file. */
export interface FrameWriter {
  /** Resolves when the canvas may be drawn on again, however long the encoder needs. */
  addFrame(index: number): Promise<void> | void;
  finish(): Promise<Blob> | Blob;
  /** Frees the encoder of a file that will not be finished. */
  abandon?(): Promise<void>;
}

export type Neighbourhood = 'moore' | 'hexagonal' | 'vonNeumann';

/** A rule as plain data, so that it can cross to a worker. */
export interface Rule {
  /** Golly's canonical spelling, without a grid suffix: `B3/S23`, `345/2/4`, `MAP…`. */
  readonly name: string;
  /**
   * Whether a cell lives next, for each of the 512 neighbourhoods. The index's bits, from high to low, are
   * NW N NE W C E SW S SE. This is the rule as written, before Golly's convention for B0 is applied.
   */
  readonly table: Uint8Array;
  /** 2, or up to 256 for Generations, where a cell that fails to survive ages through states 2 and up. */
  readonly states: number;
  readonly neighbourhood: Neighbourhood;
}

/** Options that start a world: a soup, or the id of a built-in pattern. */
export type RuleStart = { readonly start: 'random'; readonly density: number } | { readonly start: string };

export interface NamedRule {
  readonly name: string;
  /** In Golly's canonical spelling. */
  readonly rule: string;
  readonly description: string;
  /** A start that shows the rule off. */
  readonly start: RuleStart;
}

/** A name, a rule, a soup's density or a pattern's id, and a description. */
type RuleRow = readonly [name: string, rule: string, start: number | string, description: string];

// prettier-ignore
const ROWS: readonly RuleRow[] = [
  ['Life', 'B3/S23', 0.375, "Conway's rule: soups burn down to still lifes, oscillators and gliders."],
  ['HighLife', 'B36/S23', 'highlife-replicator', 'Close to Life, with a small pattern that copies itself.'],
  ['Day & Night', 'B3678/S34678', 0.5, 'Live and dead cells behave alike, and form shifting continents.'],
  ['Seeds', 'B2/S', 'seeds-spark', 'No cell lasts a second generation, yet nearly everything explodes.'],
  ['Life without Death', 'B3/S012345678', 0.02, 'Nothing dies: blots of ink spread and send out ladders.'],
  ['Maze', 'B3/S12345', 0.03, 'Specks grow into a labyrinth of corridors.'],
  ['Coral', 'B3/S45678', 0.3, 'Slow growth with a branching texture.'],
  ['Anneal', 'B4678/S35678', 0.5, 'A twisted majority vote: borders smooth out as if under tension.'],
  ['Diamoeba', 'B35678/S5678', 0.48, 'Solid diamonds whose edges never rest.'],
  ['2x2', 'B36/S125', 0.3, 'Patterns made of 2×2 blocks stay so; soups leave many oscillators.'],
  ['Morley', 'B368/S245', 0.35, 'Soups settle fast, and throw out slow spaceships and puffers.'],
  ['Fredkin', 'B1357/S02468', 'fredkin-smile', 'Every pattern turns into nine copies of itself, again and again.'],
  ['Persian Rug', 'B234/S', 'rug-seed', 'A block weaves an ever larger carpet.'],
  ['Walled Cities', 'B45678/S2345', 0.2, 'Busy districts, each shut in by a still wall.'],
  ['tlife', 'B3/S2-i34q', 0.375, 'Two small changes to Life make the T-tetromino a spaceship.'],
  ['Just Friends', 'B2-a/S12', 0.15, 'A birth needs two parents that are not side by side.'],
  ['LeapLife', 'B2n3/S23-q', 0.375, 'Life with one birth added and one survival taken away.'],
  ['Hexagonal Life', 'B2/S34H', 0.3, 'Six neighbours; soups leave a crowd of small oscillators.'],
  ['Hexagonal Snowflake', 'B1/S0123456H', 'snow-seed', "Packard's crystal: a cell freezes when exactly one neighbour has."],
  ['Ulam-Warburton', 'B1/S01234V', 'ulam-seed', 'Four neighbours; one cell branches into a fractal diamond.'],
  ['AntiLife', 'B0123478/S01234678', 0.375, 'Life with live and dead swapped. As in Golly, it is shown complemented.'],
  ['Dalmatian', 'B017/S01', 0.3, 'A B0 rule: the background blinks, so every other generation is shown complemented.'],
  ["Brian's Brain", '/2/3', 0.2, 'Cells fire, rest and fire again, in endless streams of spaceships.'],
  ['Star Wars', '345/2/4', 0.3, 'Fixed stations trade fire with passing fleets.'],
  ['Frogs', '12/34/3', 0.3, 'Small creatures hop about between lasting tangles.'],
  ['Fireworks', '2/13/21', 0.0005, 'Sparks burst into rings that fade through twenty states.'],
  ['Bombers', '345/24/25', 0.2, 'Spaceships drag long trails of dying cells across the sky.'],
  ['Bugs', 'R5,C0,M1,S34..58,B34..45,NM', 0.5, "Kellie Evans's Larger than Life rule: hollow bugs crawl out of a boiling soup."],
  ['Bugsmovie', 'R10,C0,M1,S123..212,B123..170,NM', 0.27, 'Bugs at twice the range, where they are rounder and smoother.'],
  ['Whirlpools', 'R5,C8,S,B12-96,NC', 0.07, 'Broken waves curl into spirals, which send out ring after ring.'],
  ['Blooms', 'R4,C10,S6-30,B14-40,NC', 0.1, 'Embers flare into round blooms that fade from the middle.'],
  ['Waffle', 'R7,C0,M1,S100..200,B75..170,NM', 'waffle-seed', 'A disc grows into a lattice of holes.'],
  ['Majority', 'R4,C0,M1,S41..81,B41..81,NM', 0.5, 'Every cell joins the majority round it, and noise melts into smooth islands.'],
  ['Modern Art', 'R10,C255,M1,S2..3,B3..3,NM', 0.0005, 'Straight fronts paint rectangles that fade through 255 states.'],
  ['WireWorld', 'WireWorld', 'wire-beats', 'Electrons run along wires, and through gates that are made of wire too.'],
  ["Langton's Ant", 'Langtons-Ant', 'ant-pinwheel', 'An ant turns right on dark and left on light, and flips the square that it leaves.'],
  ['Rule 30', 'W30', 'rule-30-seed', "Wolfram's rule for one row of cells. Each generation is written below the last."],
  ['Life with History', 'B3/S23History', 0.1, 'Life, leaving blue wherever a cell has lived.'],
];

export const NAMED_RULES: readonly NamedRule[] = ROWS.map(([name, rule, start, description]) => ({
  name,
  rule,
  description,
  start: typeof start === 'number' ? { start: 'random', density: start } : { start },
}));

export function namedRuleOf({ source }: { readonly source: string }): NamedRule | undefined {
  return NAMED_RULES.find(({ rule }) => rule === source);
}

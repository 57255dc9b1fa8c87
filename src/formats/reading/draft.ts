import { LifeError, quoted } from '../../base/errors.ts';
import { cornerOf, type Point, type Size } from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import type { Quadtree } from '../../cells/tree/quadtree.ts';
import { isRule, parseRuleOfPattern } from '../../rules/parse-rule.ts';
import { unsupportedRule } from '../../rules/refusals.ts';
import { type Rule, ruleFileOf } from '../../rules/rule.ts';
import { BOUNDARY_STATE } from '../../rules/tree/marked-rule.ts';
import { type Grid, splitGrid } from '../../topology/grid-suffix.ts';
import { MAX_COMMENT_LENGTH } from '../limits.ts';
import type { Pattern, PatternFacts, TreePattern } from '../pattern.ts';
import { damaged } from '../refusals.ts';
import { UNKNOWN } from '../text/clean-text.ts';
import { parseWorldNote, splitLabel, unescapeLabel } from './labels.ts';
import { standInFor } from './marked-rules.ts';

/** A rule takes a while to parse, and a file needs only one. */
const MOST_RULES = 100;

/** Gathers what a file says besides its cells, in the same way for every format. */
export class Draft {
  rule?: Rule;
  grid?: Grid;
  /** The rule files that come with the pattern, by name. */
  ruleFiles: ReadonlyMap<string, string> = new Map();
  /** The rule files beside the pattern in a zip. Unlike `ruleFiles`, one that is not used causes no warning. */
  zippedRuleFiles: ReadonlyMap<string, string> = new Map();
  /** How many states the file may use, once it has named a rule that runs here. */
  states?: number;
  /** Whether the file's rule has marks that the rule which runs it lacks. */
  #losesMarks = false;
  #ruleText = '';
  #ruleCount = 0;
  #generation = 0n;
  #position?: Point;
  #name?: string;
  #author?: string;
  #commentLength = 0;
  #sawProse = false;
  readonly #comments: string[] = [];
  readonly #warnings = new Set<string>();
  readonly #dropsMarks: boolean;
  readonly #mayDrop: Record<'rule' | 'grid', boolean>;

  constructor(ignoreRule: boolean, ignoreGrid = false, dropsMarks = false) {
    this.#dropsMarks = dropsMarks;
    this.#mayDrop = { rule: ignoreRule, grid: ignoreRule || ignoreGrid };
  }

  warn(message: string): void {
    this.#warnings.add(message);
  }

  skipProse(line: number): void {
    if (!this.#sawProse)
      this.warn(`Text that is not part of the pattern was ignored, first at line ${line}.`);
    this.#sawProse = true;
  }

  addComment(text: string): void {
    const kept = this.#withinLimit(text.replace(/^ /, '').trimEnd());
    if (kept !== undefined) this.#comments.push(kept);
  }

  /** As much of a comment or a name as there is still room for. */
  #withinLimit(text: string): string | undefined {
    const room = MAX_COMMENT_LENGTH - this.#commentLength;
    this.#commentLength += text.length + 1;
    if (text.length > room)
      this.warn(`Only the first ${MAX_COMMENT_LENGTH} characters of the comments were kept.`);
    const kept = room > 0 ? text.slice(0, room) : undefined;
    // Which older encoding a file is in cannot be told from its bytes.
    if (kept?.includes(UNKNOWN))
      this.warn(
        `Some letters of the comments show as ${UNKNOWN}, because they were not in UTF-8. To keep them, save the original as UTF-8.`,
      );
    return kept;
  }

  /** Takes a comment of the formats that keep data behind labels, such as "Name: …". */
  addLabelledComment(text: string, line: number): void {
    const { label, value = '' } = splitLabel(text) ?? {};
    const note = label === 'torus life' ? parseWorldNote(value.trimEnd()) : undefined;
    if (note) {
      this.#position = note.position;
      this.setGeneration(note.generation);
      this.setRule(note.rule, line);
    } else if (label === 'b0 generation' && /^ \d+$/.test(value)) this.setGeneration(value);
    else if (!label || !this.#claim(label, value)) this.addComment(unescapeLabel(text));
  }

  /** Takes a line that starts with "#": #N is the name, #O the author and the rest are comments. */
  addHashLine(line: string): void {
    const [prefix, tag] = /^#(?:([NO])(?=\s|$)|[CD](?![a-z]{2})|[cd](?=\s|$))?/.exec(line) ?? [''];
    const text = line.slice(prefix.length);
    if (!tag || !this.#claim(tag === 'N' ? 'name' : 'author', text)) this.addComment(text);
  }

  #claim(field: string, value: string): boolean {
    if (field === 'name' && !this.#name) this.#name = this.#withinLimit(value.trim());
    else if (field === 'author' && !this.#author) this.#author = this.#withinLimit(value.trim());
    else return false;
    return true;
  }

  setGeneration(text: string): void {
    const generation = text.replaceAll(',', '');
    if (/^\d{1,1000}$/.test(generation)) this.#generation = BigInt(generation);
    else this.warn(`The generation ${quoted(text)} is out of range, so counting starts from 0.`);
  }

  /** Takes a rule as files write it, with any grid after a colon. */
  setRule(text: string, line: number): void {
    this.#countRule(line);
    const ruleText = text.split(':', 1)[0].trim();
    if (ruleText !== '') {
      this.#attempt('rule', line, () => {
        const attached = this.ruleFiles.get(ruleText) ?? this.zippedRuleFiles.get(ruleText);
        const standIn = attached ? undefined : standInFor(ruleText, this.#dropsMarks);
        this.rule = parseRuleOfPattern(standIn?.ruleText ?? ruleText, attached);
        this.#ruleText = ruleText;
        this.#losesMarks = standIn !== undefined;
        this.states = standIn?.statesInFile ?? this.rule.states;
      });
    }
    this.#attempt('grid', line, () => void (this.grid = splitGrid(text).grid));
  }

  /** Refuses the file for its rule or its grid, or else drops that part with a warning, if the caller allowed it. */
  refuse(what: 'rule' | 'grid', error: LifeError, line: number): void {
    if (!this.#mayDrop[what])
      throw new LifeError(error.code, `Line ${line}: ${error.message}`, { cause: error });
    this.warn(`The cells were loaded without their ${what}. ${error.message}`);
  }

  /** For a comment that may name a rule, or only talk about one. */
  isUsableRule(text: string, line: number): boolean {
    this.#countRule(line);
    return this.ruleFiles.has(text.trim()) || this.zippedRuleFiles.has(text.trim()) || isRule(text);
  }

  #countRule(line: number): void {
    if (++this.#ruleCount > MOST_RULES) throw damaged(line, 'the file names a rule over and over.');
  }

  #attempt(what: 'rule' | 'grid', line: number, action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      this.refuse(what, error, line);
    }
  }

  /** What a state in the file becomes. Readers need only ask about states above 1. */
  stateFor(state: number, line: number): number {
    const { states = 256 } = this;
    if (state >= states) {
      const owner = this.states ? `the rule ${this.#ruleText} has only` : 'the most there can be is';
      throw damaged(line, `a cell is in state ${state}, but ${owner} states 0 to ${states - 1}.`);
    }
    if (!this.#losesMarks) return state;
    if (!this.#dropsMarks && state === BOUNDARY_STATE) {
      const family = 'a rule whose boundary cells (state 6) would not act here as they should';
      this.refuse('rule', unsupportedRule(this.#ruleText, family), line);
    }
    this.warn('History marks were dropped: cells in odd states are alive, and the rest are dead.');
    if (state === BOUNDARY_STATE) {
      this.warn('Boundary cells (state 6) were dropped, so the pattern may not run as it does in Golly.');
    }
    return state & 1;
  }

  /** The pattern of a format with no positions: its box goes in the middle, as in Golly, unless a comment places it. */
  centred(cells: CellMap, extent: Size): Pattern {
    if (this.#position) return this.placed(cells, this.#position, extent);
    return { ...this.placed(cells, cornerOf(extent), extent), positioned: false };
  }

  placed(cells: CellMap, origin: Point, extent?: Size): Pattern {
    return { cells, origin, positioned: true, extent, ...this.#facts() };
  }

  planted(tree: Quadtree): TreePattern {
    return { tree, positioned: tree.root !== 0, ...this.#facts() };
  }

  #facts(): Omit<PatternFacts, 'positioned'> {
    const unused = [...this.ruleFiles.keys()].find((name) => name !== this.#ruleText);
    if (unused !== undefined)
      this.warn(`The rule file ${quoted(unused)} was ignored: the pattern does not use it.`);
    return {
      rule: this.rule?.name,
      ruleFile: this.rule && ruleFileOf(this.rule),
      grid: this.grid,
      generation: this.#generation,
      info: { name: this.#name || undefined, author: this.#author || undefined, comments: this.#comments },
      warnings: [...this.#warnings],
    };
  }
}

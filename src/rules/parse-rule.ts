import { parseCountNotation } from './binary/count-notation.ts';
import { parseMapNotation } from './binary/map-notation.ts';
import { isRangeNotation } from './range/range-notation.ts';
import { parseRangeRule } from './range/range-rule.ts';
import { invalidRule, MissingRuleError, otherFamilyOf, unsupportedRule } from './refusals.ts';
import { type Rule, ruleFileOf } from './rule.ts';
import { refuseHomonym, ruleTextForName } from './rule-names.ts';
import { addedRule, foundRuleFile } from './tree/added-rules.ts';
import { builtInTree, isBuiltInTree } from './tree/built-in-trees.ts';
import { type MarkedName, markedRule, splitMarks } from './tree/marked-rule.ts';
import { hasTransitions, isRuleFile, parseRuleFile } from './tree/rule-file.ts';

/** Several times the longest Hensel rule. */
const LONGEST_RULE = 1000;
const MOST_CACHED = 256;

const cache = new Map<string, Rule>();

/** A word that is not the start of a list of counts, as `B3`, `S23`, `BS` and `G4` are. */
function looksLikeName(compact: string): boolean {
  return /^[a-z][\w'’&+.-]*$/i.test(compact) && !/^([bs]{1,2}(\d|_|$)|[cg]\d+[bs_])/i.test(compact);
}

function readMarkedRule(text: string, { baseText, marks }: MarkedName): Rule {
  if (looksLikeName(baseText) && !/^map/i.test(baseText) && !ruleTextForName(baseText))
    throw new MissingRuleError(text);
  const base = parseRule(ruleTextForName(baseText) ?? baseText);
  if (base.kind === 'binary' && base.states === 2 && base.table[0] === 0) return markedRule(base, marks);
  throw unsupportedRule(text, `a ${marks} rule whose base is not a two-state 3×3 rule without B0`);
}

function readRule(text: string): Rule {
  if (text === '') throw invalidRule(text, 'it is empty');
  if (text.length > LONGEST_RULE && !isRangeNotation(text)) throw invalidRule(text, 'it is too long');
  const compact = ruleTextForName(text) ?? text.replace(/\s/g, '');
  if (compact.includes(':')) throw invalidRule(text, 'size and edges are set apart from the rule');
  if (isBuiltInTree(compact)) return builtInTree(text, compact);
  const marked = splitMarks(compact);
  if (marked) return readMarkedRule(text, marked);
  if (isRangeNotation(compact)) return parseRangeRule(text, compact);
  if (/^map/i.test(compact)) return parseMapNotation(text, compact);

  const family = otherFamilyOf(compact);
  if (family) throw unsupportedRule(text, family);
  if (looksLikeName(compact)) throw new MissingRuleError(text);
  return parseCountNotation(text, compact);
}

/** As in Golly, a rule file of exactly that name counts before a well-known name. */
function ruleOfFileNamed(name: string): Rule | undefined {
  // Saves hold a built-in table by its name alone, so no file may take that name over.
  if (isBuiltInTree(name)) return undefined;
  const added = addedRule(name);
  // Golly's folder has tables for Life and LifeHistory. They are passed over, being slower and having no census.
  if (added || /^Life(History)?$/.test(name) || !ruleTextForName(name)) return added;
  const source = foundRuleFile(name);
  return source !== undefined && hasTransitions(source) ? parseRuleFile(source) : undefined;
}

/**
 * Reads a rule string without a grid suffix, a well-known name, the name of a rule file at hand, or the text of one.
 * Equal texts may share one result, so its table must not be changed.
 */
export function parseRule(text: string): Rule {
  if (isRuleFile(text)) return parseRuleFile(text);
  const cached = ruleOfFileNamed(text.trim()) ?? cache.get(text);
  if (cached) return cached;
  let rule: Rule;
  try {
    rule = readRule(text.trim());
  } catch (error) {
    const source = foundRuleFile(text.trim());
    if (source !== undefined) return parseRuleFile(source);
    throw error;
  }
  // Golly refuses these too: complementing the world, as B0 needs, has no meaning for dying cells.
  if (rule.kind === 'binary' && rule.states > 2 && rule.table[0] === 1)
    throw unsupportedRule(text.trim(), 'a Generations rule with B0');
  // A range rule may take megabytes, so `parseRangeRule` caches only the last.
  if (rule.kind === 'range') return rule;
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(text, rule);
  return rule;
}

/** For the rule that a pattern file names. `attached` is the rule file of that name that came with it. */
export function parseRuleOfPattern(text: string, attached?: string): Rule {
  // Golly lets a file with no table give colours to a built-in rule.
  if (attached !== undefined && (hasTransitions(attached) || !isRule(text))) return parseRuleFile(attached);
  const rule = parseRule(text);
  if (!ruleFileOf(rule)) refuseHomonym(splitMarks(text)?.baseText ?? text);
  return rule;
}

export function isRule(text: string): boolean {
  try {
    parseRule(text);
    return true;
  } catch {
    return false;
  }
}

import { LifeError } from '../base/errors.ts';

const LONGEST_QUOTE = 120;

function quote(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

class RuleError extends LifeError {
  readonly ruleName: string;

  constructor(code: 'invalid-rule' | 'unsupported-rule', ruleName: string, message: string) {
    super(code, message);
    this.ruleName = ruleName;
  }
}

export function invalidRule(text: string, reason: string): LifeError {
  return new RuleError('invalid-rule', text, `The rule ${quote(text)} makes no sense: ${reason}.`);
}

export function unsupportedRule(text: string, family: string): LifeError {
  return new RuleError(
    'unsupported-rule',
    text,
    `The rule ${quote(text)} is not supported: it is ${family}.`,
  );
}

/** A name that only a rule file can give a meaning to. */
export class MissingRuleError extends RuleError {
  constructor(ruleName: string) {
    super(
      'unsupported-rule',
      ruleName,
      `The rule ${quote(ruleName)} is not known here. If it is a rule table, it needs the file ${quote(`${ruleName}.rule`)}.`,
    );
  }
}

/** The name of the rule whose file is missing, if that is what the error, or one of its causes, is about. */
export function missingRuleIn(error: unknown): string | undefined {
  if (error instanceof MissingRuleError) return error.ruleName;
  return error instanceof Error ? missingRuleIn(error.cause) : undefined;
}

/** The same for a rule that was refused for any reason. */
export function refusedRuleIn(error: unknown): string | undefined {
  if (error instanceof RuleError) return error.ruleName;
  return error instanceof Error ? refusedRuleIn(error.cause) : undefined;
}

/** Notations that other Life programs run, matched against the rule without its spaces. */
const OTHER_FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^m(s,d)?\d+([,;]\d+){15}$/i, 'a Margolus block rule'],
  [/^3d[\d,./]+[a-z]?$/i, 'a three-dimensional rule'],
  [/^b[\d-][\domp-]*[omp][\domp/s-]*h$|^b\d*\/?s\d[\domp-]*[omp][\d-]*h$/i, 'an isotropic hexagonal rule'],
  [/^b[\dxyz]*\/?s[\dxyz]*l[eiov]?$/i, 'a rule on a triangular grid'],
  [/investigator$/i, 'an Investigator rule, whose markers act on life'],
  [/^(jvn29|nobili32|hutton32)$/i, "one of von Neumann's self-replicating automata"],
];

export function otherFamilyOf(compact: string): string | undefined {
  return OTHER_FAMILIES.find(([notation]) => notation.test(compact))?.[1];
}

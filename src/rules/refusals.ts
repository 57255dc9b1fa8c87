import { LifeError } from '../base/errors.ts';

const LONGEST_QUOTE = 120;

function quote(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

export function invalidRule(text: string, reason: string): LifeError {
  return new LifeError('invalid-rule', `The rule ${quote(text)} makes no sense: ${reason}.`);
}

export function unsupportedRule(text: string, family: string): LifeError {
  return new LifeError('unsupported-rule', `The rule ${quote(text)} is not supported: it is ${family}.`);
}

/** Notations that other Life programs run, matched against the rule without its spaces. */
const OTHER_FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^r\d+,[cbs]|^\d+(,\d+){4}$/i, 'a Larger than Life rule'],
  [/^w\d+$/i, "one of Wolfram's one-dimensional rules"],
  [/^m(s,d)?\d+([,;]\d+){15}$/i, 'a Margolus block rule'],
  [/^3d[\d,./]+[a-z]?$/i, 'a three-dimensional rule'],
  [/^b[\d-][\domp-]*[omp][\domp/s-]*h$|^b\d*\/?s\d[\domp-]*[omp][\d-]*h$/i, 'an isotropic hexagonal rule'],
  [/^b[\dxyz]*\/?s[\dxyz]*l[eiov]?$/i, 'a rule on a triangular grid'],
  [/(history|super|investigator)$/i, 'a rule with extra marker states'],
  [/^(jvn29|nobili32|hutton32)$/i, "one of von Neumann's self-replicating automata"],
];

export function otherFamilyOf(compact: string): string | undefined {
  return OTHER_FAMILIES.find(([notation]) => notation.test(compact))?.[1];
}

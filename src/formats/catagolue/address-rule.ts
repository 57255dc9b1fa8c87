// The rule in an address of Catagolue's, whether that is of an object or of a soup.

import { isRule } from '../../rules/parse-rule.ts';

/** A rule in Catagolue's own spelling has no slash, and a symmetry may follow it. */
const CATAGOLUE_RULE = /^([grx][^/]+|b[^/]*s[^/]*)(?=\/)/i;

/** Whatever stands in the rule's place is the rule: one that is not understood is refused, and never taken for Life. */
export function ruleOfAddressPart(written: string): string {
  const decoded = written.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const rule = CATAGOLUE_RULE.exec(decoded)?.[0] ?? decoded.replace(/(\.(svg|rle|png)|[/.,;:!*`]{1,9})$/, '');
  // Catagolue puts an x before the name of a rule table.
  return rule.startsWith('x') && !isRule(rule) ? rule.slice(1) : rule;
}

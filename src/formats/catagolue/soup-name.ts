// The ways to name one of Catagolue's soups: `soup:C1:k_abc`, or its address there. Checking a name loads no SHA-256.

import { type LifeError, misuse, quoted } from '../../base/errors.ts';
import { SYMMETRIES, type Symmetry } from '../../cells/catagolue-symmetries.ts';
import { ruleOfAddressPart } from './address-rule.ts';

export interface SoupName {
  readonly symmetry: Symmetry;
  /** Users' text, in which every character counts. */
  readonly seed: string;
  /** Only an address can name one. */
  readonly rule?: string;
}

const START = /^\s*soup:([^:]*):?(.*)$/is;
/** It must stand alone, or words after it might be taken for part of the seed. */
const ADDRESS =
  /^(?:https?:\/\/)?(?:www\.)?catagolue\.(?:hatsya|appspot)\.com\/hashsoup\/([^/?#]*)(?:\/([^\s/?#]*)(?:\/([^\s?#]*))?)?(?:[?#]\S*)?$/i;
/** A root as apgsearch draws them, and then a soup's number. */
const BARE_SEED = /^k_[A-Za-z\d]{12}\d+$/;
const LONGEST_SEED = 1000;

function refusal(reason: string): LifeError {
  const form = 'Name it as in soup:C1:k_example42, with one of the symmetries';
  return misuse(`The soup ${reason}. ${form} ${SYMMETRIES.join(', ')}.`);
}

function checked(givenSymmetry: string, seed: string): SoupName {
  // In the page's own address, a plus arrives as a space.
  const spelt = givenSymmetry.trim().replace(' ', '+').toLowerCase();
  const symmetry = SYMMETRIES.find((name) => name.toLowerCase() === spelt);
  if (!symmetry) throw refusal(`cannot have the symmetry ${quoted(givenSymmetry)}`);
  if (seed.trim() === '') throw refusal('has no seed');
  if (seed.length > LONGEST_SEED || /\p{Cc}/u.test(seed))
    throw misuse(
      `A soup's seed must be one line of at most ${LONGEST_SEED} characters, with no control characters.`,
    );
  return { symmetry, seed };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw misuse(`The address is damaged at ${quoted(part)}. A percent sign is written %25 there.`);
  }
}

/** Whether the text is meant as a soup's name, though it may be a bad one. */
export function isSoupName(text: string): boolean {
  return START.test(text) || ADDRESS.test(text.trim());
}

export function isBareSeed(text: string): boolean {
  return BARE_SEED.test(text);
}

/** Nothing, for text that is not meant as a soup's name. A bad name is refused. */
export function soupNamedBy(text: string): SoupName | undefined {
  const start = START.exec(text);
  if (start) return checked(start[1], start[2]);
  const address = ADDRESS.exec(text.trim());
  if (!address) return undefined;
  const [, symmetry, seed = '', rule = ''] = address;
  return { ...checked(decoded(symmetry), decoded(seed)), rule: ruleOfAddressPart(rule) || undefined };
}

/** The value of the option `start`. Links and saves hold it. */
export function startOfSoup({ symmetry, seed }: SoupName): string {
  return `soup:${symmetry}:${seed}`;
}

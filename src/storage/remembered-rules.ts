// The rule files that the user has opened. They are in localStorage, which every tab shares and which can be read in
// the middle of parsing a rule. Saves do not rely on them: each holds its own rules.

import { storedNames, withStorage } from '../base/web-storage.ts';
import { announceGalleryChange } from './gallery-changes.ts';

const RULE_KEY_PREFIX = 'torus-life-rule-1:';

/** The files that storage would not take. They last until the page closes. */
const unstoredRuleFiles = new Map<string, string>();

export function rememberedRuleFile(name: string): string | undefined {
  return (
    unstoredRuleFiles.get(name) ??
    withStorage('local', (storage) => storage.getItem(RULE_KEY_PREFIX + name)) ??
    undefined
  );
}

export function rememberedRuleNames(): string[] {
  return [...new Set([...unstoredRuleFiles.keys(), ...storedNames(RULE_KEY_PREFIX)])].sort();
}

function removeRuleFile(name: string): void {
  unstoredRuleFiles.delete(name);
  withStorage('local', (storage) => storage.removeItem(RULE_KEY_PREFIX + name));
}

export function forgetRuleFile(name: string): void {
  removeRuleFile(name);
  announceGalleryChange();
}

/** Takes the place of any file of that name. Says whether it will outlast the page. */
export function rememberRuleFile(name: string, text: string): boolean {
  removeRuleFile(name);
  withStorage('local', (storage) => storage.setItem(RULE_KEY_PREFIX + name, text));
  announceGalleryChange();
  if (rememberedRuleFile(name) === text) return true;
  unstoredRuleFiles.set(name, text);
  return false;
}

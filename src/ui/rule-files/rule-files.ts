// Rule files on the page: taking them in, and asking for one that a pattern lacks.

import { quoted } from '../../base/errors.ts';
import { MAX_RULE_FILE_BYTES } from '../../formats/limits.ts';
import { LoneRuleFileError, ruleFileTooLarge } from '../../formats/reading/attached-rules.ts';
import { cutOutRuleFiles } from '../../formats/reading/rule-file-text.ts';
import { plainText } from '../../formats/text/clean-text.ts';
import { isRule, parseRule } from '../../rules/parse-rule.ts';
import { missingRuleIn } from '../../rules/refusals.ts';
import { ruleFileOf } from '../../rules/rule.ts';
import { coloursWithoutRule, ruleFilesAmong } from '../../rules/tree/rule-file-parts.ts';
import { parseRuleFile } from '../../rules/tree/rule-file.ts';
import { collectedRuleFile } from '../../storage/collection-store.ts';
import { rememberedRuleFile, rememberRuleFile } from '../../storage/remembered-rules.ts';
import type { App } from '../shell/app.ts';
import type { Offer } from '../shell/messages.ts';

const MISSING_RULE = 'missing rule';

/** What is to be done when the file of a missing rule arrives. */
let waiting: { readonly name: string; readonly retry: () => Promise<void> } | undefined;

function stopWaiting({ messages }: App): void {
  waiting = undefined;
  messages.withdraw(MISSING_RULE);
}

async function takeRuleFile(app: App, text: string): Promise<void> {
  const { simulation, messages, panel } = app;
  const { name, source } = parseRuleFile(text);
  const earlier = rememberedRuleFile(name);
  const isStored = rememberRuleFile(name, source);
  panel.refresh();
  const retry = waiting?.name === name ? waiting.retry : undefined;
  const sentences = [
    isStored
      ? `The rule ${name} is remembered, among the rules.`
      : `The browser would not store the rule ${name}, so it is known only until this page closes.`,
    earlier && earlier !== source && 'It replaces another of that name, which saved worlds keep.',
    parseRule(name).source !== source &&
      'Its name is also that of a built-in rule, which patterns will go on using.',
    waiting && !retry && `The pattern still needs ${quoted(`${waiting.name}.rule`)}.`,
  ];
  messages.notice(sentences.filter(Boolean).join(' '), {
    cause: `rule file ${name}`,
    offer: retry ? undefined : { label: 'Use it', run: () => simulation.configure({ rule: source }) },
  });
  if (!retry) return;
  stopWaiting(app);
  await retry();
}

/** One that cannot be used does not keep out the others. */
async function takeRuleFiles(app: App, texts: Iterable<string>): Promise<void> {
  for (const text of texts)
    await takeRuleFile(app, text).catch((fault: unknown) => app.messages.error(fault));
}

/** Each rule that a file has in it, as a file of its own. A .table, .tree or .colors has none, and stays as it is. */
async function partsOf(file: File): Promise<[fileName: string, text: string][]> {
  if (file.size > MAX_RULE_FILE_BYTES) throw ruleFileTooLarge();
  const text = plainText(new Uint8Array(await file.arrayBuffer()));
  const { ruleFiles } = cutOutRuleFiles(text);
  if (ruleFiles.size < 2) return [[file.name, [...ruleFiles.values(), text][0]]];
  return [...ruleFiles].map(([name, ruleFile]) => [`${name}.rule`, ruleFile]);
}

/** Takes in .rule, .table, .tree and .colors files together, as one rule may be in several. */
export async function openRuleFiles(app: App, files: readonly File[]): Promise<void> {
  const parts: [string, string][] = [];
  for (const file of files) {
    try {
      parts.push(...(await partsOf(file)));
    } catch (error) {
      app.messages.error(error);
    }
  }
  const ruleFiles = ruleFilesAmong(parts, rememberedRuleFile);
  for (const [fileName] of parts) {
    const name = /^(.*)\.colors$/i.exec(fileName)?.[1];
    if (name && !ruleFiles.has(name)) app.messages.error(coloursWithoutRule(fileName));
  }
  await takeRuleFiles(app, ruleFiles.values());
}

/** Opens the pattern that is waiting for a rule file, if there is one and a collection has that file. */
export async function supplyWaitingPattern(app: App): Promise<void> {
  if (!waiting || rememberedRuleFile(waiting.name) !== undefined) return;
  const collected = await collectedRuleFile(waiting.name);
  if (collected) await takeRuleFiles(app, [collected]);
}

/**
 * Deals with a failure to read a pattern if a rule file is at the bottom of it, and says whether one was: either what
 * was read is one, or the pattern needs one. `retry` reads the pattern again.
 */
export async function handleRuleFileTrouble(
  app: App,
  error: unknown,
  retry: () => Promise<void>,
  cellsAlone: Offer,
): Promise<boolean> {
  const { simulation, messages, commands } = app;
  if (error instanceof LoneRuleFileError) {
    await takeRuleFiles(app, error.ruleFiles);
    return true;
  }
  const name = missingRuleIn(error);
  if (name === undefined) return false;
  waiting = { name, retry };
  await supplyWaitingPattern(app);
  // Still waiting means that no collection has a file that can be used, and the user may have one.
  if (waiting?.retry !== retry) return true;
  // A world that the user has moved on to is not replaced by surprise.
  const stopListening = simulation.on('replace', ({ by }) => {
    if (by === 'reseed') return;
    stopListening();
    stopWaiting(app);
  });
  const choose = { label: 'Choose the rule file', run: () => commands.runById('open') };
  messages.error(error, { cause: MISSING_RULE, offer: choose, otherOffer: cellsAlone });
  return true;
}

/** A rule that came inside a pattern is remembered too, unless its name is taken. */
export function rememberRuleOfWorld({ simulation, panel }: App): void {
  const { rule } = simulation.setup;
  if (!ruleFileOf(rule) || isRule(rule.name)) return;
  rememberRuleFile(rule.name, rule.source);
  panel.refresh();
}

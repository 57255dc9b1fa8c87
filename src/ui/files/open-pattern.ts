import { hasCode } from '../../base/errors.ts';
import { formatSize, sameSize } from '../../base/geometry.ts';
import { ruleFileOf } from '../../rules/rule.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import type { Topology } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { isTyping } from '../shell/dom.ts';
import { isReplacement } from '../shell/messages.ts';
import { offerTorus } from '../world/edge-notices.ts';

const loadRuleFiles = (): Promise<typeof import('../rule-files/rule-files.ts')> =>
  import('../rule-files/rule-files.ts');
const loadCollections = (): Promise<typeof import('../collections/add-collection.ts')> =>
  import('../collections/add-collection.ts');

/** Features add to these for files that are theirs, and no patterns. Each says whether it has taken the file. */
export const otherOpeners: ((file: File) => Promise<boolean>)[] = [];

/** Somebody who brings a matrix wants to see it before it changes. So does one who drew a picture just the size of this world. */
async function optionsFor(source: Blob | string, { size, edges }: Topology): Promise<LifeOptions> {
  if (!(source instanceof File)) return {};
  if (/\.(csv|tsv|mat|np[yz])$/i.test(source.name)) return { paused: true };
  const picture =
    source.type.startsWith('image/') && (await createImageBitmap(source).catch(() => undefined));
  return picture && sameSize(picture, size) ? { size: formatSize(size), edges, paused: true } : {};
}

/** Makes a pattern the world, or takes in a rule file. If a pattern's rule cannot be run, the cells alone are offered. */
export async function openPattern(app: App, source: Blob | string): Promise<void> {
  const { simulation, messages } = app;
  const load = async (cellsAlone = false): Promise<void> => {
    await simulation.start.load(source, await optionsFor(source, simulation.setup), {
      nameAfterFile: true,
      cellsAlone,
    });
    offerTorus(app);
  };
  try {
    for (const open of otherOpeners) if (source instanceof File && (await open(source))) return;
    await load();
    if (ruleFileOf(simulation.setup.rule)) (await loadRuleFiles()).rememberRuleOfWorld(app);
  } catch (error) {
    const isAboutRule = hasCode(error, 'unsupported-rule') || hasCode(error, 'invalid-rule');
    const offer = { label: 'Load the cells alone', run: () => load(true) };
    if (isAboutRule || hasCode(error, 'invalid-pattern')) {
      // With no network the reader's own complaint must do.
      const { handleRuleFileTrouble } = (await loadRuleFiles().catch(() => undefined)) ?? {};
      if (await handleRuleFileTrouble?.(app, error, () => openPattern(app, source), offer)) return;
    }
    messages.error(error, { offer: isAboutRule ? offer : undefined });
  }
}

/** Several patterns join the gallery. Otherwise every rule file is opened, and then the pattern, which may need them. */
export async function openFiles(app: App, files: readonly File[]): Promise<void> {
  const rules = files.filter(({ name }) => /\.(rule|table|tree|colors)$/i.test(name));
  const [pattern, another] = files.filter((file) => !rules.includes(file));
  const mayBeCollection = another || /\.zip$/i.test(pattern?.name ?? '');
  if (mayBeCollection && (await (await loadCollections()).addIfCollection(app, files))) return;
  const openRules = async (): Promise<void> => (await loadRuleFiles()).openRuleFiles(app, rules);
  if (rules.length > 0) await openRules().catch((error: unknown) => app.messages.error(error));
  if (pattern) await openPattern(app, pattern);
  if (!another) return;
  const text = `A world holds one pattern, so only ${pattern.name} was opened.`;
  app.messages.notice(text, { cause: 'only one pattern', until: isReplacement });
}

export function acceptDropsAndPastes(app: App): void {
  const open = (data: DataTransfer | null): void => {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text/plain');
    // What was dropped can be asked for only during its event.
    const entries = [...(data?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some(({ isDirectory }) => isDirectory))
      app.messages.attempt(async () => (await loadCollections()).addDropped(app, entries));
    else if (files.length > 0) app.messages.attempt(() => openFiles(app, files));
    else if (text) void openPattern(app, text);
  };
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle('dropping', isShown);
  // Text that is dragged within the page is a slip of the hand, and no pattern.
  let isFromPage = false;
  addEventListener('dragstart', () => (isFromPage = true));
  addEventListener('dragend', () => (isFromPage = false));
  addEventListener('dragover', (event) => {
    event.preventDefault();
    showTarget(!isFromPage);
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener('drop', (event) => {
    showTarget(false);
    if (!event.defaultPrevented && !isFromPage) open(event.dataTransfer);
    event.preventDefault();
  });
  addEventListener('paste', (event) => {
    if (!event.defaultPrevented && !isTyping(event)) open(event.clipboardData);
  });
}

import { type AtlasOptions, planAtlas } from '../../../lab/atlas/atlas-plan.ts';
import { formatSize } from '../../../base/geometry.ts';
import { coloursOf, isLight } from '../../../render/themes.ts';
import { CONWAYS_LIFE } from '../../../rules/binary/count-notation.ts';
import { nameOfRuleCode, type RuleCode, ruleCodeOf } from '../../../rules/binary/life-like.ts';
import { button, element } from '../../shell/dom.ts';
import type { LabHost, LabTool } from '../lab-tool.ts';
import { saveTable } from '../save-table.ts';
import { mapColours } from './atlas-colours.ts';
import { createMethodNote, createSoupForm, optionsIn } from './atlas-form.ts';
import { AtlasMap } from './atlas-map.ts';
import { AtlasRun } from './atlas-run.ts';
import { createFilterControls } from './filter-controls.ts';
import { createMapBar } from './map-bar.ts';
import { followKeys, followPointers } from './map-input.ts';
import { createRuleCard } from './rule-card.ts';
import { RuleFilter } from './rule-filter.ts';
import './atlas.css';

/** The lab's tab for the atlas. It starts to fill in as soon as it is opened. */
export function createAtlasTool(host: LabHost): LabTool {
  const { simulation, messages } = host.app;
  const onError = (error: unknown): void => messages.error(error);
  const filter = new RuleFilter();
  const atlas = new AtlasRun(host, planAtlas(), refresh);
  const map = new AtlasMap(atlas.table, { filter, onPoint: showCard, onDraw: () => bar.show(), onError });
  const bar = createMapBar(map, showCard);
  const card = createRuleCard(map, runInWorld, onError);
  const filters = createFilterControls(filter, refresh);

  function showCard(): void {
    if (host.isShown) card.show(atlas.table);
  }

  function refresh(): void {
    if (!host.isShown) return;
    const colours = mapColours(isLight(coloursOf(simulation.appearance)));
    map.show(atlas.table, colours);
    filters.show(atlas.table, colours);
    showCard();
  }

  function start(options: AtlasOptions): void {
    // The world's engine is one that is known to work here.
    atlas.start(planAtlas({ ...options, engine: simulation.device.engineName }));
  }

  /** The world keeps its size, and gets the atlas's kind of soup, since the verdict may hold for no other. */
  function runInWorld(rule: RuleCode): void {
    const { seed, density } = atlas.table.plan;
    const options = { rule: nameOfRuleCode(rule), start: 'random', seed, density, paused: false };
    host.close();
    messages.attempt(() => simulation.start.showOff(options));
  }

  function saveCsv(): void {
    const { size, seed } = atlas.table.plan;
    saveTable(atlas.table, `atlas-${formatSize(size)}-seed-${seed}.csv`);
  }

  followPointers(map, runInWorld);
  followKeys(map, runInWorld);
  const form = createSoupForm(
    () => messages.attempt(() => start(optionsIn(form)), 'atlas form'),
    button('Save CSV', saveCsv),
  );
  map.choose(ruleCodeOf(CONWAYS_LIFE)!);
  start({});
  return {
    element: element(
      'div.atlas',
      element('div.atlas-map', map.canvas, bar.element),
      element(
        'div.atlas-side.stack.fills',
        card.element,
        atlas.element,
        filters.element,
        form,
        createMethodNote(),
      ),
    ),
    onShow(): void {
      map.choose(ruleCodeOf(simulation.setup.rule) ?? map.chosen);
      refresh();
    },
    onHide: () => card.rest(),
  };
}

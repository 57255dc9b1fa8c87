import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { CensusCard } from './census-card.ts';
import './census.css';
import { IdentifyTool } from './identify-tool.ts';
import { addSpecimenBar } from './specimen-bar.ts';
import { Tour } from './tour.ts';

export interface CensusParts {
  readonly card: CensusCard;
  readonly tool: IdentifyTool;
  readonly tour: Tour;
}

export function createCensusParts(app: App): CensusParts {
  const loadIdentityCard = loadOnce(async () => (await import('./identity-card.ts')).createIdentityCard(app));
  const identifyWhole = (): void => app.messages.attempt(async () => (await loadIdentityCard())());
  const tour = new Tour(app);
  const tool = new IdentifyTool(app, tour, identifyWhole);
  addSpecimenBar(app, tour, identifyWhole);
  return { card: new CensusCard(app, tour, tool, identifyWhole), tool, tour };
}

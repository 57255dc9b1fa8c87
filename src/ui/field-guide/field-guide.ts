import type { App } from '../shell/app.ts';
import { CensusCard } from './census-card.ts';
import './field-guide.css';
import { IdentifyTool } from './identify-tool.ts';
import { addSpecimenBar } from './specimen-bar.ts';
import { Tour } from './tour.ts';

export interface FieldGuide {
  readonly census: CensusCard;
  readonly tool: IdentifyTool;
  readonly tour: Tour;
}

export function createFieldGuide(app: App): FieldGuide {
  const tour = new Tour(app);
  const tool = new IdentifyTool(app, tour);
  addSpecimenBar(app, tour);
  return { census: new CensusCard(app, tour, tool), tool, tour };
}

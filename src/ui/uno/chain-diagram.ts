import {
  type Chain,
  chipsByPlace,
  countOf,
  currentOf,
  brightestOnUsb,
  BRIGHTEST,
  type Modules,
} from '../../serial/chain.ts';
import { element } from '../shell/dom.ts';

/** A square for each module, in reading order. */
export function moduleGrid({ across, down }: Modules, squares: readonly HTMLElement[]): HTMLElement {
  const grid = element('div.module-grid', ...squares);
  grid.style.setProperty('--columns', String(across));
  grid.style.setProperty('--shape', String(across / down));
  return grid;
}

/** The modules from the front, numbered along the chain. The first is the one that is wired to the board. */
export function chainDiagram(chain: Chain): HTMLElement {
  const squares = chipsByPlace(chain).map((chip) =>
    element('span', { className: chip === 0 ? 'lit' : '' }, String(chip + 1)),
  );
  return moduleGrid(chain, squares);
}

/** What USB is enough for. A single module needs no words. */
export function describePower(modules: Modules): string {
  if (countOf(modules) === 1) return '';
  const amps = Math.ceil(currentOf(modules, BRIGHTEST) / 500) / 2;
  return (
    `USB can feed ${countOf(modules)} modules up to brightness ${brightestOnUsb(modules)}. ` +
    `For the full ${BRIGHTEST}, they need their own 5 V supply of ${amps} A.`
  );
}

import type { KeptTool } from '../../storage/lab-store.ts';
import type { LabHost, LabTool } from './lab-tool.ts';

export interface LabTab {
  readonly name: string;
  /** For a tool whose work goes on after a reload. */
  readonly keptAs?: KeptTool;
  /** Its line in the command list. */
  readonly command: string;
  /** The line of a second command, which also starts the tool. */
  readonly startCommand?: string;
  readonly keywords: string;
  readonly create: (host: LabHost) => Promise<LabTool>;
}

/** The lab's tools, in the order of their tabs. */
export const LAB_TABS: readonly LabTab[] = [
  {
    name: 'Sweep',
    keptAs: 'sweep',
    command: 'Sweep densities, sizes and rules',
    keywords: 'lab experiment lifespan period plot csv',
    create: async (host) => new (await import('./sweep/sweep-tool.ts')).SweepTool(host).wake(),
  },
  {
    name: 'Hunt',
    keptAs: 'hunt',
    command: 'Hunt for rare objects',
    startCommand: 'Start hunting now',
    keywords: 'lab soup search census reseed overnight hunt catagolue apgsearch haul',
    create: async (host) => new (await import('./hunt/hunt-tool.ts')).HuntTool(host).wake(),
  },
  {
    name: 'Atlas',
    command: 'Atlas of every rule',
    keywords: 'map life-like births survivals verdict explore',
    create: async (host) => (await import('./atlas/atlas-tool.ts')).createAtlasTool(host),
  },
];

import { installMinimap } from './charts/minimap.ts';
import { installPopulationGraph } from './charts/population-graph.ts';
import { installFigures } from './figures/install.ts';
import { installCommandList } from './command-list/install.ts';
import { installComments } from './comments/install.ts';
import { installCompare } from './compare/install.ts';
import { installEditing } from './editing/install.ts';
import { installEngineCard } from './engine/install.ts';
import { installExplain } from './explain/install.ts';
import { installCensus } from './census/install.ts';
import { installFiles } from './files/files.ts';
import { installLab } from './lab/install.ts';
import { addLookSection } from './panel/look-fields.ts';
import { addRuleSection } from './panel/rule-fields.ts';
import { addSpeed, addStart, addWorldSection } from './panel/world-fields.ts';
import { installPlayCommands } from './playback/play-commands.ts';
import { addTimeSection } from './playback/time-fields.ts';
import { installTimelineBar } from './playback/timeline-bar.ts';
import { installReadout } from './readout/readout.ts';
import { installSharing } from './saving/sharing.ts';
import type { App } from './shell/app.ts';
import { installStateTag } from './states/install.ts';
import { installUno } from './uno/install.ts';
import { installEdgeNotices } from './world/edge-notices.ts';
import { installHistoryNotices } from './world/history-notices.ts';
import { installKeepInView } from './world/keep-in-view.ts';
import { installSurfaceView } from './world/surface-view.ts';
import { installViewCommands } from './world/view-commands.ts';

/** Everything on the page. Buttons and fields appear in the order that they are added. */
export const FEATURES: readonly ((app: App) => void)[] = [
  installReadout,
  installPopulationGraph,
  installTimelineBar,
  installPlayCommands,
  installViewCommands,
  installHistoryNotices,
  installEdgeNotices,
  installSurfaceView,
  installEditing,
  installExplain,
  addStart,
  addSpeed,
  addWorldSection,
  addRuleSection,
  addLookSection,
  installMinimap,
  installKeepInView,
  addTimeSection,
  installCensus,
  installLab,
  installUno,
  installEngineCard,
  installFiles,
  installComments,
  installStateTag,
  installSharing,
  installFigures,
  installCompare,
  installCommandList,
];

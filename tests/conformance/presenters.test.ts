import { describePresenters } from './presenter-suite.ts';

describePresenters(process.env.TORUS_LIFE_GPU === 'hardware' ? 'hardware' : 'webgpu', [
  'webgpu',
  'webgl2',
  'cpu',
]);

import { describePresenters } from '../conformance/presenter-suite.ts';

describePresenters('firefox', ['webgpu']);

import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The folders of `tests/` in each group, slowest first. `npm test` runs all but `slow`, which `.ci/run` adds. */
const GROUPS = {
  slow: ['slow'],
  browser: ['conformance', 'e2e'],
  headless: ['unit', 'firmware'],
};

/** On a fresh clone Vitest goes by file size, and would leave the longest suite to run alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      Object.values(GROUPS)
        .flat()
        .findIndex((folder) => moduleId.includes(`/tests/${folder}/`));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    // Generous: a software GPU compiles shaders slowly, and no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
    projects: Object.entries(GROUPS).map(([name, folders]) => ({
      extends: true,
      // Headless files share their modules, and with them the circuits already compiled.
      test: {
        name,
        isolate: name !== 'headless',
        include: folders.map((folder) => `tests/${folder}/**/*.test.ts`),
      },
    })),
  },
});

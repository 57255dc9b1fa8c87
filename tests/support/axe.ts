import axe from 'axe-core';
import type { Page } from 'puppeteer';

/** What axe-core finds wrong with the accessibility of those parts of a page. */
export async function violationsIn(page: Page, ...selectors: string[]) {
  await page.evaluate(axe.source);
  const { violations } = (await page.evaluate(`axe.run(${JSON.stringify(selectors)})`)) as axe.AxeResults;
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

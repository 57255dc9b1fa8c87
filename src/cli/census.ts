import type { Census } from '../analysis/census/census.ts';
import { checkCensusSetup } from '../analysis/census/check-rule.ts';
import { censusToCsv } from '../analysis/census/csv.ts';
import { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import { kindNamedBy } from './endings.ts';
import { withEvolvedWorld } from './evolved-world.ts';
import { withOutput } from './output.ts';

function tableOf({ population, objects, unsettled }: Census, generation: bigint): string {
  const rows = objects.map(({ count, name, apgcode }) => [String(count), name ?? '', apgcode]);
  if (unsettled.regions > 0) rows.push([String(unsettled.regions), 'unsettled', `${unsettled.cells} cells`]);
  const lines = rows.map(([count, name, code]) => `${count.padStart(10)}  ${name.padEnd(26)}${code}\n`);
  return `Generation ${generation}, population ${population}\n${lines.join('')}`;
}

function jsonOf(result: Census): string {
  return `${JSON.stringify(result)}\n`;
}

export async function census(invocation: Invocation): Promise<void> {
  const { flags, switches } = invocation;
  const textOf = switches.json
    ? jsonOf
    : (kindNamedBy(flags.out, { json: jsonOf, csv: censusToCsv }) ?? tableOf);
  async function report(simulation: Simulation): Promise<void> {
    const text = textOf(await simulation.read.census(), simulation.generation);
    await withOutput(flags.out, (write) => write(text));
  }
  await withEvolvedWorld(invocation, report, checkCensusSetup);
}

import { compareEngines } from '../../benchmark/comparison.ts';
import { reportOf, rowsOf, summaryOf } from '../../benchmark/report.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { ENGINE_NAMES } from '../../engines/engine.ts';
import { copyText } from '../shell/copy-text.ts';
import { button, element, showDialog } from '../shell/dom.ts';
import type { Messages } from '../shell/messages.ts';
import './benchmark.css';

function tableOf([heading, ...rows]: string[][]): HTMLElement[] {
  const rowOf = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return [rowOf('th', heading), ...rows.map((row) => rowOf('td', row))];
}

/** Runs the comparison on this machine. The world is paused meanwhile, or it would compete. */
export async function showBenchmark(simulation: Simulation, messages: Messages): Promise<void> {
  let report = '';
  async function copyReport(): Promise<void> {
    const isCopied = await copyText(`${report}\n${navigator.userAgent}\n`);
    copy.textContent = isCopied ? 'Copied' : 'The browser refused to copy';
  }
  const summary = element(
    'p',
    { className: 'muted', ariaLive: 'polite' },
    'Measuring every engine on this machine. This takes about half a minute.',
  );
  const table = element('table', { className: 'benchmark' });
  const progress = element('progress', { max: ENGINE_NAMES.length, ariaLabel: 'Progress' });
  const copy = button('Copy the result', () => messages.attempt(copyReport), 'primary');
  copy.disabled = true;
  const dialog = showDialog(
    'Benchmark',
    summary,
    table,
    element('div', { className: 'actions benchmark-actions' }, progress, copy),
  );
  dialog.style.setProperty('--width', '680px');
  const closing = new AbortController();
  dialog.addEventListener('close', () => closing.abort());

  const wasPlaying = simulation.playing;
  simulation.pause();
  try {
    let done = 0;
    for await (const comparison of compareEngines(closing.signal)) {
      summary.textContent = summaryOf(comparison);
      table.replaceChildren(...tableOf(rowsOf(comparison)));
      progress.value = ++done;
      report = reportOf(comparison);
    }
    copy.disabled = false;
  } finally {
    progress.hidden = true;
    if (wasPlaying) simulation.play();
  }
}

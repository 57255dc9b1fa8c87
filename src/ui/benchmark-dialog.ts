import type { Life } from '../app/life.ts';
import type { Messages } from './messages.ts';

export function showBenchmark(_life: Life, _messages: Messages): void {}

import type { Work } from '../model/vocabulary.ts';
import { plain } from './output.ts';

export const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs long work with its progress on stderr. Ctrl-C cancels it, and lets it end the processes that it started. */
export async function withTerminalWork<Result>(run: (work: Work) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[2K${plain(text).slice(0, process.stderr.columns - 1)}`);
  };
  for (const signal of stopSignals) process.once(signal, cancel);
  try {
    return await run({
      signal: controller.signal,
      progress: ({ message, done, total }) => show(total ? `[${done ?? 0}/${total}] ${message}` : message),
    });
  } finally {
    show('');
    for (const signal of stopSignals) process.off(signal, cancel);
  }
}

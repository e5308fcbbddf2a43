import { parentPort, Worker, workerData } from 'node:worker_threads';
import { entryFile } from '../demo/entry-file.ts';
import type { Progress, Work } from '../model/vocabulary.ts';

type Message<Result> = { progress: Progress } | { result: Result };

/**
 * Runs `NAME.entry.ts` in a thread, so that the dashboard keeps answering. A cancel ends it at once, unless it
 * `cleansUp`: then its signal is aborted, and it ends the processes that it started and gives what it has.
 */
export function inWorker<Result>(
  name: string,
  order: unknown,
  { signal, progress }: Work,
  { cleansUp = false } = {},
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(entryFile(name), { workerData: order });
  const cancel = (): void => void (cleansUp ? worker.postMessage('cancel') : worker.terminate());
  signal.addEventListener('abort', cancel);
  return new Promise<Result>((resolve, reject) => {
    worker.on('message', (message: Message<Result>) =>
      'result' in message ? resolve(message.result) : progress(message.progress),
    );
    worker.on('error', reject);
    worker.on('exit', () => reject(new Error('The work stopped before it had finished.')));
  }).finally(() => signal.removeEventListener('abort', cancel));
}

/** The other end of `inWorker`. */
export async function asWorker<Order, Result>(run: (order: Order, work: Work) => Promise<Result>): Promise<void> {
  const send = (message: Message<Result>): void => parentPort?.postMessage(message);
  const controller = new AbortController();
  parentPort?.once('message', () => controller.abort());
  const work: Work = { signal: controller.signal, progress: (progress) => send({ progress }) };
  send({ result: await run(workerData, work) });
  parentPort?.close();
}

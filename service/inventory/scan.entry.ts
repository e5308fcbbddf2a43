import { parentPort, workerData } from 'node:worker_threads';
import { type ScanMessage, type ScanOrder, scanEach } from './scan-each.ts';

/** Scans in a thread of its own, so that parsing never holds up the dashboard. Any message cancels it. */
const controller = new AbortController();
const send = (message: ScanMessage): void => parentPort?.postMessage(message);
parentPort?.once('message', () => controller.abort());
const outcomes = await scanEach(workerData as ScanOrder, {
  signal: controller.signal,
  progress: (progress) => send({ progress }),
});
send({ outcomes });
parentPort?.close();

import { parentPort, workerData } from 'node:worker_threads';
import { type ManifestOrder, readManifestsHere } from './read-manifests.ts';

// A cancel ends the whole thread, so the signal is never aborted.
const work = { signal: new AbortController().signal, progress: (): void => {} };
parentPort?.postMessage(await readManifestsHere(workerData as ManifestOrder, work));

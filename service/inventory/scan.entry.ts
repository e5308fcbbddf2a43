import { asWorker } from '../in-worker.ts';
import { scanEach } from './scan-each.ts';

await asWorker(scanEach);

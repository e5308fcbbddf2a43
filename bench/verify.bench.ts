import { entryFile } from '../demo/entry-file.ts';
import { type Row, timeNode } from './measure.ts';

const target = 5000;

/** The whole process, with the example's two replicas and balancer in it, and the waits that its plan asks for. */
export async function run(): Promise<Row[]> {
  const ours = timeNode([entryFile('cli'), 'verify', '--example'], 3);
  return [
    { name: 'verify, the example plan', ours, peer: 0, unit: 'ms', target: `under ${target} ms`, met: ours < target },
  ];
}

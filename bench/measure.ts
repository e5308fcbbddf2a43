import { spawnSync } from 'node:child_process';

/** One line of `npm run bench`. `peer` is what `ours` is compared with, or 0 where the target is absolute. */
export interface Row {
  name: string;
  ours: number;
  peer: number;
  unit: string;
  target: string;
  met: boolean | null;
}

/** The median time of a whole Node process, in milliseconds. Exit code 1 is a result, such as a closed gate. */
export function timeNode(args: string[], runs: number, env: NodeJS.ProcessEnv = process.env): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed: ${stderr}`);
    return performance.now() - start;
  });
  return median(times);
}

export function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? 0;
}

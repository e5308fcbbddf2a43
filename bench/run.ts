// npm run bench [-- NAME [ARGUMENTS]], or with a folder alone, the scan of that folder.
import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { table } from '../cli/output.ts';

const suffix = '.bench.ts';
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(suffix))
  .map((file) => file.slice(0, -suffix.length));
const words = process.argv.slice(2);
const [first, ...args] = words[0] && !names.includes(words[0]) && existsSync(words[0]) ? ['scan', ...words] : words;
if (first && !names.includes(first))
  throw new Error(`No benchmark is named "${first}": there are ${names.join(', ')}.`);

const round = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
console.log(`Node ${process.versions.node}, ${cpus().length} cores (${cpus()[0]?.model})`);
for (const name of first ? [first] : names) {
  const { run } = await import(`./${name}${suffix}`);
  const rows = (await run(args)).map(({ name, ours, peer, unit, target, met }) => [
    name,
    `${round(ours)} ${unit}`,
    peer ? `${round(peer)} ${unit}` : null,
    peer ? round(ours / peer) : null,
    met === null ? null : met ? 'met' : 'MISSED',
    target,
  ]);
  console.log(`\n${table([name, 'Ours', 'Against', 'Ratio', 'Result', 'Target'], rows).join('\n')}`);
}

// The sound or the legacy server on stdio. Its arguments name the faults to show.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { legacyReply, soundReply } from './sound-server.mjs';

const has = (fault) => process.argv.includes(fault);
const stay = ['-e', 'setInterval(() => {}, 1000)'];

if (has('slow')) await sleep(1200);
if (has('noisy')) console.log('Listening on stdio\n{"level":"info"}');
if (has('unfinished-line')) process.stdout.write('Loading... ');
if (has('deaf') || has('children')) setInterval(() => {}, 1000);
if (has('exclusive'))
  await new Promise((resolve) => createServer().listen(Number(process.env.PORT), '127.0.0.1', resolve).unref());
if (has('children')) {
  const children = [false, process.platform === 'linux'].map((detached) =>
    spawn(process.execPath, stay, { detached, stdio: 'inherit' }),
  );
  appendFileSync(process.env.PID_FILE, [process, ...children].map(({ pid }) => `${pid}\n`).join(''));
}
if (has('crash')) {
  console.error(`cannot log in with ${process.env.API_TOKEN}`);
  process.exit(3);
}

for await (const line of createInterface({ input: process.stdin })) {
  const body = JSON.parse(line);
  const isDiscover = body.method === 'server/discover';
  if (isDiscover && has('exits')) process.exit(1);
  if (body.id === undefined || has('mute') || (isDiscover && has('silent'))) continue;
  const isLegacy = has('legacy') || (has('dual') && !body.params?._meta);
  for (const message of (isLegacy ? legacyReply : soundReply)({ body }).messages) console.log(JSON.stringify(message));
}

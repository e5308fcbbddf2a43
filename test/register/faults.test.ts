import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../db/sqlite.ts';
import { Store } from '../../db/store.ts';
import { entryFile } from '../../demo/entry-file.ts';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { cliUser } from '../support/cli.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { v1Client } from '../support/projects.ts';

const estateOf = (names) =>
  join(
    folderWith({
      'estate.json': { servers: names.map((name) => ({ name, owner: 'Platform', notes: name.repeat(40) })) },
    }),
    'estate.json',
  );
const many = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}-${at}`);

/** The names in a register that SQLite finds whole. */
async function namesIn(user) {
  const { components } = await user.json('register');
  const db = openDatabase(user.register);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  db.close();
  return components.map(({ name }) => name);
}

function start(user, args) {
  const child = spawn(process.execPath, args, { env: user.env });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    return (await exited)[1];
  };
  onTestFinished(kill);
  return { child, kill };
}

async function userWithOneDecision() {
  const user = cliUser();
  await user.run('import', estateOf(['acknowledged']));
  return user;
}

test('an import killed while it holds the write lock stores none of its file', async () => {
  const user = await userWithOneDecision();
  const { kill } = start(user, [entryFile('cli'), 'import', estateOf(many('server', 8000))]);
  const db = openDatabase(user.register);
  db.pragma('busy_timeout = 0');
  const isLocked = () => {
    try {
      db.exec('BEGIN IMMEDIATE; ROLLBACK');
      return false;
    } catch {
      return true;
    }
  };
  while (!isLocked()) await delay(5);
  expect(await kill()).toBe('SIGKILL');
  db.close();
  expect(await namesIn(user)).toEqual(['acknowledged']);
});

test('an audit killed while it probes keeps its scans and every decision', async () => {
  const user = await userWithOneDecision();
  let reached;
  const probing = new Promise((resolve) => (reached = resolve));
  const silent = await listenOnLoopback(() => reached());
  onTestFinished(silent.close);
  const folder = folderWith({
    ...v1Client('desk'),
    'estate.yaml': { sources: ['.'], servers: [{ name: 'silent', url: silent.origin }] },
  });
  await user.run('import', join(folder, 'estate.yaml'));

  const { kill } = start(user, [entryFile('cli'), 'audit']);
  await probing;
  expect(await kill()).toBe('SIGKILL');
  expect(await namesIn(user)).toEqual(['acknowledged', 'desk', 'silent']);
});

test('a migration killed halfway leaves the old format whole', async () => {
  const user = await userWithOneDecision();
  const from = (file) => JSON.stringify(new URL(`../../db/${file}`, import.meta.url).href);
  const script = `
    const { migrate, migrations } = await import(${from('migrate.ts')});
    const db = (await import(${from('sqlite.ts')})).openDatabase(process.env.MCP_ESTATE_REGISTER);
    db.function('die', () => process.kill(process.pid, 'SIGKILL'));
    migrate(db, [...migrations, 'DROP TABLE decisions; SELECT die();']);`;
  const { child } = start(user, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  expect((await once(child, 'exit'))[1]).toBe('SIGKILL');
  expect(await namesIn(user)).toEqual(['acknowledged']);
});

test.skipIf(process.platform === 'win32')(
  'an import whose writes fail says so in a sentence, and stores nothing',
  async () => {
    const user = await userWithOneDecision();
    const blocks = Math.ceil(statSync(user.register).size / 512) + 200;
    const limited = spawn(
      'sh',
      [
        '-c',
        `ulimit -f ${blocks}; exec "$@"`,
        'sh',
        process.execPath,
        entryFile('cli'),
        'import',
        estateOf(many('server', 3000)),
      ],
      { env: user.env },
    );
    const [[said], [code]] = await Promise.all([once(limited.stderr, 'data'), once(limited, 'exit')]);
    expect([code, said.toString()]).toEqual([
      2,
      expect.stringMatching(/^\S+register.sqlite could not be .*space.*\.\n$/),
    ]);
    expect(await namesIn(user)).toEqual(['acknowledged']);
  },
);

test('the app and several command lines write at once, and nothing is lost', async () => {
  const { api, ctx, register } = testEstate();
  const user = cliUser({ MCP_ESTATE_REGISTER: register });
  let running = true;
  const imports = Promise.all(['a', 'b', 'c'].map((prefix) => user.run('import', estateOf(many(prefix, 200))))).finally(
    () => (running = false),
  );
  let added = 0;
  while (running) {
    await api.register.add({ name: `app-${added++}` });
    await delay(20);
  }
  expect((await imports).map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(ctx.result().components).toHaveLength(600 + added);
});

test('a register damaged past its header gets one sentence, and is left as it is', async () => {
  const user = await userWithOneDecision();
  const damaged = readFileSync(user.register).fill(0xff, 4096);
  writeFileSync(user.register, damaged);
  expect(await user.run('matrix')).toEqual({
    code: 2,
    stdout: '',
    stderr: `${user.register} is damaged: restore a backup or choose another file.\n`,
  });
  expect(readFileSync(user.register).equals(damaged)).toBe(true);
});

test('a register that cannot be made names its folder and the cause', () => {
  const file = join(folderWith({ taken: '' }), 'taken/inside/register.sqlite');
  expect(() => new Store(file)).toThrow(/Cannot make the folder for .*: part of its path is not a folder/);
});

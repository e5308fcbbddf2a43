import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findComponent } from '../../service/find-component.ts';
import { cliUser } from '../support/cli.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { script, smallClient, tested } from './support.ts';

const opening = `fetch(process.argv[1], { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"initialize"}' })`;
const legacyNamed = (name) =>
  script(`fetch(process.argv[1], { method: 'POST', headers: { 'x-own': 'own-secret' }, body: JSON.stringify(
    { jsonrpc: '2.0', id: 1, method: 'initialize', params: { clientInfo: { name: '${name}', version: '1' } } }) })`);

test.each([
  [['node', 'client.js'], /has no \{url\}/],
  [[], /Give the command/],
  [['no-such-program', '{url}'], /Cannot start no-such-program: it does not exist/],
  [script('process.stdin.resume()'), /never connected: it exited with code 0/],
  [script('throw new Error("no module")'), /no module[\s\S]*never connected: it crashed with exit code 1/],
  [script(`${opening}.then(() => process.exit(3))`), /crashed with exit code 3/],
])(
  'what cannot be judged exits with 2 and says why (%#)',
  async (command, cause) => {
    const { code, stderr } = await cliUser().run('test-client', '--', ...command);
    expect(stderr).toMatch(cause);
    expect(code).toBe(2);
  },
  30_000,
);

test('a client that hangs is ended with what it started, and the earlier test stands', async () => {
  const { ctx } = testEstate();
  await tested(ctx, legacyNamed('agent'));
  const file = join(folderWith(), 'pid');
  const hanging = script(`const { pid } = child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    fs.writeFileSync(${JSON.stringify(file)}, String(pid)); ${opening}`);
  const { findings, filing } = await tested(ctx, hanging, { client: 'agent', timeout: 2500 });
  expect(findings).toMatchObject({ era: 'unknown', reason: expect.stringContaining('hung') });
  expect(findings.checks.every(({ status }) => status === 'unknown')).toBe(true);
  expect(filing.stored).toBe(false);
  expect(findComponent(ctx.result(), 'agent').era).toBe('legacy');
  const pid = Number(readFileSync(file, 'utf8'));
  // A container without an init process keeps the entry of an ended orphan.
  const isZombie = () => existsSync(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  await expect
    .poll(
      () =>
        isZombie() ||
        Promise.resolve()
          .then(() => !process.kill(pid, 0))
          .catch(() => true),
    )
    .toBe(true);
}, 30_000);

test('a test is filed by caller name, by host application or under a new name, and a repeat adds no copy', async () => {
  const { ctx, api } = testEstate();
  const { id } = await api.register.add({ name: 'Desk agent', kind: 'client', callerNames: ['desk'] });
  const first = await tested(ctx, legacyNamed('DESK'));
  expect(first.filing).toMatchObject({ id, isNew: false });
  expect(JSON.stringify(first)).not.toContain('own-secret');
  await tested(ctx, legacyNamed('DESK'));
  expect(ctx.store.observations.history('client-test', id)).toHaveLength(1);
  expect(findComponent(ctx.result(), id).side).toMatchObject({ era: 'legacy', basis: 'tested' });
  await tested(ctx, legacyNamed('claude-code'));
  expect(findComponent(ctx.result(), 'Claude Code')).toMatchObject({ kind: 'host', era: 'legacy' });
  expect((await tested(ctx, legacyNamed('stranger'))).filing).toMatchObject({ name: 'stranger', isNew: true });
}, 60_000);

test('--json has the era and every row, and a failure exits with 1', async () => {
  const { code, stdout } = await cliUser().run('test-client', '--json', '--', ...smallClient('no-method,no-sse'));
  const { era, checks } = JSON.parse(stdout);
  expect([code, era, checks.length]).toEqual([1, 'dual', 29]);
}, 60_000);

import { expect, test } from 'vitest';
import { examplePlan } from '../../demo/market-data/plan.ts';
import { testEstate } from '../support/estate.ts';
import { stdioServer } from '../support/sdk-peers.ts';
import { marker, verify } from './support.ts';

function planFor(...faults) {
  const command = [process.execPath, '--import', 'tsx', 'test/verify/stdio-server.ts', ...faults];
  const example = examplePlan('', { replicas: [] });
  return `server: { command: ${JSON.stringify(command)} }
identities:
  desk: { env: { DESK_TOKEN: "\${env:MCP_ESTATE_DEMO_RATES_DESK_TOKEN}" } }
${example.slice(example.indexOf('retries:'), example.indexOf('subscriptions:'))}
rollback: {}
`;
}

async function confirmed(plan) {
  return verify(plan, { confirm: JSON.parse(/\[.*?]/.exec(plan)[0]).join(' ') });
}

test('on stdio a sound server passes the rows that apply, and faults are caught, as is a token in stderr', async () => {
  const planted = [
    'transport.retry-once',
    'transport.cancel',
    'input.state-tamper',
    'tasks.cancel',
    'subscriptions.progress',
  ];
  const [{ having, ids }, run] = await Promise.all([planFor(), planFor(...planted, 'leaky')].map(confirmed));
  expect(having('fail', 'warn')).toEqual([]);
  expect(ids('pass')).toEqual(
    expect.arrayContaining([
      'transport.retry-once',
      'transport.cancel',
      'input.round-trip',
      'input.state-tamper',
      'input.state-replay',
      'input.no-approval',
      'tasks.update',
      'tasks.expiry',
      'subscriptions.progress',
      'rollback.legacy-path',
    ]),
  );
  expect(ids('not-applicable')).toEqual(expect.arrayContaining(['transport.param-headers', 'auth.audience']));
  expect(run.ids('fail', 'warn')).toEqual([...planted, 'observability.no-secrets']);
  expect(JSON.stringify(run)).not.toContain(marker);
});

test('a command waits for confirmation until it is approved as non-production, and again once it changes', async () => {
  const { ctx } = testEstate();
  const { command } = stdioServer('dual');
  const plan = `server: { command: ${JSON.stringify(command)} }\nrollback: { calls: [{ tool: echo }] }\n`;
  await expect(verify(plan, { ctx })).rejects.toThrow('not approved as non-production');
  await expect(verify(plan, { ctx, nonProduction: true })).rejects.toThrow('not approved as non-production');
  await verify(plan, { ctx, confirm: command.join(' '), nonProduction: true });
  expect((await verify(plan, { ctx })).check('rollback.legacy-path').status).toBe('pass');
  await expect(verify(`${plan}identities: { desk: { env: { MODE: other } } }`, { ctx })).rejects.toThrow(
    'not approved',
  );
});

test('a command is shown with its settings and without its secrets, and its handles meet a new process', async () => {
  const { command } = stdioServer('dual');
  const { dryRun, check } = await confirmed(`server:
  command: ${JSON.stringify(command)}
  env: { NODE_OPTIONS: --no-warnings, API_TOKEN: ${marker} }
handles:
  - { create: { tool: add_note }, at: /content/0/text, use: { tool: echo, arguments: { text: "\${handle}" } } }`);
  expect(dryRun.addresses[0]).toContain('NODE_OPTIONS=--no-warnings API_TOKEN=REDACTED');
  expect(check('transport.handle-portable').detail).toContain('nothing shows that the tool reads the handle');
  expect(check('transport.handle-expiry').detail).toBe(
    'A handle that was never made gets an ordinary result, not an error.',
  );
});

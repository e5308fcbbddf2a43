import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { scenarioChecks } from '../../knowledge/checks/scenarios.ts';
import { testEstate } from '../support/estate.ts';
import { serverFor } from '../support/inventory.ts';
import { identities, marketData, verify } from './support.ts';

const handle = (at = '/structuredContent/contextId', symbol = 'ACME') => `handles:
  - create: { tool: open_context, arguments: { asOf: "2026-12-31", purpose: Test } }
    at: ${at}
    use: { tool: get_quotes, arguments: { contextId: "\${handle}", symbol: ${symbol} } }
`;

test.each([
  ['retry: []', 'line 3: "retry" is not a known field'],
  [
    'identities:\n  a: { headers: { Authorization: "${env:NOT_SET_ANYWHERE}" } }',
    'line 4: nothing is set for the environment variable NOT_SET_ANYWHERE',
  ],
  [
    'identities:\n  a: { headers: { A: b } }\n  c: { headers: { A: b } }',
    'line 5: both identities have the same credentials',
  ],
  ['progress:\n  - call: { tool: ecko }', 'line 4: the server has no tool "ecko"; it has echo'],
  [
    'progress:\n  - call:\n      tool: echo\n      arguments:\n        text: 5',
    'line 7: for the tool "echo", the argument "text" must be string',
  ],
  [
    'retries:\n  - call: { tool: add_note }\n    at: /n\n    witness: { tool: delete_notes }',
    'line 6: a witness must be read-only',
  ],
  ['handles:\n  - { create: { tool: echo }, at: /n, use: { tool: echo } }', 'line 4: "use" has no ${handle}'],
  [
    'handles:\n  - { create: { tool: echo }, at: id, use: { tool: echo } }',
    'line 4: "at" is not valid: expected a JSON Pointer',
  ],
  ['absent: { sessions: none }', 'line 3'],
])('%j is refused with its line before any tool runs', async (wrong, message) => {
  const server = await serverFor('dual');
  const plan = `server: ${server.url}\nrollback: { calls: [{ tool: add_note }] }\n${wrong}`;
  await expect(verify(plan)).rejects.toThrow(`plan.yaml, ${message}`);
  expect(server.toolRuns()).toBe(0);
});

test('a row that the plan gives no input for is unknown, and says what to add', async () => {
  const { check } = await verify(`server: ${(await marketData()).url}\n${identities}`);
  for (const { id } of scenarioChecks)
    expect(check(id)).toMatchObject({ status: 'unknown', detail: expect.stringMatching(/^Add "/) });
});

test('a pointer that finds nothing, or a valid case that is refused, gives unknown with the cause', async () => {
  const start = `server: ${(await marketData('auth.handle-binding')).url}\n${identities}`;
  for (const [entry, cause] of [
    [handle('/structuredContent/id'), 'The pointer /structuredContent/id finds no handle'],
    [handle(undefined, 'NOPE'), "The valid case did not work: rates-desk's get_quotes got a tool error"],
  ]) {
    const { check } = await verify(start + entry);
    for (const id of ['transport.handle-portable', 'transport.handle-expiry', 'auth.handle-binding']) {
      expect(check(id)).toMatchObject({ status: 'unknown', detail: expect.stringContaining(cause) });
    }
  }
});

test('an expired second token proves no isolation, even on a server that has none', async () => {
  const twin = await marketData(
    'auth.handle-binding',
    'input.state-principal',
    'tasks.isolation',
    'cache.scope-honest',
  );
  const { check } = await verify(twin.plan.replace('EQUITY_DESK', 'EXPIRED'));
  for (const id of [...twin.faults, 'cache.gateway-isolation']) {
    expect(check(id), id).toMatchObject({ status: 'unknown', detail: expect.stringContaining('HTTP 401') });
  }
});

test('an outage, an expired first token or a legacy server gives unknown, and stores nothing', async () => {
  const { ctx } = testEstate();
  const down = await listenOnLoopback((_, response) => response.writeHead(503).end());
  onTestFinished(down.close);
  for (const [plan, cause] of [
    [`server: ${down.origin}`, 'HTTP 503'],
    [(await marketData()).plan.replace('RATES_DESK', 'EXPIRED'), 'HTTP 401'],
    [`server: ${(await serverFor('legacy-stateless')).url}`, 'does not seem to speak 2026-07-28'],
  ]) {
    const { checks, having, stopped } = await verify(plan, { ctx });
    expect(having('unknown')).toEqual(checks);
    expect(stopped).toContain(cause);
  }
  expect(ctx.result().components).toEqual([]);
});

test('the server outranks a declared absence, and a failure outlives its scenario', async () => {
  const { ctx } = testEstate();
  const start = `server: ${(await marketData('auth.handle-binding')).url}\n${identities}`;
  await verify(start + handle(), { ctx });
  const { check } = await verify(`${start}absent: { handles: None, writes: None, tasks: None, authorization: None }`, {
    ctx,
  });
  expect(check('transport.handle-portable')).toMatchObject({
    status: 'not-applicable',
    detail: 'Declared in the plan: None.',
  });
  for (const id of ['transport.retry-once', 'tasks.isolation', 'auth.audience'])
    expect(check(id).status).toBe('unknown');
  const stored = ctx.result().components[0].endpoints[0].verify.body.checks;
  expect(stored.filter(({ status }) => status === 'fail').map(({ id }) => id)).toEqual(['auth.handle-binding']);
});

test('a false claim that there is no login does not pass task isolation', async () => {
  const { url } = await marketData('tasks.isolation');
  const tasks = 'tasks: [{ call: { tool: build_report }, answers: { "*": { currency: EUR } } }]';
  const { check } = await verify(`server: ${url}\n${identities}${tasks}\nabsent: { authorization: None }`);
  expect(check('tasks.isolation').status).toBe('fail');
});

test('wrong tokens are not judged on a list that anyone may read', async () => {
  const wrong = '{ headers: { Authorization: Bearer wrong } }';
  const { url } = await serverFor('dual');
  const { check } = await verify(`server: ${url}\ntokens: { expired: ${wrong}, otherAudience: ${wrong} }`);
  expect(check('auth.audience')).toMatchObject({ status: 'unknown', detail: expect.stringContaining('Add a "call"') });
});

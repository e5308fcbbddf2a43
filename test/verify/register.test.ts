import { expect, onTestFinished, test } from 'vitest';
import { preparePlan } from '../../service/verify/prepare.ts';
import { testEstate } from '../support/estate.ts';
import { startQuotes } from './quotes-server.ts';
import { identities, marketData, verify } from './support.ts';

const start = (url) => `server: "${url}"
identities:
  first: { headers: { Authorization: "Bearer \${env:FIRST_TOKEN}" } }
  second: { headers: { Authorization: "Bearer \${env:SECOND_TOKEN}" } }
`;
const handle = (more = '') =>
  `handles: [{ create: { tool: open_context }, at: /structuredContent/contextId, use: { tool: get_quotes, arguments: { contextId: "\${handle}" } }${more} }]`;

async function quotes(quirks) {
  const { origin, close } = await startQuotes(quirks);
  onTestFinished(close);
  return `${origin}/mcp`;
}

function storedFailures(ctx) {
  const { checks } = ctx.result().components[0].endpoints[0].verify.body;
  return checks.filter(({ status }) => status === 'fail').map(({ id }) => id);
}

test('a result belongs to the registered server, however the plan spells its URL', async () => {
  const url = await quotes('lets anyone use a handle');
  process.env.QUOTES_URL = url;
  for (const spelling of [url, `${url}/`, url.replace('127.0.0.1', 'localhost'), '${env:QUOTES_URL}']) {
    const { api, ctx } = testEstate();
    await api.register.add({ name: 'quotes', kind: 'server', environment: 'production', url });
    await expect(verify(start(spelling) + handle(), { ctx })).rejects.toThrow('registered as production');
    await verify(start(spelling) + handle(), { ctx, confirm: 'quotes' });
    expect(ctx.result().components.map(({ name }) => name)).toEqual(['quotes']);
    expect(ctx.result().gates[0].criteria).toContainEqual(expect.objectContaining({ id: 'handles', status: 'fail' }));
  }
});

test('another query may be another tenant, so it is another server', async () => {
  const [{ api, ctx }, url] = [testEstate(), await quotes('is sound')];
  await api.register.add({ name: 'quotes', kind: 'server', url });
  await verify(start(`${url}?tenant=other`), { ctx });
  expect(ctx.result().components.find(({ name }) => name === 'quotes').endpoints[0].verify).toBeNull();
});

// Preparing a plan contacts nothing.
test.each([
  ['server: http://127.0.0.1:9/mcp', false],
  ['server: http://[::1]:9/mcp', false],
  ['server: https://quotes.example.com/mcp', true],
  ['server: http://127.0.0.1.example.com/mcp', true],
  ['server: http://localhost@example.com/mcp', true],
  ['server: http://localhost:9/mcp\nreplicas: [https://one.example.com/mcp]', true],
  ['server: http://localhost:9/mcp\nrollback: { url: https://old.example.com/mcp }', true],
])('%j needs confirmation: %s', async (text, needed) => {
  const { dryRun } = await preparePlan(testEstate().ctx, { text, fileName: 'plan.yaml', folder: '.' });
  expect(dryRun.needsConfirmation).toBe(needed);
});

test('a failure is cleared by a test of the same call, and not by a plan that steps round it', async () => {
  const { ctx } = testEstate();
  const twin = await marketData('cache.scope-honest', 'tasks.isolation');
  const planWith = (
    resource,
    task = '',
  ) => `server: ${twin.url}\n${identities}privateReads: [{ resource: "${resource}" }]
tasks: [{ call: { tool: build_report }, answers: { "*": { currency: EUR } }${task} }]`;
  const planted = ['tasks.isolation', 'cache.scope-honest'];
  await verify(planWith('positions://mine'), { ctx });
  expect(storedFailures(ctx)).toEqual(planted);

  const round = await verify(planWith('watchlist://shared', ', shared: true'), { ctx });
  expect(planted.map((id) => round.check(id).status)).toEqual(['pass', 'pass']);
  await verify(`server: ${twin.url}\n${identities}`, { ctx });
  expect(storedFailures(ctx)).toEqual(planted);
  const open = ctx.result().gates[0].criteria.filter(({ status }) => status === 'fail');
  expect(open).toMatchObject([
    { id: 'flows', attestable: false },
    { id: 'cache', attestable: false },
  ]);

  twin.faults.clear();
  await verify(planWith('positions://mine'), { ctx });
  expect(storedFailures(ctx)).toEqual([]);
});

test('a call too quick to cancel proves nothing', async () => {
  const witness = 'witness: { tool: count_orders }, at: /structuredContent/count';
  const call = 'call: { tool: submit_order, arguments: { key: "${unique}" } }';
  const { check } = await verify(
    `${start(await quotes('has a slow witness, writes at once'))}cancellations: [{ ${call}, ${witness} }]`,
  );
  expect(['unknown', 'not-applicable']).toContain(check('transport.cancel').status);
});

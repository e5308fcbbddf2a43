import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { expect, onTestFinished, test } from 'vitest';
import { marketDataServer } from '../../demo/market-data/server.ts';
import { Backend } from '../../demo/market-data/shared.ts';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { serverFor } from '../support/inventory.ts';
import { identities, marketData, verify } from './support.ts';

const order = `paramHeaders:
  - call: { tool: submit_order, arguments: { key: "\${unique}", symbol: ACME, quantity: 1, venue: XLON } }
    answers: { approval: { approve: true } }
`;

test('an approval that the legacy path cannot ask for fails the drill, unless the plan owns up to it', async () => {
  const start = `server: ${(await marketData()).url}\n${identities}${order}`;
  const drill = async (entry) => (await verify(`${start}rollback: ${entry}`)).check('rollback.legacy-path');
  expect(await drill('{}')).toMatchObject({ status: 'fail', detail: expect.stringContaining('submit_order') });
  expect(await drill('{ except: [submit_order], calls: [{ tool: count_orders }] }')).toMatchObject({
    status: 'pass',
    detail: expect.stringContaining('The plan leaves out submit_order'),
  });
});

test("the drill answers a legacy session's own request, and notices that it needs no login", async () => {
  const faults = new Set();
  const backend = new Backend(faults);
  const sessions = new Map();
  const legacy = await listenOnLoopback(async (request, response) => {
    let transport = sessions.get(request.headers['mcp-session-id']);
    if (!transport) {
      const id = crypto.randomUUID();
      transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
      sessions.set(id, transport);
      await marketDataServer({ backend, local: backend, faults }, 'rates-desk', 'legacy').connect(transport);
    }
    if (request.headers.authorization) request.auth = { token: '', clientId: 'rates-desk', scopes: ['trade'] };
    await transport.handleRequest(request, response);
  });
  onTestFinished(legacy.close);
  const { check } = await verify(
    `server: ${(await marketData()).url}\n${identities}${order}rollback: { url: "${legacy.origin}" }`,
  );
  expect(backend.orders).toHaveLength(1);
  expect(check('rollback.legacy-path')).toMatchObject({
    status: 'fail',
    detail: 'The legacy path serves a caller without credentials, whom the modern path refuses.',
  });
});

test('the drill follows the legacy path to another address and transport, and ends its sessions', async () => {
  const modern = await serverFor('modern');
  const drill = async (url) =>
    (await verify(`server: ${modern.url}\nrollback: { url: "${url}", calls: [{ tool: echo }] }`)).check(
      'rollback.legacy-path',
    );
  for (const kind of ['legacy-sessions', 'http-sse']) {
    const legacy = await serverFor(kind);
    expect((await drill(legacy.url)).status).toBe('pass');
    expect(legacy.toolRuns()).toBe(1);
    await expect.poll(legacy.openSessions).toBe(0);
  }
  expect((await drill((await serverFor('legacy-sessions', { token: 'another-token' })).url)).status).toBe('fail');
  expect((await drill((await serverFor('legacy-sessions', { tools: [{ name: 'other' }] })).url)).status).toBe('fail');
});

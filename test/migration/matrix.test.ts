import { expect, test } from 'vitest';
import { audit } from '../../audit/audit.ts';
import { predict } from '../../audit/matrix/predict.ts';
import { witnessesOf } from '../../audit/matrix/witness.ts';
import { supportIn } from '../../model/profile.ts';
import { whatIf } from '../../service/migration/what-if.ts';
import { testInventory } from '../support/inventory.ts';
import { v1Client } from '../support/projects.ts';
import { readyEstate, trafficTotal } from './support.ts';

const side = (era, more) => ({
  era,
  ...supportIn(era),
  revisions: null,
  reason: '',
  basis: 'tested',
  transports: [],
  since: null,
  evidence: [],
  ...more,
});
const [sse, streamable] = [{ transports: ['http+sse'] }, { transports: ['streamable-http'] }];
const speaking = (...revisions) => side('legacy', { revisions });

test.each([
  ['nothing known, with dual', side('unknown'), side('dual'), 'unknown'],
  ['legacy at least, with dual', side('unknown', { legacy: 'yes' }), side('dual'), 'works'],
  ['legacy at least, with modern', side('unknown', { legacy: 'yes' }), side('modern'), 'unknown'],
  ['legacy, with mixed replicas', side('legacy'), side('mixed'), 'at-risk'],
  ['SSE only, with Streamable only', side('legacy', sse), side('dual', streamable), 'breaks'],
  ['Streamable only, with SSE only', side('dual', streamable), side('legacy', sse), 'breaks'],
  ['an old client, with a server that left its revision', speaking('2024-11-05'), speaking('2025-06-18'), 'breaks'],
  [
    'a shared revision that the handshake never reaches',
    speaking('2024-11-05', '2025-03-26'),
    speaking('2024-11-05', '2025-11-25'),
    'breaks',
  ],
  ['a new client, with an old server', speaking('2024-11-05', '2025-11-25'), speaking('2024-11-05'), 'works'],
  ['modern, with a pre-release build', side('modern'), side('modern', { revisions: ['DRAFT-2026-v1'] }), 'unknown'],
])('%s', (_, client, server, verdict) => {
  expect(predict({ client, server, transport: null })).toMatchObject({ verdict, basis: 'predicted' });
});

test('calls of no recorded era do not vouch for a legacy client once the server is found modern-only', () => {
  const at = '2027-01-02T00:00:00.000Z';
  const traffic = [trafficTotal({}, 'quotes', 'unknown', at, { revision: null })];
  const probedOn = (day) => {
    const server = side('modern', { evidence: [{ at: `${day}T00:00:00.000Z` }] });
    const routes = [{ client: side('legacy', { basis: 'predicted' }), server, transport: null }];
    return witnessesOf({ test: null, traffic, routes }, '2027-01-04T00:00:00.000Z');
  };
  expect(probedOn('2027-01-01')).toMatchObject([{ verdict: 'works' }]);
  expect(probedOn('2027-01-03')).toEqual([]);
});

test('a client that relies on sampling is at risk, unless only its tests do, and breaks once that is removed', async () => {
  const project = v1Client('desk');
  const handler = `${project['src/main.ts']}import { CreateMessageRequestSchema } from '@modelcontextprotocol/sdk/types.js';
client.setRequestHandler(CreateMessageRequestSchema, answer);\n`;
  const { ctx, write, importEstate, audit, edit } = testInventory({ ...project, 'test/main.test.ts': handler });
  await importEstate({
    servers: [{ name: 'quotes', era: 'dual' }],
    clients: [{ name: 'desk', repository: '.', uses: ['quotes'] }],
  });
  await audit();
  expect(ctx.result()).toMatchObject({ cells: [{ verdict: 'works' }], deprecations: [] });
  write({ 'src/main.ts': handler });
  await audit();
  expect(ctx.result().cells).toMatchObject([{ verdict: 'at-risk', reliesOn: ['sampling'] }]);
  expect(whatIf(ctx.result(), { date: '2027-07-27' }).affected).toEqual([]);
  expect(whatIf(ctx.result(), { date: '2027-07-28' }).affected).toMatchObject([{ verdict: 'breaks' }]);
  await edit('quotes', { retired: true });
  expect(ctx.result()).toMatchObject({ cells: [{ verdict: 'breaks' }], gates: [] });
});

test('tests and traffic outrank a prediction until they go stale or a side changes', async () => {
  const { ctx, server, endpoint, component } = await readyEstate();
  const records = ctx.records();
  const cellGiven = (totals, observations = records.observations) => {
    const { verdict, basis } = audit({ ...records, observations, traffic: { totals, periods: [] } }).cells[0];
    return [verdict, basis];
  };
  const yesterday = '2027-01-03T10:00:00.000Z';
  const served = trafficTotal(server, endpoint, 'modern', yesterday);
  const refused = (at) => trafficTotal(server, endpoint, 'legacy', at, { lastServedAt: null, lastRefusedAt: at });
  expect(cellGiven([served])).toEqual(['works', 'observed']);
  expect(cellGiven([served, refused('2027-01-04T10:00:00.000Z')])).toEqual(['breaks', 'observed']);
  expect(cellGiven([served, refused('2027-01-03T10:00:01.000Z')])).toEqual(['works', 'observed']);
  expect(cellGiven([trafficTotal(server, endpoint, 'modern', '2026-11-01T10:00:00.000Z')])).toEqual([
    'works',
    'declared',
  ]);
  const changed = records.observations.map((seen) => (seen.kind === 'probe' ? { ...seen, changed: true } : seen));
  expect(cellGiven([served], changed)).toEqual(['works', 'declared']);

  const pair = { client: component('desk').id, server: component('quotes').id };
  ctx.observe([
    {
      kind: 'pairing-test',
      place: ctx.result().cells[0].id,
      body: { ...pair, outcome: 'breaks', revision: null, reason: 'Refused.' },
    },
  ]);
  expect(cellGiven([served], ctx.records().observations)).toEqual(['breaks', 'tested']);
});

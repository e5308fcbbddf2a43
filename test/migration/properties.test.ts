import fc from 'fast-check';
import { expect, test } from 'vitest';
import { audit, judge } from '../../audit/audit.ts';
import { upgradeOrder } from '../../audit/matrix/upgrade-order.ts';
import { parseDay } from '../../model/parse-day.ts';
import { supportIn } from '../../model/profile.ts';
import { addDays } from '../../model/time.ts';
import { testInventory } from '../support/inventory.ts';
import { inFolder, samplingServer, v1Client, v2Client } from '../support/projects.ts';
import { readyEstate, scenarioIds } from './support.ts';

test('a gate never opens on missing or expired evidence', async () => {
  const { ctx, unmet } = await readyEstate();
  expect(unmet()).toEqual([]);
  const records = ctx.records();
  const kinds = ['scan', 'probe', 'verify'];
  const probeIds = [
    'negotiation.era',
    'negotiation.discover',
    'transport.stateless',
    'transport.no-session',
    'cache.hints',
  ];
  const inBody = (change) => (seen) => [
    seen.body.checks ? { ...seen, body: { ...seen.body, ...change(seen.body) } } : seen,
  ];
  const anyCheck = fc.constantFrom(...scenarioIds, ...probeIds);
  const damage = fc.oneof(
    fc.constantFrom(...kinds).map((kind) => (seen) => (seen.kind === kind ? [] : [seen])),
    fc.tuple(fc.constantFrom(...kinds), fc.integer({ min: 31, max: 900 })).map(([kind, days]) => (seen) => {
      const at = `${addDays('2027-01-04', -days)}T12:00:00.000Z`;
      return [seen.kind === kind ? { ...seen, firstAt: at, lastAt: at } : seen];
    }),
    anyCheck.map((id) => inBody(({ checks }) => ({ checks: checks.filter((check) => check.id !== id) }))),
    fc
      .tuple(anyCheck, fc.constantFrom('unknown', 'fail'))
      .map(([id, status]) =>
        inBody(({ checks }) => ({ checks: checks.map((check) => (check.id === id ? { ...check, status } : check)) })),
      ),
    fc
      .constantFrom({ quick: true }, { era: 'unknown' }, { era: 'mixed' }, { era: 'legacy' })
      .map((change) => inBody(() => change)),
  );
  fc.assert(
    fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
      const observations = damages.reduce((left, each) => left.flatMap(each), records.observations);
      expect(audit({ ...records, observations }).gates.map(({ open }) => open)).toEqual([false]);
    }),
    { numRuns: 300 },
  );
});

test('attestations and waivers open a gate only until the first of them runs out', async () => {
  const { api, ctx, importEstate } = testInventory();
  await importEstate({ servers: [{ name: 'vendor', era: 'dual' }] });
  for (const { id } of ctx.result().gates[0].criteria) {
    const on = { gate: ctx.result().gates[0].id, revision: ctx.result().gates[0].revision, criterion: id };
    if (id === 'cache')
      await api.migration.waive({ ...on, approver: 'Risk', reason: 'No cache', expires: '2027-01-20' });
    else await api.migration.attest({ ...on, note: 'By the vendor', link: 'https://example.com/letter' });
  }
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 60 }), (days) => {
      const [gate] = audit({ ...ctx.records(), now: `${addDays('2027-01-04', days)}T23:00:00.000Z` }).gates;
      expect(gate.open).toBe(days <= 16);
      expect(gate.criteria[0]).toMatchObject(
        days <= 30 ? { status: 'pass', basis: 'declared' } : { status: 'unknown' },
      );
    }),
  );
});

const projects = {
  pricing: samplingServer('pricing'),
  desk: v1Client('desk'),
  risk: v2Client('risk', "{ versionNegotiation: { mode: 'auto' } }"),
};
const files = Object.assign(
  { 'home/.cursor/mcp.json': { mcpServers: { news: { url: 'https://news.example.com/sse', type: 'sse' } } } },
  ...Object.entries(projects).map(([name, project]) => inFolder(name, project)),
);
const inventory = {
  servers: [{ name: 'pricing', repository: './pricing' }],
  clients: ['desk', 'risk'].map((name) => ({ name, repository: `./${name}`, uses: ['pricing'] })),
};

function verdictsOf({ cells, deprecations, gates }) {
  return [
    cells.map(({ client, server, verdict, basis, reason }) => [client, server, verdict, basis, reason]),
    deprecations.map(({ component, feature, owner }) => [component, feature, owner]),
    gates.map(({ subject, criteria }) => [subject, criteria.map(({ status }) => status)]),
  ];
}

test('the order of scans does not matter', async () => {
  const steps = [...Object.keys(projects), 'home', 'import'];
  const after = async (order) => {
    const { ctx, scan, importEstate } = testInventory(files);
    for (const step of order)
      await (step === 'import' ? importEstate(inventory) : scan(step, step === 'home' ? 'home' : 'folder'));
    return verdictsOf(ctx.result());
  };
  const expected = await after(steps);
  expect(expected.map((rows) => rows.length)).toEqual([3, 2, 2]);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(steps, { minLength: steps.length }), async (order) => {
      expect(await after(order)).toEqual(expected);
    }),
    { numRuns: 6 },
  );
}, 60_000);

test('no rescan or SDK upgrade loses a decision', async () => {
  const { api, ctx, scan, write, importEstate } = testInventory(files);
  await importEstate(inventory);
  await scan('pricing');
  const gate = () => ctx.result().gates.find(({ kind }) => kind === 'server');
  const on = (criterion) => ({ gate: gate().id, revision: gate().revision, criterion });
  const { migration } = api;
  await migration.assign({ items: ctx.result().deprecations, owner: 'Payments', due: '2027-06-01' });
  await migration.attest({ ...on('traces'), note: 'Reviewed', link: 'https://example.com/1' });
  await migration.waive({ ...on('cache'), approver: 'Risk', reason: 'Later', expires: '2027-12-01' });
  await migration.assess({
    cell: ctx.result().cells[0].id,
    revision: 0,
    wholeServer: true,
    privilege: 'high',
    reason: 'Moves money',
  });
  await migration.saveSlice({ name: 'First', members: [{ server: 'pricing' }] });

  const edit = fc.record({
    version: fc.constantFrom('1.12.3', '1.20.0', '1.32.2'),
    shift: fc.nat(9),
    sampling: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(edit, async ({ version, shift, sampling }) => {
      const project = samplingServer('pricing', version);
      const source = project['src/server.ts'].replace(sampling ? '' : /await.*/, '');
      write(inFolder('pricing', { ...project, 'src/server.ts': '\n'.repeat(shift) + source }));
      await scan('pricing');
      const { deprecations, cells, slices } = ctx.result();
      expect(deprecations).toMatchObject(sampling ? [{ owner: 'Payments', due: '2027-06-01' }] : []);
      expect(
        gate()
          .criteria.filter((each) => each.attestation ?? each.waiver)
          .map(({ id }) => id),
      ).toEqual(['cache', 'traces']);
      expect(cells.map(({ risk }) => risk.rank)).toEqual(['high', 'high']);
      expect(slices[0].cellIds).toHaveLength(2);
    }),
    { numRuns: 12 },
  );
  const { history } = await migration.item({ id: `${gate().subjectId} sampling` });
  expect(history.map(({ summary }) => summary.split(':')[0])).toEqual(expect.arrayContaining(['Opened', 'Closed']));
}, 60_000);

test('the upgrade order breaks no pairing on the way, and ends with all of them working', async () => {
  const { ctx, importEstate } = testInventory();
  const [servers, clients] = [
    ['s1', 's2', 's3'],
    ['c1', 'c2', 'c3'],
  ];
  await importEstate({
    servers: servers.map((name) => ({ name, era: 'dual' })),
    clients: clients.map((name) => ({ name, era: 'dual', uses: servers })),
  });
  const base = ctx.result();
  const judgeWith = (eras, used) => {
    const components = base.components.map((each) => {
      const era = eras[each.id];
      return { ...each, era, side: { ...each.side, ...supportIn(era), era } };
    });
    const sideOf = (id) => components.find((each) => each.id === id).side;
    const integrations = used.map((each) => ({
      ...each,
      routes: [{ client: sideOf(each.client), server: sideOf(each.server), transport: null }],
    }));
    return judge({ ...base, components, integrations }, [], base.asOf);
  };
  const broken = ({ cells }) => cells.filter(({ verdict }) => verdict !== 'works').map(({ id }) => id);
  const anyEras = fc.record(
    Object.fromEntries(base.components.map(({ id }) => [id, fc.constantFrom('legacy', 'dual', 'modern')])),
  );
  fc.assert(
    fc.property(anyEras, fc.subarray(base.integrations), (start, used) => {
      const eras = { ...start };
      let result = judgeWith(eras, used);
      for (const { action, componentId } of upgradeOrder(result)) {
        eras[componentId] = action === 'drop-legacy' ? 'modern' : 'dual';
        const next = judgeWith(eras, used);
        expect(broken(result)).toEqual(expect.arrayContaining(broken(next)));
        result = next;
      }
      expect(broken(result)).toEqual([]);
      expect(result.summary.serverEras.modern).toBe(3);
    }),
  );
});

test('a date is read in its ordinary spellings, or refused, and never misread', () => {
  fc.assert(
    fc.property(fc.nat(4000), (days) => {
      const day = addDays('2024-01-01', days);
      const spelt = (locale, dateStyle) => new Date(day).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      const [year, month, date] = day.split('-');
      const worded = ['en-GB', 'en-US'].flatMap((locale) =>
        ['medium', 'long', 'full'].map((style) => spelt(locale, style)),
      );
      for (const text of [
        ...worded,
        spelt('ja', 'long'),
        ` ${day}T10:00:00Z`,
        `${year}/${month}/${date}`,
        year + month + date,
      ]) {
        expect(parseDay(text)).toBe(day);
      }
      for (const text of [`${date}.${month}.${year}`, `${month}/${date}/${year}`]) {
        if (date > '12' || date === month) expect(parseDay(text)).toBe(day);
        else expect(() => parseDay(text)).toThrow('could be');
      }
    }),
  );
  for (const text of ['2027-02-30', '2027-13-01', 'soon', '', '3/4/27', 'March 2027'])
    expect(() => parseDay(text)).toThrow('is not a date');
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserTest, openDashboard } from '../support/browser.ts';
import { cliUser } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { inFolder, v1Client, v2Client } from '../support/projects.ts';
import { stdioServer } from '../support/sdk-peers.ts';

/** Live servers of every era and clients on SDK v1 and v2, imported and audited through the built command line. */
async function auditedEstate() {
  const kinds = { ledger: 'legacy-sessions', archive: 'http-sse', quotes: 'dual', rates: 'modern', closed: 'dual' };
  const live = await Promise.all(Object.values(kinds).map((kind) => serverFor(kind)));
  const servers = Object.keys(kinds).map((name, at) => ({ name, url: live[at].url }));
  await live.at(-1).close();
  const client = (name, owner, ...more) => ({
    name,
    owner,
    repository: `./checkouts/${name}`,
    uses: ['ledger', 'quotes', 'rates', ...more],
  });
  const user = cliUser();
  writeFiles(user.home, {
    ...inFolder('checkouts/desk', v1Client('desk-package')),
    ...inFolder('checkouts/plain', v2Client('plain-package')),
    ...inFolder('checkouts/auto', v2Client('auto-package', "{ versionNegotiation: { mode: 'auto' } }")),
    ...inFolder(
      'checkouts/pinned',
      v2Client('pinned-package', "{ versionNegotiation: { mode: { pin: '2026-07-28' } } }"),
    ),
    'estate.yaml': {
      servers: [...servers, { name: 'notes', ...stdioServer('dual') }].map((server) => ({
        ...server,
        environment: 'production',
        owner: 'Platform',
      })),
      clients: [
        client('desk', 'Trading', 'closed'),
        client('plain', 'Risk'),
        client('auto', 'Research'),
        client('pinned', 'Research'),
      ],
    },
  });
  expect(await user.json('import', 'estate.yaml')).toMatchObject({ waiting: 1 });
  expect(await user.run('approve', 'notes')).toMatchObject({ code: 0 });
  expect(await user.json('audit')).toMatchObject({ scanned: 4, probed: 6, gaps: [{ name: 'closed' }] });
  expect(live.map((server) => server.toolRuns())).toEqual([0, 0, 0, 0, 0]);
  return { ...user, servers };
}

const eras = {
  ...{ archive: 'legacy', ledger: 'legacy', quotes: 'dual', notes: 'dual', rates: 'modern', closed: 'unknown' },
  ...{ desk: 'legacy', plain: 'legacy', auto: 'dual', pinned: 'modern' },
};
const by = (rows, key, value) => Object.fromEntries(rows.map((row) => [key(row), row[value]]));
const verdicts = ({ cells }) => by(cells, ({ client, server }) => `${client} ${server}`, 'verdict');

test('an estate of every era gives the right answers on the command line', async () => {
  const { home, run, json } = await auditedEstate();
  expect(by((await json('register')).components, ({ name }) => name, 'era')).toEqual(eras);

  const today = {
    ...{ 'desk ledger': 'works', 'desk quotes': 'works', 'desk rates': 'breaks', 'desk closed': 'unknown' },
    ...{ 'plain ledger': 'works', 'plain quotes': 'works', 'plain rates': 'breaks' },
    ...{ 'auto ledger': 'works', 'auto quotes': 'works', 'auto rates': 'works' },
    ...{ 'pinned ledger': 'breaks', 'pinned quotes': 'works', 'pinned rates': 'works' },
  };
  expect(verdicts(await json('matrix'))).toEqual(today);
  expect(verdicts(await json('matrix', '--drop-legacy', 'quotes'))).toMatchObject({
    ...{ 'desk quotes': 'breaks', 'plain quotes': 'breaks', 'auto quotes': 'works', 'pinned quotes': 'works' },
  });

  const { items } = await json('deprecations');
  expect(items.map(({ component, feature, owner }) => `${component} ${feature} ${owner}`).sort()).toEqual([
    'archive http-sse Platform',
    'ledger sessions Platform',
  ]);

  const { code, stdout } = await run('gates', '--json');
  const { gates } = JSON.parse(stdout);
  expect([code, gates.length, gates.filter(({ open }) => open)]).toEqual([1, 6, []]);
  const statuses = (name) => by(gates.find(({ subject }) => subject === name).criteria, ({ id }) => id, 'status');
  expect(statuses('quotes')).toMatchObject({ discovery: 'pass', pairings: 'pass', rollback: 'unknown' });
  expect(statuses('ledger')).toMatchObject({ discovery: 'fail', sessions: 'fail', pairings: 'fail' });
  expect(statuses('closed')).toMatchObject({ discovery: 'unknown', pairings: 'unknown' });

  for (const file of ['register.csv', 'result.json']) expect(await run('export', file)).toMatchObject({ code: 0 });
  const rows = readFileSync(join(home, 'register.csv'), 'utf8').trim().split('\n');
  expect(rows).toHaveLength(11);
  expect(rows.find((row) => /^"?desk\b/.test(row))).toMatch(/^(?=.*legacy)(?=.*Trading)(?=.*quotes)/);
  expect(by(JSON.parse(readFileSync(join(home, 'result.json'), 'utf8')).components, ({ name }) => name, 'era')).toEqual(
    eras,
  );
}, 120_000);

browserTest(
  'an estate of every era gives the right answers on all eight screens',
  async () => {
    const user = await auditedEstate();
    const { page } = await openDashboard(user);
    const main = page.getByRole('main');
    const open = async (name) => {
      await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).click();
      await main.getByRole('heading', { level: 1, name }).waitFor();
    };
    const sees = async (role, ...names) => {
      for (const name of names) await main.getByRole(role, { name }).first().waitFor();
    };

    await sees('link', /^Breaking 3\b/, /^Open gates 0\b/, /^Overdue deprecations 1\b/, /13 pairings/);
    await open('Register');
    await sees('row', ...Object.entries(eras).map(([name, era]) => new RegExp(`\\b${name}\\b.* ${era}\\b`, 'i')));
    await open('Matrix');
    await sees('link', 'Breaks 3', 'Unknown 1', 'Works 9');
    await sees('row', /(?=.*pinned)(?=.*ledger)(?=.*Breaks)/);
    await open('Deprecations');
    await sees('row', /(?=.*archive)(?=.*HTTP\+SSE)(?=.*Platform)/, /(?=.*ledger)(?=.*Sessions)(?=.*Platform)/);
    await open('Rollout');
    await sees('row', /quotes.*Closed/, /ledger.*Closed/);
    await open('Sources');
    await sees('row', /checkouts.desk/, /checkouts.pinned/);
    await open('Probe');
    await main.getByLabel('URL, command or config entry').fill(user.servers.find(({ name }) => name === 'rates').url);
    await main.getByRole('button', { name: 'Probe', exact: true }).click();
    await main
      .getByText(/Modern only/)
      .first()
      .waitFor();
    await open('Reports');
    await main.getByRole('radio', { name: /^Register/ }).click();
    const download = page.waitForEvent('download');
    await main.getByRole('button', { name: 'Export CSV' }).click();
    expect(
      readFileSync(await (await download).path(), 'utf8')
        .trim()
        .split('\n'),
    ).toHaveLength(11);
  },
  120_000,
);

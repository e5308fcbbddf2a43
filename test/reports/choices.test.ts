import { linkSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportFormats } from '../../model/report.ts';
import { cliUser } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { inFolder, npmProject, v2Client } from '../support/projects.ts';
import { auditedEstate, reporting } from './support.ts';

function waive({ api, ctx }, subject, criterion) {
  const { id, revision } = ctx.result().gates.find((gate) => gate.subject === subject);
  return api.migration.waive({
    gate: id,
    revision,
    criterion,
    approver: 'Risk',
    reason: 'Vendor contract',
    expires: '2027-06-30',
  });
}

async function moveOn(estate) {
  estate.clock.set('2027-01-20');
  estate.write(inFolder('desk', v2Client('desk', "{ versionNegotiation: { mode: 'auto' } }")));
  await estate.edit('ledger', { owner: null });
  await estate.audit();
  await waive(estate, 'vendor', 'discovery');
}

test('a past report is the same bytes after later scans and decisions', async () => {
  const estate = await auditedEstate();
  const all = () =>
    Promise.all(reportFormats.map((format) => estate.exported(`r.${format}`, { asOf: '4 January 2027' })));
  estate.clock.set('2027-01-05');
  const before = await all();
  await moveOn(estate);
  const after = await all();
  expect(reportFormats.filter((_, at) => !before[at].equals(after[at]))).toEqual([]);
  expect((await estate.json({ asOf: '2027-01-04' })).summary.verdicts.breaks).toBe(1);
  expect((await estate.json()).summary.verdicts.breaks).toBe(0);
});

test('a comparison tells fixed from new from waived', async () => {
  const estate = await auditedEstate();
  await moveOn(estate);
  const said = async (choice) =>
    (await estate.json({ since: '2027-01-04', ...choice })).comparison.changes
      .map(({ outcome, summary }) => `${outcome}: ${summary}`)
      .join('\n');
  expect(await said()).toMatch(/^new: ledger no longer has an owner/m);
  expect(await said()).toMatch(/^fixed: desk with quotes now works/m);
  expect(await said()).toMatch(/^waived: vendor .* approved by Risk: Vendor contract/m);
  // Sampling left Finance's list with its component, and is still in use.
  expect(await said({ owner: 'Trading' })).not.toMatch(/Sampling/);
  expect(String(await estate.exported('r.md', { since: '2027-01-04' }))).toContain('### What was waived');
});

test('evidence that has aged passes nothing', async () => {
  const { json, clock } = await auditedEstate();
  const statuses = async () => new Set((await json()).runs.flatMap(({ checks }) => checks.map(({ status }) => status)));
  expect(await statuses()).toContain('pass');
  clock.set('2027-03-01');
  expect([...(await statuses())]).toEqual(['unknown']);
  expect((await json()).evidenceAge.stale).toBe(4);
});

test('a narrowed report counts its own rows', async () => {
  const estate = await auditedEstate();
  await estate.api.migration.saveSlice({ name: 'First wave', members: [{ server: 'quotes' }] });
  const cases = [
    [{ environment: 'PRODUCTION' }, ['desk', 'ledger', 'vendor'], ['ledger', 'vendor']],
    [{ owner: 'market data' }, ['quotes'], ['quotes']],
    [{ slice: 'First wave' }, ['desk', 'quotes'], ['quotes']],
    [{ environment: 'staging', owner: 'Trading' }, ['desk'], ['quotes']],
  ];
  const sum = (counts) => Object.values(counts).reduce((all, each) => all + each);
  for (const [choice, components, servers] of cases) {
    const report = await estate.json(choice);
    expect(report.components.map(({ name }) => name)).toEqual(components);
    expect((await estate.rows(choice)).map(({ Name }) => Name)).toEqual(components);
    expect(report.cells.map(({ server }) => server).sort()).toEqual(servers);
    const { eras, verdicts, gates, deprecations } = report.summary;
    expect([sum(eras), sum(verdicts), sum(gates), deprecations.open]).toEqual(
      [report.components, report.cells, report.gates, report.deprecations].map(({ length }) => length),
    );
  }
  const toDo = String(await estate.exported('todo.md', { owner: 'Trading' }));
  expect(toDo).toMatch(/## Pairings to fix[^#]*quotes/);
});

test('an empty register passes no area', async () => {
  const { areas } = await reporting().json();
  expect(new Set(areas.map(({ status }) => status))).toEqual(new Set(['unknown']));
});

test('a file that could not be read is listed as not examined', async () => {
  const { scan, json } = reporting(
    npmProject('app', { '@modelcontextprotocol/sdk': '1.25.3' }, { 'tool/package.json': '{' }),
  );
  await scan();
  expect((await json()).notExamined).toContainEqual(expect.objectContaining({ what: '1 file: tool/package.json' }));
});

test('a refused export leaves what was there', async () => {
  const { exported, path, register, api } = reporting({ 'old.csv': 'kept' });
  await api.register.add({ name: 'quotes', owner: 'Payments' });
  mkdirSync(path('folder.csv'));
  linkSync(register, path('same.json'));
  const refusals = [
    ['old.csv', { asOf: '2027-01-05' }, /in the future/],
    ['old.csv', { asOf: '01/02/2026' }, /could be/],
    ['old.csv', { asOf: 'soon' }, /not a date/],
    ['old.csv', { since: '2027-01-04' }, /not before/],
    ['old.csv', { owner: 'Paymnts' }, /near matches: Payments/],
    ['old.docx', {}, /does not say which format/],
    ['missing/new.pdf', {}, /folder does not exist/],
    ['folder.csv', {}, /it is a folder/],
    ['same.json', {}, /the register itself/],
  ];
  for (const [name, choice, message] of refusals) await expect(exported(name, choice)).rejects.toThrow(message);
  expect(readdirSync(path()).sort()).toEqual(['folder.csv', 'old.csv', 'same.json']);
  expect(readFileSync(path('old.csv'), 'utf8')).toBe('kept');
});

test('the built command exports and imports', async () => {
  const { run, json, home } = cliUser();
  writeFiles(home, { 'in.csv': 'Dienst;Adresse;Ticket\n決済;https://pay.example/mcp;T-1\n' });
  expect((await run('import', 'in.csv')).stderr).toMatch(/needs a header with a Name and a URL column/);
  const { stdout } = await run('import', 'in.csv', '--field', 'name=Dienst', '--field', 'url=Adresse');
  expect(stdout).toMatch(/1 component added.*Columns not used: Ticket.*1 target waits/s);
  expect(await json('export', 'out.PDF')).toMatchObject({ format: 'pdf', summary: { eras: { unknown: 1 } } });
  expect(await run('export', 'out.xlsx', '--as-of', '2999-01-01')).toMatchObject({ code: 2 });
});

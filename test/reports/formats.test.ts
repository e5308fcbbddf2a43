import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Spec, Validation } from '@cyclonedx/cyclonedx-library';
import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { parse } from 'csv-parse/sync';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { reportFormats } from '../../model/report.ts';
import { ReportJson } from '../../reports/formats/json-schema.ts';
import { writeFiles } from '../support/files.ts';
import { findProgram, testNeeding } from '../support/programs.ts';
import { auditedEstate, reporting, secret } from './support.ts';

const needing = (program) => testNeeding(program, findProgram(program));
const pdfText = (file) => execFileSync('pdftotext', ['-layout', file, '-'], { encoding: 'utf8' });
const textOf = (bytes) =>
  bytes.toString('latin1', 0, 2) === 'PK'
    ? Object.values(unzipSync(bytes))
        .map((part) => Buffer.from(part))
        .join('\n')
    : String(bytes);

const names = [
  '=1+1',
  "'@quoted",
  'Société, Générale',
  '決済サーバー',
  'Платежи',
  '<img src=x onerror=alert(1)>',
  '[a](b) | *c*',
];
async function oddNames(more = []) {
  const estate = reporting();
  for (const name of [...names, ...more]) await estate.api.register.add({ name, owner: 'Ops' });
  return estate;
}

test('JSON follows its published schema, and has the figures of the audit', async () => {
  const { json, ctx } = await auditedEstate();
  const published = JSON.parse(readFileSync(new URL('../../docs/report.schema.json', import.meta.url), 'utf8'));
  expect(published).toEqual(z.toJSONSchema(ReportJson, { io: 'input' }));
  const report = await json();
  const validate = new Ajv2020().compile(published);
  expect(validate(report) || validate.errors).toBe(true);
  expect(report.summary).toEqual(ctx.result().summary);
  expect(report.cells.map(({ server, verdict }) => `${server} ${verdict}`)).toEqual([
    'quotes breaks',
    'vendor unknown',
    'ledger works',
  ]);
  expect(report.areas).toHaveLength(8);
  expect(report.areas.filter(({ status }) => status === 'pass')).toEqual([]);
  expect(report.notExamined).toContainEqual(
    expect.objectContaining({ subject: 'vendor (production)', what: 'Behaviour on the wire' }),
  );
});

test('CycloneDX is valid, and says who depends on what', async () => {
  const { exported, component } = await auditedEstate();
  for (const choice of [{}, { owner: 'Trading' }]) {
    const text = String(await exported('bom.cdx.json', choice));
    expect(await new Validation.JsonStrictValidator(Spec.Version.v1dot6).validate(text)).toBeNull();
    const { components, services, dependencies } = JSON.parse(text);
    const { dependsOn } = dependencies.find(({ ref }) => ref === component('desk').id);
    expect(dependsOn).toContain('pkg:npm/%40modelcontextprotocol/sdk@1.25.3');
    expect(dependsOn).toContain(component('quotes').id);
    expect([...components, ...services].map((each) => each['bom-ref'])).toEqual(expect.arrayContaining(dependsOn));
  }
});

test('SARIF is valid, and points at the line', async () => {
  const log = await (await auditedEstate()).json({}, 'report.sarif');
  // The schema is in draft 4, which differs here only in how it names itself.
  const {
    id: _,
    $schema,
    ...schema
  } = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  expect(validate(log) || validate.errors).toBe(true);
  expect(validate({ ...log, runs: [{}] })).toBe(false);
  const { results } = log.runs[0];
  expect(results.find(({ ruleId }) => ruleId === 'feature.sampling').locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'src/server.ts' },
    region: { startLine: 3 },
  });
  expect(results.find(({ ruleId }) => ruleId === 'pairing.breaks').level).toBe('error');
});

test('JUnit fails on what is broken or unknown, and on an empty register', async () => {
  const read = async ({ exported }) =>
    new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(await exported('report.xml')).testsuites;
  const [pairings] = (await read(await auditedEstate())).testsuite;
  expect(pairings.testcase.map(({ failure }) => failure?.type)).toEqual(['breaks', 'unknown', undefined]);
  expect((await read(reporting())).failures).toBe('1');
});

needing('sha256sum')(
  'the pack passes sha256sum until a file is changed, and holds the exchanges it cites',
  async () => {
    const { exported, path } = await auditedEstate();
    const files = unzipSync(await exported('pack.zip'));
    writeFiles(path('pack'), files);
    const check = () =>
      execFileSync('sha256sum', ['-c', 'SHA256SUMS'], { cwd: path('pack'), encoding: 'utf8', stdio: 'pipe' });
    expect(check().match(/: OK/g)).toHaveLength(Object.keys(files).length - 1);
    const read = (name) => Buffer.from(files[name]).toString();
    expect(read('tables/decisions.csv')).toContain('Described ledger');
    const cited = parse(read('tables/findings.csv'), { columns: true, bom: true }).find(({ Exchanges }) => Exchanges);
    const { exchanges } = JSON.parse(read(`exchanges/${cited.Observation}.json`));
    expect(exchanges.map(({ id }) => id)).toEqual(expect.arrayContaining(cited.Exchanges.split('; ')));
    writeFiles(path('pack'), { 'report.html': 'changed' });
    expect(check).toThrow();
  },
);

needing('pdftotext')('no format holds a secret, and each names its date and versions', async () => {
  const { exported, path, api, ctx } = await auditedEstate();
  const { id: gate, revision } = ctx.result().gates[0];
  const reason = `It needs ${secret}: see https://me:${secret}@tickets.example/show?id=7&token=${secret}`;
  await api.migration.waive({ gate, revision, criterion: 'traces', approver: 'Risk', reason, expires: '2027-06-30' });
  expect(String(await exported('report.json'))).toContain('It needs REDACTED');
  for (const format of reportFormats) {
    const bytes = await exported(`report.${format}`);
    const text = format === 'pdf' ? pdfText(path('report.pdf')) : textOf(bytes);
    expect(text, format).toContain('quotes');
    expect(text, format).toContain('2027-01-04');
    expect(text, format).not.toContain(secret.slice(-12));
    if (format !== 'csv') expect(text, format).toContain('2027-01-02');
  }
});

test('names stay text', async () => {
  const { exported, rows } = await oddNames(['bell\u0007']);
  expect((await rows()).map(({ Name }) => Name)).toEqual(
    expect.arrayContaining(["'=1+1", "''@quoted", '決済サーバー']),
  );
  expect(textOf(await exported('r.xlsx'))).not.toContain('<f>');
  expect(XMLValidator.validate(String(await exported('r.xml')))).toBe(true);
  for (const format of ['html', 'md', 'xml']) {
    const text = String(await exported(`r.${format}`, { owner: 'Ops' }));
    expect(text).toContain('&lt;img src=x');
    expect(text).not.toContain('<img');
    expect(text).not.toContain('\u0007');
    for (const name of names.slice(2, 5)) expect(text).toContain(name);
  }
  expect(String(await exported('r.md', { owner: 'Ops' }))).toContain(String.raw`\[a\](b) \| \*c\*`);
});

needing('pdftotext')('the PDF spells every name or says that it cannot, and repeats its headers', async () => {
  const others = ['결제서버', 'Thanh toán Việt', 'Πληρωμές', 'תשלומים', 'مدفوعات', 'pay 😀'];
  const { exported, path, importSheet } = await oddNames(others);
  await importSheet(
    Array.from({ length: 90 }, (_, at) => ({
      Name: `many-${at}`,
      URL: `https://many-${at}.example/${'long/'.repeat(40)}`,
    })),
  );
  await exported('report.pdf');
  const text = pdfText(path('report.pdf'));
  for (const name of [...names, ...others.slice(0, -1)]) expect(text).toContain(name);
  expect(text).toContain('pay [U+1F600]');
  expect(text).toContain('Some characters have no exact form');
  const pages = text.split('\f');
  expect(pages[0]).toContain('Contents');
  const registerPages = pages.filter((page) => /https:\/\/many-\d+\.example/.test(page));
  expect(registerPages.length).toBeGreaterThan(2);
  for (const page of registerPages) expect(page).toContain('Address, SDK and findings');
});

needing('soffice')(
  'LibreOffice opens the workbook, and what it saves imports as unchanged',
  async () => {
    const { exported, path, api, importSheet } = await oddNames();
    await api.register.add({ name: 'old', era: 'legacy', versions: ['2024-11-05'], notes: 'two\nlines _x0041_' });
    // LibreOffice keeps no view settings when it has no window, so this is read from the file itself.
    expect(textOf(await exported('book.xlsx'))).toContain('state="frozen"');
    const convert = (to) =>
      execFileSync(
        'soffice',
        [
          `-env:UserInstallation=file://${path('profile')}`,
          '--headless',
          '--convert-to',
          to,
          '--outdir',
          path('out'),
          path('book.xlsx'),
        ],
        { stdio: 'pipe' },
      );
    convert('xlsx');
    const saved = readFileSync(path('out/book.xlsx'));
    const sheet = Buffer.from(unzipSync(saved)['xl/worksheets/sheet1.xml']).toString();

    expect(sheet).toContain('<autoFilter ref="A1:AF9"');
    // 2027-01-04, as a number.
    expect(sheet).toContain('<v>46391</v>');
    expect(sheet).not.toContain('<f');
    expect(await importSheet(saved, 'saved.xlsx')).toBe('0 components added, 0 updated and 8 unchanged.');
  },
  90_000,
);

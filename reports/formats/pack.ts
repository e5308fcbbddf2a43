import { hash } from 'node:crypto';
import { uniqueBy } from '../../model/lists.ts';
import type { Work } from '../../model/vocabulary.ts';
import { aboutReport } from '../about.ts';
import { auditDocument } from '../document/audit.ts';
import type { Report } from '../report.ts';
import { sheetsOf } from '../sheets.ts';
import { csvOf } from './csv.ts';
import { htmlOf } from './html.ts';
import { jsonOf } from './json.ts';
import { zipOf } from './zip.ts';

const contents = `
report.html      The audit report.
result.json      The whole result.
tables/          Each table as CSV. decisions.csv is the decision log.
exchanges/N.json What was sent and received in observation N, with secrets removed.
                 A run that finds the same as the last keeps the exchanges of the first.

To check that no file has changed: sha256sum -c SHA256SUMS
`;

/** The evidence pack. */
export function packOf(report: Report, { progress }: Work): Uint8Array {
  const about = aboutReport(report).map(([label, value]) => `${label}: ${value}\n`);
  const texts: [string, string][] = [
    ['README.txt', `Evidence pack\n\n${about.join('')}${contents}`],
    ['report.html', htmlOf(auditDocument(report))],
    ['result.json', jsonOf(report)],
    ...sheetsOf(report).map((table): [string, string] => [
      `tables/${table.title.toLowerCase().replaceAll(' ', '-')}.csv`,
      csvOf(table),
    ]),
    ...exchangeFiles(report),
  ];
  progress({ message: 'Packing the evidence' });
  const files = texts.map(([name, text]) => [name, Buffer.from(text)] as const);
  const manifest = files.map(([name, bytes]) => `${hash('sha256', bytes)}  ${name}\n`).join('');
  return zipOf([...files, ['SHA256SUMS', manifest]], report.result.asOf);
}

function exchangeFiles({ runs, result, exchanges }: Report): [string, string][] {
  const cited = [
    ...runs.map(({ observation, evidence }) => ({ observation, of: evidence.summary })),
    ...result.integrations.flatMap(({ id, test }) => (test ? { observation: test.id, of: `Test of ${id}` } : [])),
  ];
  return uniqueBy(cited, ({ observation }) => observation).map((each) => [
    `exchanges/${each.observation}.json`,
    `${JSON.stringify({ ...each, exchanges: exchanges(each.observation) })}\n`,
  ]);
}

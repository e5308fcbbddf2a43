import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { guardFormula, joinItems, splitItems, unguardFormula } from '../../model/register-columns.ts';
import { reporting, secret } from './support.ts';

const clean =
  'Name,URL,Environment,Owner,Protocol versions\nquotes,https://quotes.example/mcp,production,Société,2024-11-05\nledger,https://ledger.example/mcp,,Finance,\n';
const workbook = (sheets) =>
  writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: 'dd/mm/yyyy' }))).toBuffer();

async function enteredBy(content, name) {
  const estate = reporting();
  await estate.importSheet(content, name);
  return estate.entered();
}

test.each([
  ['semicolons', clean.replaceAll(',', ';')],
  ['a separator line', `sep=;\n${clean.replaceAll(',', ';')}`],
  ['tabs in UTF-16', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
  ['a byte-order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['a title and empty rows', `MCP servers, by owner\n\n,,\n${clean.replaceAll('\n', '\n,,,,\n')}`],
  ['other headers', clean.replace(/.*/, ' MCP SERVER NAME , Endpoint,env,Owning team,spec_version')],
  ['quotes after spaces', clean.replace(',Société', ', "Société"')],
  ['a day first', clean.replace('2024-11-05', '05/11/2024')],
  ['a month first', clean.replace('2024-11-05', '"November 5, 2024"')],
  ['a repeated row and header', `${clean}${clean}`],
  ['a date as a number', clean.replace('2024-11-05', '45601')],
  ['a fence', `\`\`\`\n${clean}\`\`\``],
  ['a two-digit year', clean.replace('2024-11-05', '11/5/24')],
  ['a short month and year', clean.replace('2024-11-05', '5-Nov-24')],
  ['a title that holds the names of columns', `Owner,Platform,Environment,Era,Notes,Tools,SDK,Kind\n${clean}`],
  ['the header again in capitals', clean.replace('ledger', 'NAME,URL,ENVIRONMENT,OWNER,PROTOCOL VERSIONS\nledger')],
  ['a total and a footnote', `${clean}\nTotal,2\nLast updated 2 January\n`],
  ['a repeat in other words', `${clean}Quotes,https://QUOTES.example/mcp/,production,société,5 Nov 2024`],
  ['a repeat without its environment', `${clean}quotes,https://quotes.example/mcp,,,`],
  ['zero-width spaces', clean.replace('ledger,', '\u200Bledger,').replace('mcp,,', 'mcp\u200B,,')],
  ['placeholders', clean.replace('mcp,,Finance,', 'mcp,TBD,Finance,n/a')],
])('%s give the same as a clean file', async (_, content) => {
  const expected = await enteredBy(clean);
  expect(expected['entry:server:quotes@production']).toMatchObject({ owner: 'Société', versions: ['2024-11-05'] });
  expect(await enteredBy(content)).toEqual(expected);
});

test('so does a workbook with a cover sheet, a title and real dates', async () => {
  const rows = clean
    .trim()
    .split('\n')
    .map((line) => line.split(',').map((cell) => (/^\d/.test(cell) ? new Date(cell) : cell || null)));
  expect(
    await enteredBy(await workbook({ Cover: [['Read me']], Servers: [['Servers'], [], ...rows] }), 'book.xlsx'),
  ).toEqual(await enteredBy(clean));
});

test.each([
  [
    'row 4: it contradicts row 2: both are "quotes", but Owner differs',
    `${clean}Quotes,https://quotes.example/mcp,production,Risk,`,
  ],
  ['row 4: it contradicts row 3', `${clean}ledger,https://other.example/mcp,,,`],
  ['row 4: in Protocol versions, the date "01/02/2026" could be', `${clean}x,https://x.example,,,01/02/2026`],
  ['row 2: it has bytes that are not UTF-8', Buffer.from(clean, 'latin1')],
  ['row 3: it has bytes that are not', Buffer.from('Name,URL,Notes\na,,"1\n2\n3"\nZürich,,', 'latin1')],
  ['row 2: it has a quote that is never', 'Name,URL,Notes\na,https://a.example,"5 inch\nb,https://b.example,"ok"\n'],
  ['row 2: it has more than one URL', 'Name,URL\na,https://a.example/mcp;https://b.example/mcp'],
  ['row 4: it contradicts row 2', `${clean}quotes,https://quotes.example/mcp,,Risk,`],
  [
    'row 4: it starts a table with its columns in another order',
    `${clean}Name,URL,Owner,Environment,Protocol versions`,
  ],
  [
    '"URL (prod)" and "URL (test)" could each be URL',
    'Name,URL (prod),URL (test)\na,https://a.example,https://b.example',
  ],
  ['row 2: in Protocol versions, "1/2/26" is not a date', 'Name,URL,Protocol versions\na,https://a.example,1/2/26'],
  ['row 4: its URL is not valid', `${clean}x,quotes dot example,,,`],
  ['row 4: it has no name', `${clean},https://x.example,,,`],
  ['row 4: it has a quote that is never closed', `${clean}"x,https://x.example,,,\ny,,,,`],
  ['row 4: it has more cells than the header', `${clean}x,https://x.example,,Risk, Europe,2025-11-25`],
  ['row 2: in Era, "new" is not one of legacy, dual, modern', 'Name,URL,Era\nx,https://x.example,new'],
  ['row 2: no server is named "nowhere"', 'Name,Uses\ndesk,nowhere'],
  ['the sheet has no URL column', 'Name,Owner\nx,Risk'],
  ['it needs a header with a Name and a URL column', 'Colour,Size\nred,4'],
  ['it is empty', '\n\n'],
  ['old .xls workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['not a workbook that can be read', zipSync({ 'a.xml': strToU8('<a/>') })],
])('refuses all of it: %s', async (message, content) => {
  const { importSheet, decisions } = reporting();
  await expect(importSheet(content)).rejects.toThrow(message);
  expect(decisions()).toBe(0);
});

test.each([
  ['Category,Access,Purpose', 'Server,Team,Tools', {}],
  ['Era (target),Era (current)', 'modern,legacy', { era: 'legacy' }],
  ['Era (target)', 'modern', {}],
  ['Owner (backup),Owner (email),Owner', 'Risk,risk@example.com,Finance', { owner: 'Finance' }],
  ['Owner,Owner', ',Finance', { owner: 'Finance' }],
  ['Server', 'lnx01', {}],
  ['Depends on', 'postgres', {}],
  ['Owner,Authentication', 'None,None', { authentication: 'None' }],
  ['Owner', '#REF!', {}],
  ['Protocol versions', '2025-06-18 / 2025-11-25', { versions: ['2025-06-18', '2025-11-25'] }],
])('under %s, %s is read for what it says', async (headers, cells, fields) => {
  expect(await enteredBy(`Name,URL,${headers}\nledger,https://l.example/mcp,${cells}`)).toEqual({
    'entry:server:ledger': { name: 'ledger', kind: 'server', endpoint: expect.anything(), ...fields },
  });
});

test('a cell that is merged down a column counts for each of its rows', async () => {
  const rows = [
    [],
    ['Name', 'URL', 'Owner'],
    ['a', 'https://a.example', { value: 'Risk', rowSpan: 2 }],
    ['b', 'https://b.example', null],
    ['c', 'https://c.example', null],
  ];
  const entered = await enteredBy(await workbook({ Contacts: [['Name', 'Team']], Servers: rows }), 'book.xlsx');
  expect(Object.values(entered).map(({ owner }) => owner)).toEqual(['Risk', 'Risk', undefined]);
});

test('a name that two components have adds no third', async () => {
  const { importSheet } = reporting();
  await importSheet('Name,URL,Env\na,https://a.example,prod\na,https://b.example,test');
  await expect(importSheet('Name,URL,Owner\na,,Risk')).rejects.toThrow('row 2: several components are named "a"');
});

test.each(['// Ours\n', '/* Ours */ '])('an estate file in JSON may start with %j', async (comment) => {
  const { importSheet, component } = reporting();
  await importSheet(`${comment}{\n "servers": [{ "name": "a", "url": "https://a.example/mcp" }] // One\n}`, 'e.json');
  expect(component('a').url).toBe('https://a.example/mcp');
  await expect(importSheet(`${comment}{ "severs": [] }`, 'e.json')).rejects.toThrow('"severs" is not a known field');
});

test('a workbook that unpacks or spreads too far is refused', async () => {
  const { importSheet } = reporting();
  const parts = unzipSync(await workbook({ A: [['Name', 'URL']] }));
  const sheet = 'xl/worksheets/sheet1.xml';
  const far = Buffer.from(parts[sheet])
    .toString()
    .replace('</sheetData>', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>$&');
  await expect(importSheet(zipSync({ ...parts, [sheet]: strToU8(far) }), 'far.xlsx')).rejects.toThrow(
    /spans more than/,
  );
  const bomb = zipSync({ ...parts, [sheet]: new Uint8Array(257 * 2 ** 20) }, { level: 1 });
  await expect(importSheet(bomb, 'bomb.xlsx')).rejects.toThrow(/unpacks to more than 256 MB/);
});

test('what is imported is declared, waits for approval, and keeps no secret', async () => {
  const { importSheet, component, api, ctx } = reporting();
  const summary = await importSheet(
    `Name,URL,Era,Basis,Type,Ticket\nquotes,https://quotes.example/mcp?key=${secret},Modern,tested,Internal,T-1`,
  );
  expect(summary).toContain('Columns not used: Basis, Type and Ticket.');
  expect(component('quotes').side).toMatchObject({ era: 'modern', basis: 'declared' });
  expect(await api.sources.waiting()).toHaveLength(1);
  expect(JSON.stringify(ctx.records())).not.toContain(secret);
});

test('importing again updates, and a blank cell takes nothing back', async () => {
  const { importSheet, component, names, edit, decisions } = reporting();
  await importSheet(clean);
  await edit('quotes', { url: 'https://quotes.example/mcp', headers: { Authorization: 'Bearer ${env:QUOTES}' } });
  const before = decisions();
  await importSheet(clean);
  expect(decisions()).toBe(before);
  await importSheet(clean.replace('production', ''));
  expect(decisions()).toBe(before);
  expect(await importSheet(clean.replace('Société', '').replace('ledger.example', 'moved.example'))).toContain(
    '0 components added, 1 updated',
  );
  expect(names()).toEqual(['ledger', 'quotes']);
  expect(component('ledger').url).toBe('https://moved.example/mcp');
  expect(component('quotes')).toMatchObject({ owner: 'Société', declared: { endpoint: { variables: ['QUOTES'] } } });
});

test('a row for each integration gives servers, clients and pairings', async () => {
  const { importSheet, ctx } = reporting();
  const sheet =
    'Client,Server,URL,Env\ndesk,quotes,https://q.example,prod\ndesk,quotes,https://q-test.example,test\nbot,quotes,https://q.example,prod';
  await importSheet(sheet);
  expect(
    ctx
      .result()
      .cells.map(({ client, environment }) => `${client} ${environment}`)
      .sort(),
  ).toEqual(['bot prod', 'desk prod', 'desk test']);
  expect(await importSheet(sheet)).toContain('0 components added, 0 updated');
  await importSheet('Client,Server,URL\ndesk,ledger,https://l.example');
  expect(ctx.result().cells).toHaveLength(4);
});

test('any text survives the formula guard and a list', () => {
  const text = fc.string({ unit: fc.constantFrom(...`=+-@'",; \ta`) });
  fc.assert(
    fc.property(text, (each) => unguardFormula(guardFormula(each)) === each && !/^[=+\-@\t]/.test(guardFormula(each))),
  );
  const items = fc.array(text.map((each) => each.trim()).filter(Boolean));
  fc.assert(fc.property(items, (list) => void expect(splitItems(joinItems(list))).toEqual(list)));
});

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languages } from '../../knowledge/source/languages.ts';
import { analyseSource } from '../../scanners/source/analyse.ts';
import { codeOf } from '../../scanners/source/lex.ts';
import { folderWith } from '../support/files.ts';
import { analyse } from './support.ts';

const text = '// café\n\nserver.sendLoggingMessage(note);\n';

test.each([
  ['a byte-order mark', `\uFEFF${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['Latin-1', Buffer.from(text, 'latin1')],
])('a file saved with %s reads the same', async (_, content) => {
  expect((await analyse({ 'a.ts': content, 'empty.ts': '' })).usages).toMatchObject([{ line: 3, feature: 'logging' }]);
});

test('a file past the limit is a named gap, and the rest is read', async () => {
  const { usages, problems } = await analyse({ 'a.ts': text.repeat(120_000), 'b.ts': text });
  expect(problems).toEqual([{ file: 'a.ts', reason: 'it is larger than the limit of 4 MB for source code' }]);
  expect(usages).toHaveLength(1);
});

test('links, and imports that lead out of the folder, are not followed', async () => {
  const outer = folderWith({
    'outside.ts': `${text}export const options = { versionNegotiation: { mode: 'auto' } };`,
    'repo/a.ts':
      "import { Client } from '@modelcontextprotocol/client';\nimport { options } from '../outside.js';\nnew Client(info, options);",
  });
  symlinkSync(join(outer, 'outside.ts'), join(outer, 'repo/link.ts'));
  symlinkSync(outer, join(outer, 'repo/loop'));
  expect(await analyseSource(join(outer, 'repo'))).toMatchObject({ usages: [], signals: [{ effect: 'undecided' }] });
});

test('an ignore file in the folder hides nothing', async () => {
  expect((await analyse({ '.ignore': '*.ts', '.rgignore': '*.ts', 'a.ts': text })).usages).toHaveLength(1);
});

test('a cancelled scan stops', async () => {
  await expect(analyseSource(folderWith({ 'a.ts': text }), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/i);
});

test('masking keeps every offset, whatever the text', () => {
  const piece = fc.constantFrom(
    '"',
    "'",
    '`',
    '${',
    '}',
    '/',
    '*',
    '\\',
    '\n',
    '#',
    'r',
    '@',
    '"""',
    '<<~A',
    'A',
    '=',
    ' ',
    '[',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.constantFrom(...Object.keys(languages)), (pieces, language) => {
      expect(codeOf(pieces.join(''), language)).toHaveLength(pieces.join('').length);
    }),
    { numRuns: 2000 },
  );
});

test('a file with more calls than anyone writes is a named gap', async () => {
  const code = `import { Client } from '@modelcontextprotocol/client';\n${'new Client(info, options);\n'.repeat(501)}`;
  expect((await analyse({ 'a.ts': code })).problems).toEqual([
    { file: 'a.ts', reason: 'it has more than 500 calls or settings of one kind' },
  ]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeSdk } from '../../audit/profiles/sdk.ts';
import { lookUp, rangeOf } from '../../knowledge/sdk-lookup.ts';
import { sdks } from '../../knowledge/sdks.ts';
import { compareVersions, rangeTest } from '../../knowledge/versions.ts';
import { parseYaml } from '../../scanners/files/yaml.ts';
import { isGitUrl, withoutCredentials } from '../../scanners/git/url.ts';
import { readers } from '../../scanners/manifests/readers.ts';
import { scan, sdk } from './support.ts';

test.each(sdks)('the ranges of $id are in order, apart, sourced and checked', (one) => {
  for (const range of one.ranges) {
    expect(Boolean(range.before)).not.toBe(Boolean(range.through));
    expect(rangeOf(one, range.from)).toBe(range);
    expect(rangeOf(one, range.through ?? range.from)).toBe(range);
    expect(range.sources).not.toEqual([]);
  }
  expect(rangeOf(one, one.checkedThrough)).toBe(one.ranges.at(-1));
});

test.each([
  ['pypi', '2.0.0.dev1 2.0.0a2 2.0.0rc1 2.0.0 2.0.0.post1 2.10'],
  ['maven', '2.0.0.Beta5 2.0.0-M2 2.0.0-M10 2.0.0.CR2 2.0.0-SNAPSHOT 2.0.0.Final 2.0.1'],
  ['golang', 'v1.6.1 v1.6.2-0.20260101000000-abcdef123456 v1.7.0-pre.1 v1.7.0'],
  ['nuget', '0.2.0-preview.3 0.2.0-preview.10 0.2.0 1.0'],
])('%s versions sort in their own order', (ecosystem, text) => {
  const versions = text.split(' ');
  expect(versions.toReversed().sort((a, b) => compareVersions(ecosystem, a, b))).toEqual(versions);
});

test.each([
  ['cargo', '0.8', '0.8.5', '0.9.0'],
  ['gem', '~> 0.8', '0.12.0', '1.0.0'],
  ['composer', '~0.5.1|^0.7', '0.7.1', '0.6.0'],
  ['maven', '[1.0,2.0)', '1.1.4', '2.0.0'],
  ['nuget', '1.*', '1.4.1', '2.0.0'],
  ['pypi', '~=1.9', '1.28.0', '2.0.0'],
  ['swift', 'from: 0.9.0', '0.12.0', '1.0.0'],
  ['swift', 'upToNextMinor(from: 0.9.0)', '0.9.2', '0.10.0'],
  ['swift', '0.12.0 ..< 0.13.0', '0.12.1', '0.13.0'],
])('%s range %s admits %s and not %s', (ecosystem, range, inside, outside) => {
  expect([inside, outside].map(rangeTest(ecosystem, range))).toEqual([true, false]);
});

test.each([
  ['npm', sdk, '^1.20.0', true],
  ['npm', '@ai-sdk/mcp', '^2.0.0', false],
  ['npm', sdk, 'workspace:*', false],
  ['pypi', 'mcp', '>=1.2', false],
  ['pypi', 'mcp', '>=1.2,<2', true],
  ['cargo', 'rmcp', '3', false],
])('%s %s %s settles the era: %s', (ecosystem, name, range, settled) => {
  expect(lookUp({ ecosystem, package: name, version: null, range }).settled).toBe(settled);
});

test('a version newer than is known is never guessed', () => {
  fc.assert(
    fc.property(fc.constantFrom(...sdks), fc.nat(50), ({ ecosystem, names, checkedThrough }, step) => {
      const version = checkedThrough.replace(/\.(\d+)/, (_, minor) => `.${Number(minor) + 1 + step}`);
      expect(describeSdk({ ecosystem, package: names[0], version, range: null })).toMatchObject({
        known: 'newer',
        revisions: null,
      });
    }),
  );
});

test('no text in any manifest stops a scan, or hides the project beside it', async () => {
  const names = readers.flatMap(({ globs }) => globs.map((glob) => glob.slice(3).replaceAll('*', 'x')));
  const text = fc.oneof(
    fc.string(),
    fc.json(),
    fc.array(fc.constantFrom(...'mcp { } [ ] ( " : = $ # \n'.split(' '))).map((parts) => parts.join('')),
  );
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const { sdks: rows, problems } = await scan({
        ...Object.fromEntries(names.map((name) => [`bad/${name}`, content])),
        'good/requirements.txt': 'mcp==1.9.0',
      });
      expect(rows.at(-1)).toMatchObject({ unit: 'good', version: '1.9.0' });
      expect(problems.filter(({ reason }) => !reason.startsWith('it'))).toEqual([]);
    }),
    { numRuns: 25 },
  );
});

test('YAML aliases that multiply are refused', () => {
  const lines = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  expect(() => parseYaml(`a0: &a0 [x]\n${lines.join('\n')}`)).toThrow('aliases');
});

test('git addresses are told from paths, and lose their credentials', () => {
  expect(['git@example.com:a/b.git', 'https://example.com/a', 'C:\\code', './a:b', 'ext::true'].map(isGitUrl)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(withoutCredentials('https://token@example.com/a.git')).toBe('https://example.com/a.git');
  expect(withoutCredentials('ssh://git:secret@example.com/a.git')).toBe('ssh://git@example.com/a.git');
});

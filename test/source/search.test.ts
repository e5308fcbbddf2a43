import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding } from '../../scanners/source/search.ts';
import { folderWith } from '../support/files.ts';

const search = { globs: ['*.ts'], patterns: ['needle'] };

async function allOf(batches) {
  const paths = [];
  for await (const batch of batches) paths.push(...batch);
  return paths.sort();
}

test('every path arrives whole, however late it is asked for', async () => {
  const paths = Array.from({ length: 600 }, (_, n) => `${'é'.repeat(100)}${n}.ts`).sort();
  const folder = folderWith(Object.fromEntries(paths.map((path) => [path, 'needle'])));
  const [early, late] = [1, 2].map(() => filesHolding(folder, search, new AbortController().signal));
  expect(await allOf(early)).toEqual(paths);
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(await allOf(late)).toEqual(paths);
});

test('a search that cannot start fails, and does not hang', async () => {
  const gone = join(folderWith(), 'gone');
  await expect(allOf(filesHolding(gone, search, new AbortController().signal))).rejects.toThrow('ENOENT');
});

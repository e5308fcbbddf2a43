import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scanAt } from './support.ts';

const cases = join(import.meta.dirname, '../fixtures/repos');

test.each(readdirSync(cases).filter((name) => !name.startsWith('.')))('%s', async (name) => {
  const expected = JSON.parse(readFileSync(join(cases, name, 'expected.json'), 'utf8'));
  const { sdks, problems } = await scanAt(join(cases, name, 'input'));
  expect(problems).toEqual([]);
  expect(sdks).toHaveLength(expected.sdks.length);
  expect(sdks).toEqual(expect.arrayContaining(expected.sdks.map((row) => expect.objectContaining(row))));
});

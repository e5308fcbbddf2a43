import { expect, test } from 'vitest';
import { z } from 'zod';
import { readYamlDocument } from '../../scanners/files/yaml-document.ts';

const read = (text) => readYamlDocument(text, 'file.yaml', z.json()).value;

test('a comment ends at a bare carriage return', () => {
  expect(read('# note\rowner: Payments\r')).toEqual({ owner: 'Payments' });
});

test.each([
  ['a: 1\nb: 2\na: 3\n', /line 3: "a" is given twice/],
  ['a: &a { x: *a }\n', /refers to itself/],
  ['['.repeat(100_000), /^file.yaml, line 1: this is not valid YAML/],
])('a file that cannot mean one thing is refused: %#', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

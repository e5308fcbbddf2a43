import { expect, test } from 'vitest';
import { jsonText, plain, table } from '../../cli/output.ts';
import { cliUser } from '../support/cli.ts';

test('outside text cannot steer the terminal', () => {
  expect(plain('a\u001b[2Jb\r\nc\u202ed\u009b')).toBe('a\\u001b[2Jb  c\\u202ed\\u009b');
});

test('columns line up with wide and combining characters', () => {
  expect(
    table(
      ['Name', 'Era'],
      [
        ['決済サービス', 'dual'],
        ['Zu\u0308rich', null],
      ],
    ),
  ).toEqual(['NAME          ERA', '決済サービス  dual', 'Zu\u0308rich        -']);
});

test('nor can it through JSON, which still parses to the same text', () => {
  const document = { name: 'a\u009b2J\u202e\u001b' };
  expect(jsonText(document)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(jsonText(document))).toEqual(document);
});

test('a mistyped option is named without its value', async () => {
  const { code, stderr } = await cliUser().run('probe', '--headr=Authorization: Bearer CANARY');
  expect([code, stderr]).toEqual([2, expect.stringContaining("unknown option '--headr'")]);
  expect(stderr).not.toContain('CANARY');
});

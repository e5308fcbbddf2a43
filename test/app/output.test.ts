import { expect, test } from 'vitest';
import { plain, table } from '../../cli/output.ts';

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

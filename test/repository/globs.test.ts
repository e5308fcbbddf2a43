import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { matchingPaths } from '../../scanners/files/file-source.ts';

const joined = (...parts) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));

test('the short cuts match exactly what the glob library does', () => {
  const glob = joined('**', '*', 'a', '.a', 'a.json', '*.json', 'a*.json', '{a,b}.json', '?.json');
  const path = joined('a', 'b', 'aa', '.a', 'a.json', 'ba.json', 'ab.json', 'b.json', 'a-json');
  fc.assert(
    fc.property(fc.array(glob, { minLength: 1, maxLength: 2 }), fc.array(path), (globs, paths) => {
      const matches = picomatch(globs, { dot: true });
      expect(matchingPaths(paths, globs)).toEqual(paths.filter((one) => matches(one)));
    }),
    { numRuns: 1000 },
  );
});

/** Single files that declare their own dependencies. Each is a project by itself. */
import type { Ecosystem } from '../../model/vocabulary.ts';
import { parseToml } from '../files/toml.ts';
import { textsAt } from '../files/values.ts';
import { type Coordinate, withBomVersions } from './jvm/coordinates.ts';
import { parseRequirements } from './python/requirement.ts';
import type { Dependency, ManifestReader } from './reader.ts';
import { plainVersionOrRange } from './script-text.ts';

function scriptReader(
  ecosystem: Ecosystem,
  globs: string[],
  marker: string,
  parse: (head: string, file: string) => Dependency[],
): ManifestReader {
  return {
    ecosystem,
    kind: 'scripts',
    globs,
    read(path, tree) {
      const head = tree.files.headWith(path, marker);
      const declared = head ? parse(head, path) : [];
      return declared.some((one) => tree.tracked.nameOf(ecosystem, one.package)) ? [{ id: path, declared }] : [];
    },
  };
}

/** PEP 723. */
export const pythonScript = scriptReader('pypi', ['**/*.py'], '# /// script', (head, file) => {
  const block = /^# \/\/\/ script[ \t]*\n((?:#.*\n)*?)# \/\/\/[ \t]*$/m.exec(head);
  if (!block) return [];
  // Blank lines stand in for what comes before, so that an error names the script's own line.
  const toml = `${head.slice(0, block.index).replace(/.+/g, '')}\n${block[1]?.replace(/^# ?/gm, '')}`;
  return parseRequirements(textsAt(parseToml(toml), 'dependencies'), file);
});

export const jbangScript = scriptReader('maven', ['**/*.java'], '//DEPS', (head, file) => {
  const words = [...head.matchAll(/^\/\/DEPS (.*)/gm)].flatMap(([, line = '']) => line.trim().split(/[\s,]+/));
  const coordinates = words.map((word): Coordinate => {
    const [group, artifact, version] = word
      .replace(/\$\{[^:}]*:([^}]*)\}/g, '$1')
      .replace(/@\w+$/, '')
      .split(':');
    return { package: `${group}:${artifact}`, version, file, isBom: word.endsWith('@pom') };
  });
  return withBomVersions(coordinates, coordinates);
});

export const dotnetScript = scriptReader('nuget', ['**/*.cs'], '#:package', (head, file) =>
  [...head.matchAll(/^#:package\s+([\w.-]+)(?:@(\S+))?/gm)].map(([, name = '', version]) => ({
    package: name,
    file,
    ...plainVersionOrRange(version),
  })),
);

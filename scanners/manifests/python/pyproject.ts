import { parseToml } from '../../files/toml.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/values.ts';
import type { Dependency, ManifestReader } from '../reader.ts';
import { dirname } from '../tree.ts';
import { isDevName, parseRequirements, pinnedVersion } from './requirement.ts';

/** Poetry's and Pipenv's form: each name maps to a range, or to one or more tables that hold one. */
function fromTable(table: unknown, file: string, dev: boolean): Dependency[] {
  return entriesAt(table).flatMap(([name, value]) =>
    listAt(value).map((one) => {
      const range = textAt(one) ?? textAt(one, 'version');
      const version = pinnedVersion(/^\d/.test(range ?? '') ? `==${range}` : (range ?? ''));
      return { package: name, file, dev, range, version };
    }),
  );
}

export const pyproject: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'manifests',
  globs: ['**/pyproject.toml'],
  read(path, tree) {
    const manifest = parseToml(tree.files.text(path));
    const { project, tool } = manifest;
    const poetry = valueAt(tool, 'poetry');
    const groups = [...entriesAt(manifest, 'dependency-groups'), ...entriesAt(tool, 'pdm', 'dev-dependencies')];
    const forDevelopment = [...groups.flatMap(([, list]) => textsAt(list)), ...textsAt(tool, 'uv', 'dev-dependencies')];
    const overrides = parseRequirements(textsAt(tool, 'uv', 'override-dependencies'), path);
    const declared = [
      ...parseRequirements(textsAt(project, 'dependencies'), path),
      ...entriesAt(project, 'optional-dependencies').flatMap(([extra, list]) =>
        parseRequirements(textsAt(list), path, isDevName(extra)),
      ),
      ...parseRequirements(forDevelopment, path, true),
      ...fromTable(valueAt(poetry, 'dependencies'), path, false),
      ...fromTable(valueAt(poetry, 'dev-dependencies'), path, true),
      ...entriesAt(poetry, 'group').flatMap(([group, table]) =>
        fromTable(valueAt(table, 'dependencies'), path, group !== 'main'),
      ),
    ].map((one) => {
      const forced = overrides.find((other) => other.package === one.package);
      return forced
        ? { ...one, version: forced.version, range: forced.version ? one.range : forced.range, overridden: true }
        : one;
    });
    const name = textAt(project, 'name') ?? textAt(poetry, 'name');
    const version = textAt(project, 'version') ?? textAt(poetry, 'version');
    // One that only configures tools is part of the project around it.
    if (!name && declared.length === 0) return [];
    const links = entriesAt(tool, 'uv', 'sources').flatMap(([other, source]) =>
      valueAt(source, 'workspace') ? other : [],
    );
    // A project's extras may name the project itself.
    return [
      {
        id: dirname(path),
        name,
        version,
        links: links.filter((other) => declared.some((one) => one.package === other && !one.dev)),
        declared: declared.filter((one) => one.package !== name),
      },
    ];
  },
};

export const pipfile: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'manifests',
  globs: ['**/Pipfile'],
  read(path, tree) {
    const sections = entriesAt(parseToml(tree.files.text(path))).filter(
      ([name]) => !/^(source|requires|scripts|pipenv)$/.test(name),
    );
    return [
      { id: dirname(path), declared: sections.flatMap(([name, table]) => fromTable(table, path, isDevName(name))) },
    ];
  },
};

import { parseJsonc } from '../files/jsonc.ts';
import { entriesAt, listAt, textAt, valueAt } from '../files/values.ts';
import { parseXml } from '../files/xml.ts';
import type { Dependency, ManifestReader } from './reader.ts';
import { expand, plainVersionOrRange } from './script-text.ts';
import { basename, dirname, join, type Tree } from './tree.ts';

const reference = /\$\(([\w.-]+)\)/g;

function projectIn(file: string, tree: Tree): unknown {
  return valueAt(tree.load(file, parseXml), 'Project');
}

/** MSBuild takes a name in any letter case, as an attribute or as an element. */
function field(item: unknown, name: string): string | undefined {
  const value = entriesAt(item).find(([key]) => key.replace('@', '').toLowerCase() === name.toLowerCase())?.[1];
  return textAt(value) ?? textAt(value, '#text');
}

/** A file's imports come before it, since later values win. */
function withImports(file: string, tree: Tree, seen: Set<string>): string[] {
  if (seen.has(file) || !tree.has(file)) return [];
  seen.add(file);
  const imports = listAt(projectIn(file, tree), 'Import').flatMap((item) => {
    const target = field(item, 'Project')?.replaceAll('\\', '/') ?? '';
    const searched = /FileAbove.*?([\w.]+\.(?:props|targets))/.exec(target)?.[1];
    if (searched)
      return tree
        .above(file, searched)
        .filter((found) => found !== file)
        .slice(0, 1);
    // A leading property stands for this folder, or for one above it.
    if (/^\$\((?!MSBuildThisFileDirectory)/.test(target))
      return tree.above(file, target.replace(/^\$\(\w+\)\/?/, '')).slice(0, 1);
    return [join(dirname(file), target.replace(reference, ''))];
  });
  return [...imports.flatMap((imported) => withImports(imported, tree, seen)), file];
}

function propertiesOf(files: string[], tree: Tree): Map<string, string> {
  const properties = new Map<string, string>();
  for (const group of files.flatMap((file) => listAt(projectIn(file, tree), 'PropertyGroup'))) {
    for (const [key, values] of entriesAt(group)) {
      for (const value of listAt(values)) {
        // Conditions are not evaluated, so a conditional value only fills a gap.
        const isConditional = field(value, 'Condition') ?? field(group, 'Condition');
        if (isConditional && properties.has(key.toLowerCase())) continue;
        properties.set(key.toLowerCase(), textAt(value) ?? textAt(value, '#text') ?? '');
      }
    }
  }
  return properties;
}

export const dotnetProject: ManifestReader = {
  ecosystem: 'nuget',
  kind: 'manifests',
  globs: ['**/*.csproj', '**/*.fsproj', '**/*.vbproj'],
  read(path, tree) {
    const nearest = (name: string): string[] => tree.above(path, name).slice(0, 1);
    const seen = new Set<string>();
    const files = [
      ...nearest('Directory.Build.props'),
      ...nearest('Directory.Packages.props'),
      path,
      ...nearest('Directory.Build.targets'),
    ].flatMap((file) => withImports(file, tree, seen));
    const properties = propertiesOf(files, tree);
    const read = (item: unknown, name: string): string | undefined =>
      expand(field(item, name) ?? '', reference, (property) => properties.get(property.toLowerCase())).trim() ||
      undefined;
    const items = (...kinds: string[]): { file: string; item: unknown }[] =>
      files.flatMap((file) =>
        listAt(projectIn(file, tree), 'ItemGroup').flatMap((group) =>
          kinds.flatMap((kind) => listAt(group, kind)).map((item) => ({ file, item })),
        ),
      );
    const lastVersion = (name: string, kind: string, key: string): { file: string; item: unknown } | undefined =>
      items(kind).findLast(
        ({ item }) => read(item, key)?.toLowerCase() === name.toLowerCase() && read(item, 'Version'),
      );
    const declared = items('PackageReference', 'GlobalPackageReference').flatMap((own) =>
      (read(own.item, 'Include')?.split(/\s*;\s*/) ?? [])
        .filter((name) => tree.tracked.nameOf('nuget', name))
        .map((name): Dependency => {
          const stated = read(own.item, 'VersionOverride') ?? read(own.item, 'Version');
          const giver =
            lastVersion(name, 'PackageReference', 'Update') ??
            (stated
              ? undefined
              : (lastVersion(name, 'PackageVersion', 'Update') ?? lastVersion(name, 'PackageVersion', 'Include')));
          const version = giver ? read(giver.item, 'Version') : stated;
          return { package: name, file: (giver ?? own).file, ...plainVersionOrRange(version) };
        }),
    );
    const isTest = items('PackageReference').some(({ item }) =>
      /^(Microsoft\.NET\.Test\.Sdk|xunit|nunit|mstest|tunit)/i.test(read(item, 'Include') ?? ''),
    );
    const nameOf = (file: string): string => basename(file).replace(/\.\w+$/, '');
    const referenced = items('ProjectReference').map(({ item }) => read(item, 'Include')?.replaceAll('\\', '/') ?? '');
    for (const file of referenced) tree.reach(join(dirname(path), file));
    return [
      {
        id: dirname(path),
        name: nameOf(path),
        unpublished: properties.get('packastool') !== 'true',
        declared: declared.map((one) => ({ ...one, dev: isTest })),
        links: isTest ? [] : referenced.map(nameOf),
      },
    ];
  },
};

export const packagesConfig: ManifestReader = {
  ecosystem: 'nuget',
  kind: 'manifests',
  globs: ['**/packages.config'],
  read(file, tree) {
    const items = listAt(parseXml(tree.files.text(file)), 'packages', 'package');
    return [
      {
        id: dirname(file),
        declared: items.map((item) => ({ package: field(item, 'id') ?? '', version: field(item, 'version'), file })),
      },
    ];
  },
};

export const nugetLock: ManifestReader = {
  ecosystem: 'nuget',
  kind: 'lockfiles',
  globs: ['**/packages.lock.json'],
  read(file, tree) {
    const locked = entriesAt(parseJsonc(tree.lockText(file, 'nuget')), 'dependencies')
      .flatMap(([, packages]) => entriesAt(packages))
      .filter(([, entry]) => textAt(entry, 'type') !== 'Project')
      .map(([name, entry]) => ({
        package: name,
        version: textAt(entry, 'resolved'),
        file,
        direct: textAt(entry, 'type') === 'Direct',
      }));
    return [{ id: dirname(file), locked }];
  },
};

import type { ManifestReader } from '../reader.ts';
import { expand, takeBlocks, withoutSlashComments } from '../script-text.ts';
import { basename, dirname, join, type Tree } from '../tree.ts';
import { type Coordinate, withBomVersions } from './coordinates.ts';
import { accessorOf, buildOf, type Catalog, catalogFor } from './gradle-catalog.ts';

const buildScripts = ['build.gradle', 'build.gradle.kts'];

/** `val a = "1"`, `ext.a = '1'`, `extra["a"] = "1"`, `set('a', "1")`, `val a by extra("1")` and `a: '1'` in a map. */
const assignment =
  /\b(\w+)(?:["']\]?|: String)?[ \t]*(?:[=:]|(?<=\bset\(["']\w+["']),|by extra[({])\s*["']([^"'\n]+)["']/g;

function assignmentsIn(text: string): [string, string][] {
  return [...withoutSlashComments(text).matchAll(assignment)].map(([, name = '', value = '']) => [name, value]);
}

function propertiesIn(text: string): [string, string][] {
  return [...text.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(\S+)/gm)].map(([, name = '', value = '']) => [
    name,
    value,
  ]);
}

const sharedWith = (file: string): string | undefined =>
  buildScripts.includes(basename(file)) ? undefined : buildOf(file);

/** Nearer files outrank farther ones. `Versions.mcp` and `property("mcp")` are both found under `mcp`. */
function variablesFor(script: string, catalog: Catalog, tree: Tree): (expression: string) => string | undefined {
  const shared = tree
    .ancestors(dirname(script))
    .flatMap((folder) => tree.findUnder(folder, ['**/buildSrc/**/*.kt', '**/*.gradle', '**/*.gradle.kts'], sharedWith));
  const variables = new Map(
    [script, ...tree.above(script, ...buildScripts, 'gradle.properties'), ...shared]
      .reverse()
      .flatMap((file) => tree.load(file, file.endsWith('.properties') ? propertiesIn : assignmentsIn) ?? []),
  );
  return (expression) => {
    const name = /["']([\w.-]+)["']/.exec(expression)?.[1] ?? expression.replace(/(\.asProvider\(\))?\.get\(\)$/, '');
    return catalog.versions.get(name) ?? variables.get(name) ?? variables.get(name.replace(/.*\./, ''));
  };
}

/** Rewrites the other ways to give a dependency as the one string `"group:artifact:version"`. */
function normalised(text: string): string {
  return text
    .replace(
      /group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*(?:["']([^"'\n]+)["']|([\w.]+)))?/g,
      (_, group, name, literal, variable) => `"${group}:${name}:${variable ? `\${${variable}}` : (literal ?? '')}"`,
    )
    .replace(/\(\s*"([\w-]+\.[\w.-]+)",\s*"([\w.-]+)",\s*"([^"\n]+)"\s*\)/g, '("$1:$2:$3")')
    .replace(/:(["'])\s*\+\s*([\w.]+(?:\([^()\n]*\))?)/g, ':${$2}$1')
    .replace(/["']\)\s*\{\s*version\s*\{\s*(?:strictly|require)[\s(]*["']([^"'\n]+)["']/g, ':$1"')
    .replace(/\.findLibrary\(["']([\w.-]+)["']\)/g, (_, alias: string) => `.${accessorOf(alias)}`)
    .replace(/\(\s*\n\s*/g, '(');
}

function coordinatesIn(script: string, text: string, tree: Tree): Coordinate[] {
  if (!text.trim()) return [];
  const catalog = catalogFor(script, tree);
  const valueFor = variablesFor(script, catalog, tree);
  return normalised(text)
    .split('\n')
    .filter((line) => !/^\s*(exclude|classpath|substitute)\b/.test(line))
    .flatMap((line) => {
      const expanded = expand(line, /\$\{([^}]+)\}|\$([\w.]*\w)/g, valueFor);
      const literals = [...expanded.matchAll(/["']([\w.-]+:[\w.-]+)(?::([^"':@]*)[^"']*)?["']/g)].map(
        ([, name = '', version]) => ({
          package: name,
          version: version?.replace(/!!.*/, '') || undefined,
          file: script,
        }),
      );
      const fromCatalog = (line.match(/\b\w+(?:\.\w+)+/g) ?? []).flatMap(
        (accessor) =>
          catalog.libraries.get(accessor.replace(/^(rootProject|project)\.|(\.asProvider|\.get)+$/g, '')) ?? [],
      );
      const dev = /^\s*"?(test|\w+Test)[A-Z]/.test(line);
      return [...literals, ...fromCatalog].map((one) => ({ ...one, dev, isBom: /platform|mavenBom/i.test(line) }));
    });
}

const forChildren = /\b(?:subprojects|allprojects)\s*\{/g;
const onlyManaging = /\b(?:constraints|dependencyManagement|resolutionStrategy)\s*\{/g;

export const gradleScript: ManifestReader = {
  ecosystem: 'maven',
  kind: 'manifests',
  globs: ['**/*.gradle', '**/*.gradle.kts'],
  read(path, tree) {
    if (basename(path).startsWith('settings.')) return [];
    const textOf = (file: string): string => tree.load(file, withoutSlashComments) ?? '';
    const isBuild = buildScripts.includes(basename(path));
    const parents = isBuild ? tree.above(path, ...buildScripts).filter((file) => dirname(file) !== dirname(path)) : [];
    const own = takeBlocks(textOf(path), /\b(?:subprojects|buildscript)\s*\{/g).rest;
    const parts: [string, string][] = [
      [path, own],
      ...parents.map((file): [string, string] => [file, takeBlocks(textOf(file), forChildren).blocks.join('\n')]),
    ];
    const used: Coordinate[] = [];
    const managed: Coordinate[] = [];
    for (const [file, text] of parts) {
      const { blocks, rest } = takeBlocks(text, onlyManaging);
      used.push(...coordinatesIn(file, rest, tree));
      managed.push(...coordinatesIn(file, blocks.join('\n'), tree));
    }
    const id = isBuild ? dirname(path) : dirname(tree.above(path, ...buildScripts)[0] ?? path);
    const settings = ['settings.gradle', 'settings.gradle.kts'].map((name) => textOf(join(id, name))).join('\n');
    for (const [, name = ''] of own.matchAll(/\bproject\(\s*["']:([\w:.-]+)["']/g)) {
      const top = dirname(tree.above(path, 'settings.gradle', 'settings.gradle.kts')[0] ?? path);
      for (const script of buildScripts) tree.reach(join(top, ...name.split(':'), script));
    }
    const links = own.matchAll(
      /^(?!\s*test).*?(?:\bproject\(\s*["'][^"']*?([^"':]+)["']|\bprojects\.(?:\w+\.)*(\w+))/gm,
    );
    return [
      {
        id,
        name:
          /rootProject\.name\s*=\s*["']([^"'$]+)["']/.exec(settings)?.[1] ?? (id === '.' ? undefined : basename(id)),
        unpublished: true,
        declared: withBomVersions([...used, ...managed.filter(({ isBom }) => isBom)], [...managed, ...used]),
        links: [...links].map(([, name, accessor = '']) => name ?? accessor.replace(/[A-Z]/g, '-$&').toLowerCase()),
      },
    ];
  },
};

export const gradleLock: ManifestReader = {
  ecosystem: 'maven',
  kind: 'lockfiles',
  globs: ['**/gradle.lockfile', '**/gradle/dependency-locks/*.lockfile'],
  read(file, tree) {
    const lines = tree.lockText(file, 'maven').matchAll(/^([\w.-]+:[\w.-]+):([^=\s]+)(?:=(.*))?/gm);
    const locked = [...lines].map(([, name = '', version, configurations = basename(file)]) => ({
      package: name,
      version,
      file,
      dev: configurations.split(',').every((configuration) => /test/i.test(configuration)),
    }));
    return [{ id: dirname(file.replace('gradle/dependency-locks/', '')), locked }];
  },
};

import picomatch from 'picomatch';
import { UserError } from '../../../model/errors.ts';
import { isRecord, uniqueBy } from '../../../model/lists.ts';
import { parseJsonc } from '../../files/jsonc.ts';
import { entriesAt, recordAt, textAt, textsAt, valueAt } from '../../files/values.ts';
import { parseYaml } from '../../files/yaml.ts';
import type { Dependency, ManifestReader } from '../reader.ts';
import { dirname, join, type Tree } from '../tree.ts';

export interface Request {
  alias: string;
  specifier: string;
  dev: boolean;
}

export function parsePackageJson(text: string): Record<string, unknown> {
  const manifest = parseJsonc(text) ?? {};
  if (!isRecord(manifest)) throw new UserError('it is not a JSON object');
  return manifest;
}

const parseSettings = (text: string): unknown => parseYaml(text, { textOnly: true });

export function requestsOf(manifest: unknown): Request[] {
  const peers = recordAt(manifest, 'peerDependencies');
  const requests = ['optionalDependencies', 'dependencies', 'devDependencies', 'peerDependencies'].flatMap((section) =>
    entriesAt(manifest, section).map(([alias, specifier]) => ({
      alias,
      specifier: typeof specifier === 'string' ? specifier.trim() : '',
      dev: section === 'devDependencies' && !Object.hasOwn(peers, alias),
    })),
  );
  return uniqueBy(requests, ({ alias }) => alias);
}

/** Splits `name@rest`, where the name may have a scope. */
export function splitName(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** The real name and range behind `npm:other@1.2`, and behind Yarn's `npm:1.2` and `patch:`. */
export function followAlias(alias: string, specifier: string): [name: string, range: string] {
  const patched = /^patch:([^#]*)/.exec(specifier)?.[1];
  const plain = patched ? splitName(patched.replace(/%3A/gi, ':'))[1] : specifier;
  if (!plain.startsWith('npm:')) return [alias, plain];
  return /^npm:[@a-z]/i.test(plain) ? splitName(plain.slice(4)) : [alias, plain.slice(4)];
}

export function exactVersion(range: string): string | undefined {
  return /^=?\s*v?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(range)?.[1];
}

/** Tells whether a folder is the workspace whose top is `root`, or one of its members. */
export function workspaceTest(root: string, tree: Tree): (folder: string) => boolean {
  const manifest = tree.load(join(root, 'package.json'), parsePackageJson);
  const globs = [
    ...textsAt(manifest, 'workspaces'),
    ...textsAt(manifest, 'workspaces', 'packages'),
    ...textsAt(tree.load(join(root, 'pnpm-workspace.yaml'), parseSettings), 'packages'),
  ].map((glob) => glob.replace(/^(!?)\.\/|\/$/g, '$1'));
  const included = globs.filter((glob) => glob && !glob.startsWith('!'));
  const ignore = globs.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
  const matches = picomatch(included, { dot: true, ignore });
  const prefix = root === '.' ? '' : `${root}/`;
  return (folder) => folder === root || (folder.startsWith(prefix) && matches(folder.slice(prefix.length)));
}

interface Settings {
  file: string;
  values: unknown;
}

/** The files that may hold catalogs and overrides for the project at `path`, nearest first. */
function settingsFor(path: string, tree: Tree): Settings[] {
  return tree.above(path, 'pnpm-workspace.yaml', '.yarnrc.yml', 'package.json').map((file) => ({
    file,
    values: tree.load(file, file.endsWith('.json') ? parsePackageJson : parseSettings),
  }));
}

function fromCatalog({ alias, specifier }: Request, settings: Settings[]): [string, string] | undefined {
  const name = specifier.slice('catalog:'.length).trim() || 'default';
  for (const { file, values } of settings) {
    for (const holder of [values, valueAt(values, 'workspaces')]) {
      const entry = textAt(holder, 'catalogs', name, alias) ?? (name === 'default' && textAt(holder, 'catalog', alias));
      if (entry) return [entry, file];
    }
  }
  return undefined;
}

/** Only the top of a workspace may override, and only an override of every copy is sure to reach this one. */
function fromOverride(alias: string, path: string, settings: Settings[], tree: Tree): [string, string] | undefined {
  for (const { file, values } of settings.toReversed()) {
    const entry = [['overrides'], ['pnpm', 'overrides'], ['resolutions']]
      .flatMap((keys) => [
        [...keys, alias],
        [...keys, alias, '.'],
        [...keys, `**/${alias}`],
      ])
      .map((keys) => textAt(values, ...keys))
      .find((text) => text && !/^(\$|-$|catalog:)/.test(text));
    if (entry && workspaceTest(dirname(file), tree)(dirname(path))) return [entry, file];
  }
  return undefined;
}

function dependencyOf(request: Request, path: string, tree: Tree): Dependency[] {
  const { alias, dev } = request;
  const inCatalog = request.specifier.startsWith('catalog:') && fromCatalog(request, settingsFor(path, tree));
  const [specifier, file] = inCatalog || [request.specifier, path];
  const [name, range] = followAlias(alias, specifier);
  if (!tree.tracked.nameOf('npm', name)) return [];
  const declared = { package: name, alias, dev, file, range, version: exactVersion(range) };
  const override = fromOverride(alias, path, settingsFor(path, tree), tree);
  if (!override) return [declared];
  const forced = followAlias(alias, override[0])[1];
  const version = exactVersion(forced);
  return [{ ...declared, file: override[1], version, range: version ? range : forced, overridden: true }];
}

export const packageJson: ManifestReader = {
  ecosystem: 'npm',
  kind: 'manifests',
  globs: ['**/package.json'],
  read(path, tree) {
    const manifest = tree.load(path, parsePackageJson);
    const name = textAt(manifest, 'name');
    const requests = requestsOf(manifest);
    // One that only sets a module type is part of the project around it.
    if (manifest && !name && requests.length === 0) return [];
    const hasWorkspaces = tree
      .above(path, 'package.json')
      .some((file) => tree.load(file, parsePackageJson)?.workspaces);
    const isLocal = ({ specifier }: Request): boolean =>
      hasWorkspaces || /^(workspace|file|link|portal):/.test(specifier);
    return [
      {
        id: dirname(path),
        name,
        version: textAt(manifest, 'version'),
        unpublished: Boolean(manifest?.private),
        declared: requests.flatMap((request) => dependencyOf(request, path, tree)),
        links: requests.filter((request) => !request.dev && isLocal(request)).map(({ alias }) => alias),
      },
    ];
  },
};

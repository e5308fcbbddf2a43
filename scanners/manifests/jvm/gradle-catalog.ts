import { parseToml } from '../../files/toml.ts';
import { entriesAt, textAt, textsAt, valueAt } from '../../files/values.ts';
import { basename, dirname, type Tree } from '../tree.ts';
import type { Coordinate } from './coordinates.ts';

/** Keyed as a build script spells them: `libs.mcp.sdk`, `libs.bundles.mcp`, `libs.versions.mcp`. */
export interface Catalog {
  libraries: Map<string, Coordinate[]>;
  versions: Map<string, string | undefined>;
}

export function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, '.');
}

function versionIn(value: unknown): string | undefined {
  const [strictly, require, prefer] = ['strictly', 'require', 'prefer'].map((key) => textAt(value, key));
  return textAt(value) ?? [strictly, require].find((text) => /^\d/.test(text ?? '')) ?? prefer ?? strictly ?? require;
}

/** The folder of the build that a shared file, such as a catalog or a script plugin, serves. */
export function buildOf(file: string): string {
  return dirname(file.replace(/(^|\/)(buildSrc|gradle)\/(?!.*\/gradle\/[^/]+\.toml$).*/, '$1_'));
}

/** The version catalogs of the nearest build above a script. */
export function catalogFor(script: string, tree: Tree): Catalog {
  const catalog: Catalog = { libraries: new Map(), versions: new Map() };
  for (const folder of tree.ancestors(dirname(script)).reverse()) {
    for (const file of tree.findUnder(folder, ['**/*.versions.toml'], buildOf)) {
      addCatalog(catalog, file, tree.load(file, parseToml));
    }
  }
  return catalog;
}

function addCatalog({ libraries, versions }: Catalog, file: string, toml: unknown): void {
  const prefix = basename(file, '.versions.toml');
  for (const [alias, value] of entriesAt(toml, 'versions')) {
    versions.set(`${prefix}.versions.${accessorOf(alias)}`, versionIn(value));
  }
  for (const [alias, entry] of entriesAt(toml, 'libraries')) {
    const module = textAt(entry) ?? textAt(entry, 'module') ?? `${textAt(entry, 'group')}:${textAt(entry, 'name')}`;
    const [group, artifact, inline] = module.split(':');
    const reference = textAt(entry, 'version', 'ref');
    const version = inline ?? versionIn(reference ? valueAt(toml, 'versions', reference) : valueAt(entry, 'version'));
    libraries.set(`${prefix}.${accessorOf(alias)}`, [{ package: `${group}:${artifact}`, version, file }]);
  }
  for (const [alias, members] of entriesAt(toml, 'bundles')) {
    const bundle = textsAt(members).flatMap((member) => libraries.get(`${prefix}.${accessorOf(member)}`) ?? []);
    libraries.set(`${prefix}.bundles.${accessorOf(alias)}`, bundle);
  }
}

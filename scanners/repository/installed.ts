import { readdirSync } from 'node:fs';
import { canonicalName } from '../../knowledge/sdks.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { decodeText } from '../files/text.ts';
import { textAt } from '../files/values.ts';
import type { ResolvedProject } from '../manifests/projects.ts';
import type { Dependency } from '../manifests/reader.ts';
import { fitsRange } from '../manifests/resolve.ts';
import { dirname, folderAndAbove, join } from '../manifests/tree.ts';
import type { Repository } from './open-repository.ts';

type Installed = Pick<Dependency, 'version' | 'file'>;

/** What is not installed, or cannot be read, leaves the range as it is. */
function orNothing<Found>(look: () => Found[]): Found[] {
  try {
    return look();
  } catch {
    return [];
  }
}

function inNodeModules(id: string, sdk: Dependency, { folder: { bytes } }: Repository): Installed[] {
  return folderAndAbove(id).flatMap((folder) => {
    const file = join(folder, 'node_modules', sdk.alias ?? sdk.package, 'package.json');
    return orNothing(() => [{ file, version: textAt(parseJsonc(decodeText(bytes(file))), 'version') }]);
  });
}

function inEnvironment(id: string, sdk: Dependency, { folder, environments }: Repository): Installed[] {
  const list = (path: string): string[] =>
    orNothing(() => readdirSync(join(folder.root, path)).map((name) => join(path, name)));
  return environments
    .filter((environment) => dirname(environment) === id)
    .flatMap((environment) => [...list(join(environment, 'lib')), join(environment, 'Lib')])
    .flatMap((library) => list(join(library, 'site-packages')))
    .flatMap((file) => {
      const [, name = '', version] = /([^/-]+)-([^/-]+)\.dist-info$/.exec(file) ?? [];
      return canonicalName('pypi', name) === canonicalName('pypi', sdk.package) ? [{ file, version }] : [];
    });
}

/** Where no lockfile settles a range, a copy installed beside the project does. */
export function withInstalledVersions(project: ResolvedProject, repository: Repository): ResolvedProject {
  const { id, ecosystem } = project;
  const look = ecosystem === 'npm' ? inNodeModules : ecosystem === 'pypi' ? inEnvironment : undefined;
  const sdks = project.sdks.map((sdk) => {
    const [installed] = sdk.version || !look ? [] : look(id, sdk, repository);
    return installed?.version && fitsRange(ecosystem, sdk, installed.version) ? { ...sdk, ...installed } : sdk;
  });
  return { ...project, sdks };
}

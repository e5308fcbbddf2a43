import type { HostId } from '../../knowledge/hosts.ts';
import { type HostConfig, hostConfigs } from '../../knowledge/hosts-configs.ts';
import { codeOf } from '../../model/errors.ts';
import type { ScanReport, Source } from '../../model/scan.ts';
import { type FileSource, matchesGlob } from '../files/file-source.ts';
import { toConfigEntry } from './config-entry.ts';
import { ConfigReader } from './config-reader.ts';
import { type ConfigFile, type Definition, readDefinitions } from './definitions.ts';
import { expandBraces, resolvePath } from './paths.ts';

export interface Place {
  host: HostId;
  glob: string;
}

export function placesOf(scope: keyof Pick<HostConfig, 'user' | 'project' | 'system'>): Place[] {
  return (Object.keys(hostConfigs) as HostId[]).flatMap((host) =>
    (hostConfigs[host][scope] ?? []).flatMap(expandBraces).map((glob) => ({ host, glob })),
  );
}

const places = placesOf('project');

/** The hosts that own this file of a repository, and the project that it sets up. */
function configsAt(file: string, root: string | null): ConfigFile[] {
  const segments = file.split('/');
  return places.flatMap(({ host, glob }) => {
    const depth = glob.split('/').length;
    if (!matchesGlob(file, `**/${glob}`)) return [];
    const path = segments.slice(0, -depth).join('/');
    const folder = resolvePath(root, path || '.');
    return [{ host, file, project: { prefix: path && `${path}/`, folder } }];
  });
}

export function configReaderOn(files: Pick<FileSource, 'text'>): ConfigReader {
  return new ConfigReader((file) =>
    files
      .text(file)
      .catch((error) => (/^(?:ENOENT|ENOTDIR)$/.test(codeOf(error) ?? '') ? undefined : Promise.reject(error))),
  );
}

export async function projectDefinitions(file: string, reader: ConfigReader, source: Source): Promise<Definition[]> {
  const configs = configsAt(file, source.kind === 'folder' ? source.locator : null);
  return (await Promise.all(configs.map((config) => readDefinitions(config, reader, null)))).flat();
}

/** A git source is on no machine, so its stdio and loopback entries belong to the repository alone. */
export function machineOf(source: Source): string {
  return source.machine ?? source.locator;
}

/** The host configs at any depth in a repository. */
export async function readProjectConfigs(
  files: FileSource,
  source: Source,
): Promise<Pick<ScanReport, 'servers' | 'problems' | 'warnings' | 'covered'>> {
  const reader = configReaderOn(files);
  const definitions: Definition[] = [];
  for await (const file of files.find(places.map(({ glob }) => `**/${glob}`))) {
    for (const definition of await projectDefinitions(file, reader, source)) definitions.push(definition);
  }
  const servers = definitions.map((definition) => toConfigEntry(definition, machineOf(source)));
  return { servers, problems: reader.problems, warnings: reader.warnings, covered: reader.covered };
}

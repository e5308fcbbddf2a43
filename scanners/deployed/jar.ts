import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { sdks } from '../../knowledge/sdks.ts';
import { UserError } from '../../model/errors.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { decodeText } from '../files/text.ts';
import { type Application, asSdk, jarName, markWrapped } from './application.ts';

const jarMegabytes = 1024;
const deepestJar = 4;

const artifacts = sdks.flatMap((sdk) => (sdk.ecosystem === 'maven' ? sdk.names : []));

/** Classes that prove an SDK is there, where repackaging has dropped its version. */
const telltales = [
  ['io/modelcontextprotocol/spec/McpSchema.class', 'io.modelcontextprotocol.sdk:mcp'],
  ['io/modelcontextprotocol/kotlin/sdk/', 'io.modelcontextprotocol:kotlin-sdk'],
] as const;

export function requireJarSize(bytes: number): void {
  if (bytes > jarMegabytes * 1024 * 1024) throw new UserError(`it holds more than the limit of ${jarMegabytes} MB`);
}

export function readJar(path: string, bytes: Uint8Array): Application {
  const { published, sdks: found } = open(path, bytes, { expanded: 0 }, 1);
  return { published, sdks: markWrapped(found) };
}

function open(path: string, bytes: Uint8Array, budget: { expanded: number }, depth: number): Application {
  if (depth > deepestJar) throw new UserError(`its jars are nested more than ${deepestJar} deep`);
  const names: string[] = [];
  const entries = Object.entries(
    unzip(bytes, (name, size) => {
      names.push(name);
      const isWanted = jarName.test(name) || /(?:^|\/)META-INF\/maven\/.+\/pom\.properties$/.test(name);
      if (isWanted) budget.expanded += size;
      requireJarSize(budget.expanded);
      return isWanted;
    }),
  );
  const poms = entries.filter(([name]) => !jarName.test(name)).map(([, content]) => coordinatesIn(decodeText(content)));
  const listed = poms.flatMap((pom) => asSdk('maven', pom.package, pom.version));
  const own = listed.length > 0 ? listed : byFileName(path, names);
  const unversioned = telltales.flatMap(([start, name]) => {
    const isListed = own.some((sdk) => sdk.package.split(':')[0] === name.split(':')[0]);
    return !isListed && names.some((entry) => entry.startsWith(start)) ? asSdk('maven', name, null) : [];
  });
  const nested = entries.flatMap(([name, content]) =>
    jarName.test(name) && content.length > 0 ? open(name, content, budget, depth + 1).sdks : [],
  );
  const named = poms.find((pom) => posix.basename(path).startsWith(`${pom.package.split(':')[1]}-`));
  return { published: (poms.length === 1 ? poms[0] : named) ?? null, sdks: [...own, ...unversioned, ...nested] };
}

function unzip(bytes: Uint8Array, wanted: (name: string, size: number) => boolean): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter: ({ name, size, originalSize }) => wanted(name, Math.max(size, originalSize)) });
  } catch (error) {
    throw error instanceof UserError ? error : new UserError('it is not a valid jar');
  }
}

function coordinatesIn(properties: string): NonNullable<Application['published']> {
  const value = (key: string): string | undefined => new RegExp(`^${key} *= *(\\S+)`, 'm').exec(properties)?.[1];
  return {
    ecosystem: 'maven',
    package: `${value('groupId')}:${value('artifactId')}`,
    version: value('version') ?? null,
  };
}

/** Gradle writes no `pom.properties`. Names such as `mcp-core` are common, so the classes must be the SDK's too. */
function byFileName(path: string, entries: string[]): SdkVersion[] {
  const [, artifact, version] = /^(.+?)-(\d.*)\.jar$/.exec(posix.basename(path)) ?? [];
  const name = artifacts.find((candidate) => {
    const [group = '', id] = candidate.split(':');
    const classes = `${group.split('.').slice(0, 2).join('/')}/`;
    return id === artifact && entries.some((entry) => entry.startsWith(classes));
  });
  return name ? asSdk('maven', name, version) : [];
}

import { buffer } from 'node:stream/consumers';
import { findSdk } from '../../knowledge/sdks.ts';
import { parseJsonc } from '../files/jsonc.ts';
import { requireReadableSize } from '../files/limits.ts';
import { decodeText } from '../files/text.ts';
import { entriesAt, listAt, textAt } from '../files/values.ts';
import { type Application, asSdk, jarName, markWrapped } from './application.ts';
import { readBinary, smallestProgram } from './binary.ts';
import { readDotnetDependencies } from './dotnet.ts';
import { distributionNamed } from './python.ts';

/** What one file of an installation says. `needs` holds only SDKs. */
export type Fact =
  | { kind: 'npm'; name: string | undefined; version: string | null; needs: Map<string, string> }
  | { kind: 'python'; name: string; version: string; needs: string[] }
  | ({ kind: 'program' | 'library' } & Application)
  | { kind: 'problem'; reason: string };

type File = AsyncIterable<Buffer> & { size: number; mode?: number };

const readers: [path: RegExp, read: (text: string, path: string) => Fact | undefined][] = [
  [
    /(?:^|\/)node_modules\/(?:@[^/]+\/)?[^/]+\/package\.json$|^(?:(?!node_modules\/)[^/]+\/)*package\.json$/,
    npmPackage,
  ],
  [/\.dist-info\/METADATA$|\.egg-info\/PKG-INFO$/, pythonDistribution],
  [/\.deps\.json$/, (text) => ({ kind: 'program', ...readDotnetDependencies(text) })],
  [/\/specifications\/[^/]+\.gemspec$/, gem],
  [/\/composer\/installed\.json$/, composer],
];

/** Undefined at once for a file that cannot matter, so that most of an image is never looked at. */
export function readFact(path: string, file: File): Promise<Fact | undefined> | undefined {
  const read = /(?:json|METADATA|PKG-INFO|gemspec)$/.test(path)
    ? readers.find(([name]) => name.test(path))?.[1]
    : undefined;
  if (read) return textOf(file).then((text) => read(text, path));
  const mayRun = ((file.mode ?? 0) & 0o111) !== 0 || !/\.[^/]*$/.test(path) || path.endsWith('.exe');
  const isCandidate = jarName.test(path) ? file.size > 0 : mayRun && file.size >= smallestProgram;
  return isCandidate ? readBinary(path, file.size, file).then((found) => found && binaryFact(path, found)) : undefined;
}

/** A jar that is an SDK itself belongs to the application whose `lib` folder it is in. */
export function binaryFact(path: string, found: Application): Fact {
  const isLibrary = found.sdks.some(
    (sdk) => jarName.test(path) && path.endsWith(`${sdk.package.split(':')[1]}-${sdk.version}.jar`),
  );
  return { kind: isLibrary ? 'library' : 'program', ...found };
}

async function textOf(file: File): Promise<string> {
  requireReadableSize(file.size);
  return decodeText(await buffer(file));
}

function npmPackage(text: string, path: string): Fact | undefined {
  const folder = /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path)?.[1] ?? '';
  // Packages ship broken manifests as test data. One that names no SDK cannot matter.
  if (
    !findSdk('npm', folder) &&
    !/mcp|modelcontextprotocol|agents/.test(text) &&
    (folder || !/^\s*\{[\s\S]*\}\s*$/.test(text))
  ) {
    return undefined;
  }
  const manifest = parseJsonc(text);
  const declared = ['dependencies', 'optionalDependencies', 'peerDependencies'].flatMap((kind) =>
    entriesAt(manifest, kind),
  );
  // pnpm links a file to its store, where the text cannot be told from any other; the folder holds the version.
  const inStore = /\/\.pnpm\/@?[^/@]+@(\d[^/_(]*)/.exec(path)?.[1];
  return {
    kind: 'npm',
    name: textAt(manifest, 'name') ?? (folder || undefined),
    version: textAt(manifest, 'version') ?? inStore ?? null,
    needs: new Map(declared.flatMap(([name, range]) => (findSdk('npm', name) ? [[name, String(range)] as const] : []))),
  };
}

function pythonDistribution(text: string, path: string): Fact | undefined {
  const header = (name: string): string | undefined => new RegExp(`^${name}: *(\\S+)`, 'm').exec(text)?.[1];
  const named =
    distributionNamed(path.split('/').at(-2) ?? '') ??
    distributionNamed(`${header('Name')}-${header('Version')}.dist-info`);
  const required = [...text.matchAll(/^Requires-Dist: *([\w.-]+)(?!.*\bextra *==)/gm)].map(([, name = '']) => name);
  return named && { kind: 'python', ...named, needs: required.filter((name) => findSdk('pypi', name)) };
}

function gem(_: string, path: string): Fact {
  const [, name = '', version] = /([^/]+?)-(\d[^-]*)[^/]*\.gemspec$/.exec(path) ?? [];
  return { kind: 'library', published: null, sdks: asSdk('gem', name, version) };
}

function composer(text: string): Fact {
  const data = parseJsonc(text);
  const packages = Array.isArray(data) ? data : listAt(data, 'packages');
  const sdks = packages.flatMap((item) =>
    asSdk('composer', textAt(item, 'name') ?? '', textAt(item, 'version')?.replace(/^v/, '')),
  );
  return { kind: 'library', published: null, sdks: markWrapped(sdks) };
}

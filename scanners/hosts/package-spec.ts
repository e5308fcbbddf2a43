import type { ConfigEntry } from '../../model/scan.ts';

export type Fetched = Pick<ConfigEntry, 'registry' | 'package' | 'version' | 'unpinned'> & {
  /** As asked for, where that is not one version: a range or a tag such as `latest`. */
  range?: string;
};

const exactSemver = /^[=v]?(\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?)$/;

export function isLocalSpec(spec: string): boolean {
  return /^(?:[.~/\\]|[A-Za-z]:[\\/]|file:|\$\{)/.test(spec);
}

/** Code fetched by its address has no package name. Only a commit or a release tag holds it still. */
function fromAddress(registry: Fetched['registry'], spec: string): Fetched {
  const isPinned = /[@#](?:[\da-f]{7,40}|v?\d+\.\d+\.\d+)(?:$|#)|\.(?:whl|tgz|tar\.gz)$/.test(spec);
  return { registry, package: null, version: null, unpinned: !isPinned };
}

export function npmSpec(spec: string): Fetched {
  const [, name, wanted = ''] = /^(?:npm:)?((?:@[\w.~-]+\/)?[\w.~-]+)(?:@(.*))?$/.exec(spec) ?? [];
  if (!name) return fromAddress('npm', spec);
  if (/^npm:@?[^:]+$/.test(wanted)) return npmSpec(wanted);
  const version = exactSemver.exec(wanted)?.[1] ?? null;
  return { registry: 'npm', package: name, version, unpinned: !version, range: wanted || undefined };
}

export function pythonSpec(spec: string): Fetched {
  const [, name, rest = ''] = /^([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[@=<>~!].*)?)$/.exec(spec) ?? [];
  if (!name) return fromAddress('pypi', spec);
  if (rest.includes('://')) return { ...fromAddress('pypi', spec), package: name };
  const version = /^(?:===?|@)\s*v?(\d[\w.!+-]*)$/.exec(rest)?.[1] ?? null;
  return { registry: 'pypi', package: name, version, unpinned: !version, range: rest.replace(/^@/, '') || undefined };
}

export function imageSpec(spec: string): Fetched {
  const [named = '', digest] = spec.split(/@(?=sha\d+:)/);
  const [, name, tag] = /^((?:[\w.-]+(?::\d+)?\/)?[\w./-]+?)(?::(\w[\w.-]*|\$\{[^}]*\}))?$/.exec(named) ?? [];
  const version = digest ?? (tag && tag !== 'latest' && !tag.startsWith('$') ? tag : null);
  // A tag such as `main` or `2` moves as `latest` does.
  return {
    registry: 'oci',
    package: name ?? null,
    version,
    unpinned: !digest && !/\d\.\d+\.\d|[\da-f]{7}/.test(version ?? ''),
  };
}

/** `name@version`, as Go and NuGet write it. */
export function atVersion(registry: 'golang' | 'nuget', spec: string, wanted = spec.split('@')[1] ?? ''): Fetched {
  const version = exactSemver.test(wanted) ? wanted : null;
  return { registry, package: /^[\w./~-]+(?=@|$)/.exec(spec)?.[0] ?? null, version, unpinned: !version };
}

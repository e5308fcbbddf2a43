import { posix } from 'node:path';
import { findSdk } from '../../knowledge/sdks.ts';
import { rangeTest } from '../../knowledge/versions.ts';
import { groupBy } from '../../model/lists.ts';
import type { Problem, SdkVersion } from '../../model/scan.ts';
import { asSdk, type Located, markWrapped } from './application.ts';
import type { Fact } from './facts.ts';

type At<Kind extends Fact['kind']> = Fact & { kind: Kind; path: string };

/** Downloads that a build left behind. Nothing runs from there. */
const caches = /(?:^|\/)(?:\.cache|\.m2|\.gradle|\.nuget|go\/pkg\/mod|\.bun\/install\/cache|Yarn\/v\d+)\//;

/** Sorts the files of an installation into the applications that they belong to. */
export function groupFacts(facts: Iterable<[string, Fact]>): { applications: Located[]; problems: Problem[] } {
  const all = [...facts].filter(([path]) => !caches.test(path)).map(([path, fact]) => ({ ...fact, path }));
  const ofKind = <Kind extends Fact['kind']>(kind: Kind): At<Kind>[] =>
    all.filter((fact): fact is At<Kind> => fact.kind === kind);
  return {
    applications: [
      ...nodeApplications(ofKind('npm')),
      ...pythonApplications(ofKind('python')),
      ...ofKind('program').map(program),
      ...libraryFolders(ofKind('library')),
    ],
    problems: ofKind('problem').map(({ path, reason }) => ({ file: path, reason })),
  };
}

function located(id: string, published: Located['published'], found: [SdkVersion, string][]): Located {
  const name = published?.package ?? posix.basename(id);
  return { id: id || '.', name, published, sdks: found.map(([sdk]) => sdk), files: new Map(found) };
}

function withFiles(found: [SdkVersion, string][]): [SdkVersion, string][] {
  const fileOf = (sdk: SdkVersion): string =>
    found.find(([{ package: name, version }]) => name === sdk.package && version === sdk.version)?.[1] ?? '';
  return markWrapped(found.map(([sdk]) => sdk)).map((sdk) => [sdk, fileOf(sdk)]);
}

/** A package that is installed globally is an application of its own. */
function nodeRoot(path: string): string {
  const global = /^(?:usr|opt|root|home)\/(?:(?!node_modules\/)[^/]+\/)*?lib\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(
    path,
  )?.[0];
  return global ?? path.replace(/(?:^|\/)(?:node_modules\/.*|package\.json)$/, '');
}

function nodeApplications(packages: At<'npm'>[]): Located[] {
  return [...groupBy(packages, ({ path }) => nodeRoot(path))].map(([root, members]) => {
    const own = members.find(({ path }) => path === posix.join(root, 'package.json'));
    const installed = members.filter(({ path }) => path.includes('node_modules/'));
    const found = installed.flatMap(({ name = '', version, path }) => {
      const range = own?.needs.get(name) ?? null;
      const isOwnCopy = path.includes('/.pnpm/')
        ? (rangeTest('npm', range ?? '')?.(version ?? '') ?? true)
        : path.slice(root.length).split('node_modules/').length === 2;
      const direct = path === own?.path || (isOwnCopy && (range !== null || !own));
      return asSdk('npm', name, version, direct).map((sdk): [SdkVersion, string] => [
        { ...sdk, range: direct ? range : null },
        path,
      ]);
    });
    return located(root, own?.name ? { ecosystem: 'npm', package: own.name, version: own.version } : null, found);
  });
}

function pythonApplications(distributions: At<'python'>[]): Located[] {
  // The id leaves out Python's version, which changes with the base image.
  const environmentOf = ({ path }: At<'python'>): string =>
    posix.dirname(posix.dirname(path)).replace(/(?:\/python[\d.]*)?\/(site|dist)-packages$/, '/$1-packages');
  return [...groupBy(distributions, environmentOf)].map(([id, members]) => {
    const [user, another] = members.filter(({ name, needs }) => needs.length > 0 && !findSdk('pypi', name));
    const found = members.flatMap(({ name, version, path }) =>
      asSdk('pypi', name, version).map((sdk): [SdkVersion, string] => [sdk, path]),
    );
    return located(
      id,
      user && !another ? { ecosystem: 'pypi', package: user.name, version: user.version } : null,
      withFiles(found),
    );
  });
}

function program({ path, published, sdks }: At<'program'>): Located {
  const id = path.replace(/-v?\d[^/]*(\.[jwe]ar)$/, '$1');
  return located(
    id,
    published,
    sdks.map((sdk) => [sdk, path]),
  );
}

function libraryFolders(libraries: At<'library'>[]): Located[] {
  const folderOf = ({ path }: At<'library'>): string =>
    posix.dirname(path).replace(/(?:\/[\d.]+)?\/specifications$|\/composer$/, '');
  return [...groupBy(libraries, folderOf)].map(([folder, members]) => {
    const found = members.flatMap(({ path, sdks }) => sdks.map((sdk): [SdkVersion, string] => [sdk, path]));
    return located(folder, null, withFiles(found));
  });
}

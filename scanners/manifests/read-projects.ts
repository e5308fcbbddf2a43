import { setImmediate } from 'node:timers/promises';
import type { Wrapper } from '../../model/decision.ts';
import { groupBy } from '../../model/lists.ts';
import type { Ecosystem, Work } from '../../model/vocabulary.ts';
import { matchesGlob } from '../files/file-source.ts';
import { asSeenFrom, type Projects, type ResolvedProject } from './projects.ts';
import type { Dependency, ManifestReader, Project } from './reader.ts';
import { readers } from './readers.ts';
import { asTransitive, resolve, withoutRepeats, withWrapped } from './resolve.ts';
import { Tracked } from './tracked.ts';
import { Tree, type TreeFiles } from './tree.ts';

type Job = { reader: ManifestReader; path: string };
type Reading = Project & { ecosystem: Ecosystem };

const millisecondsBetweenPauses = 15;

export async function readProjects(files: TreeFiles, wrappers: readonly Wrapper[], work: Work): Promise<Projects> {
  const tree = new Tree(files, new Tracked(wrappers));
  const readings: Reading[] = [];
  const covered = { manifests: 0, lockfiles: 0 };
  const jobs = jobsIn(tree);
  let paused = performance.now();
  for (const [done, { reader, path }] of jobs.entries()) {
    const { ecosystem, kind } = reader;
    const tracked = (rows: Dependency[] = []): Dependency[] =>
      rows.flatMap((row) => {
        const name = tree.tracked.nameOf(ecosystem, row.package);
        return name ? [{ ...row, package: name }] : [];
      });
    for (const project of tree.attempt(path, () => reader.read(path, tree)) ?? []) {
      const declared = tracked(project.declared);
      if (declared[0]) tree.declaring.set(`${ecosystem} ${project.id}`, declared[0].package);
      readings.push({ ...project, ecosystem, declared, locked: tracked(project.locked) });
    }
    jobs.push(...tree.reached.splice(0).flatMap(manifestJobsFor));
    if (kind !== 'scripts') covered[kind]++;
    if (performance.now() - paused < millisecondsBetweenPauses) continue;
    // Lets a cancellation through, and the source analysis that runs alongside.
    work.progress({ message: 'Reading manifests', done, total: jobs.length });
    await setImmediate(undefined, { signal: work.signal });
    paused = performance.now();
  }
  const projects = [...groupBy(readings, ({ ecosystem, id }) => `${ecosystem} ${id}`).values()].flatMap((group) =>
    merge(group, tree),
  );
  followLinks(projects, tree);
  for (const project of projects) project.sdks = withWrapped(project.ecosystem, project.sdks, wrappers, tree);
  const aliases = readings.flatMap(({ id, declared = [] }) =>
    declared.flatMap(({ alias, package: name }) =>
      alias && alias !== name ? [{ folder: id, alias, package: name }] : [],
    ),
  );
  const found = { projects, aliases, hoisted: [], problems: tree.problems, warnings: tree.warnings, covered };
  return files.prefix ? asSeenFrom(files.prefix, found) : found;
}

function manifestJobsFor(path: string): Job[] {
  return readers
    .filter(({ kind, globs }) => kind === 'manifests' && globs.some((glob) => matchesGlob(path, glob)))
    .map((reader) => ({ reader, path }));
}

/** Above the scanned folder, only the ecosystems that are used inside it are read. */
function jobsIn(tree: Tree): Job[] {
  const jobs = readers.flatMap((reader) => tree.find(...reader.globs).map((path) => ({ reader, path })));
  const used = new Set(
    jobs.flatMap(({ reader, path }) => (path.startsWith(tree.files.prefix) ? reader.ecosystem : [])),
  );
  return jobs.filter(({ reader }) => used.has(reader.ecosystem));
}

function merge(readings: Reading[], tree: Tree): ResolvedProject[] {
  const named = readings.find(({ name }) => name) ?? readings[0];
  if (!named) return [];
  const { id, ecosystem, name, version, unpublished } = named;
  const declared = readings.flatMap((one) => one.declared ?? []);
  const locked = readings.flatMap((one) => one.locked ?? []);
  const links = readings.flatMap((one) => one.links ?? []);
  return [{ id, ecosystem, name, version, unpublished, links, sdks: resolve(ecosystem, declared, locked, tree) }];
}

/** A project gets the SDKs of the projects that it is built with, as transitive ones. */
function followLinks(projects: ResolvedProject[], tree: Tree): void {
  const keyOf = ({ ecosystem, id }: ResolvedProject, name?: string): string =>
    `${ecosystem} ${tree.ancestors(id).at(-1)} ${name}`;
  const byName = groupBy(projects, (project) => keyOf(project, project.name));
  // Samples often repeat a name, so the nearest bearer is meant.
  const linkedFrom = (project: ResolvedProject): ResolvedProject[] =>
    (project.links ?? []).flatMap((name) => {
      const bearers = byName.get(keyOf(project, name));
      if (!bearers) return [];
      const isWithin = (folder: string) => (one: ResolvedProject) => tree.ancestors(one.id).includes(folder);
      return tree
        .ancestors(project.id)
        .flatMap((folder) => bearers.find(isWithin(folder)) ?? [])
        .slice(0, 1);
    });
  const linked = new Map(projects.map((project) => [project, linkedFrom(project)]));
  const own = new Map(projects.map((project) => [project, project.sdks]));
  for (const project of projects) {
    const reached = new Set(linked.get(project));
    for (const one of reached) for (const next of linked.get(one) ?? []) reached.add(next);
    // Only npm installs several copies. Elsewhere a project's own version replaces that of the projects it uses.
    const isNew = (row: Dependency): boolean =>
      project.ecosystem === 'npm' || !project.sdks.some((one) => one.package === row.package);
    const inherited = [...reached].flatMap((one) => own.get(one) ?? []).filter((row) => !row.dev && isNew(row));
    project.buildsOnSdk = [...reached].some((one) => own.get(one)?.some(({ direct, dev }) => direct && !dev));
    project.sdks = withoutRepeats([...project.sdks, ...inherited.map(asTransitive)]);
  }
}

import { rangeTest } from '../../knowledge/versions.ts';
import type { Wrapper } from '../../model/decision.ts';
import { groupBy } from '../../model/lists.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import type { Dependency } from './reader.ts';
import type { Tree } from './tree.ts';

/** True too where the two cannot be compared. */
export function fitsRange(ecosystem: Ecosystem, { range }: Dependency, version: string | undefined): boolean {
  return !range || !version || (rangeTest(ecosystem, range)?.(version) ?? true);
}

function lockedFor(ecosystem: Ecosystem, wanted: Dependency, locked: Dependency[]): Dependency[] {
  const copies = locked.filter((one) => one.package === wanted.package);
  const named = copies.filter(({ alias }) => alias && alias === wanted.alias);
  if (named.length > 0) return named;
  const unnamed = copies.filter(({ alias }) => !alias);
  const candidates = unnamed.some(({ direct }) => direct) ? unnamed.filter(({ direct }) => direct !== false) : unnamed;
  const fitting = candidates.filter(({ version }) => fitsRange(ecosystem, wanted, version));
  // A lockfile is what gets installed, even when it is out of date. Another file's own pin is a rival claim.
  return fitting.length > 0 ? fitting : candidates.filter(({ range, direct }) => !range && direct !== false);
}

/** Joins what a project declares to what its lockfiles hold. */
export function resolve(ecosystem: Ecosystem, declared: Dependency[], locked: Dependency[], tree: Tree): Dependency[] {
  const claimed = new Set<Dependency>();
  const direct = declared.flatMap((wanted) => {
    const matches = lockedFor(ecosystem, wanted, locked);
    if (matches.length === 0) return [{ direct: true, ...wanted }];
    return matches.map((one): Dependency => {
      claimed.add(one);
      if (!wanted.overridden && !fitsRange(ecosystem, wanted, one.version)) {
        const reason = `it locks ${one.package} at ${one.version}, outside the range in ${wanted.file}`;
        tree.warnings.push({ file: one.file, reason });
      }
      const dev = wanted.dev && (one.range ? one.dev : true);
      return { direct: true, ...wanted, version: one.version, range: wanted.range ?? one.range, file: one.file, dev };
    });
  });
  return withoutRepeats([...direct, ...locked.filter((one) => !claimed.has(one))]);
}

/** Another project's row, as one that uses that project gets it. Its range is kept only where nothing else is known. */
export function asTransitive(row: Dependency): Dependency {
  return { ...row, direct: false, dev: false, range: row.version ? undefined : row.range };
}

/** One row for each copy of a package. A direct row stands for the transitive routes to the same copy. */
export function withoutRepeats(rows: Dependency[]): Dependency[] {
  const ordered = rows.toSorted((left, right) => Number(right.direct ?? false) - Number(left.direct ?? false));
  const copies = groupBy(ordered, (row) => {
    const says = (one: Dependency): string | undefined => one.version ?? one.range;
    // A row that says nothing of the version adds nothing to one that does.
    const spokenFor = says(row) || row.direct ? row : ordered.find((one) => one.package === row.package);
    return `${row.package} ${says(spokenFor ?? row)}`;
  });
  return [...copies.values()].flatMap(([first, ...rest]) =>
    first ? [{ ...first, dev: first.dev && rest.every(({ dev, direct }) => dev || (first.direct && !direct)) }] : [],
  );
}

/** Adds what is inside each in-house wrapper, where no lockfile has said. */
export function withWrapped(
  ecosystem: Ecosystem,
  rows: Dependency[],
  wrappers: readonly Wrapper[],
  tree: Tree,
): Dependency[] {
  const all = [...rows];
  const nameOf = (name: string): string => tree.tracked.nameOf(ecosystem, name) ?? name;
  for (const { package: name, file, dev } of all) {
    const wrapper = wrappers.findLast((one) => one.ecosystem === ecosystem && nameOf(one.package) === name);
    if (!wrapper) continue;
    const inner = nameOf(wrapper.wraps);
    // npm installs the wrapper's own copy beside a direct one of another version. Elsewhere there is only one.
    const hasOwnCopy = ecosystem === 'npm' && file.endsWith('package.json');
    const isCovered = all.some(
      (one) =>
        one.package === inner &&
        (!one.direct || !wrapper.version || (hasOwnCopy ? one.version === wrapper.version : one.version)),
    );
    if (!isCovered) all.push({ package: inner, version: wrapper.version, file, dev, direct: false });
  }
  return all;
}

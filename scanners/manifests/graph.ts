import { append } from '../../model/lists.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import type { Dependency, Project } from './reader.ts';
import { dirname, type Tree } from './tree.ts';

export interface LockedPackage {
  name: string;
  version: string | undefined;
  needs: LockedPackage[];
}

/** A project that a shared lockfile covers, and the packages it asks for itself. */
export interface Member {
  id: string;
  roots: { locked: LockedPackage; dev: boolean; alias?: string }[];
}

interface Graph {
  ecosystem: Ecosystem;
  file: string;
  packages: LockedPackage[];
  members: Member[];
}

/** Gives each member the SDKs that it reaches. One that no member reaches goes to the lockfile's own folder. */
export function shareOut({ ecosystem, file, packages, members }: Graph, tree: Tree): Project[] {
  const dependents = new Map<LockedPackage, LockedPackage[]>();
  for (const one of packages) for (const need of one.needs) append(dependents, need, one);
  return packages
    .filter(({ name }) => tree.tracked.nameOf(ecosystem, name))
    .flatMap((sdk): Project[] => {
      const leadsToSdk = new Set([sdk]);
      for (const one of leadsToSdk) for (const dependent of dependents.get(one) ?? []) leadsToSdk.add(dependent);
      const row: Dependency = { package: sdk.name, version: sdk.version, file };
      const projects = members.flatMap(({ id, roots }) => {
        const routes = roots.filter(({ locked }) => leadsToSdk.has(locked));
        const direct = routes.filter(({ locked }) => locked === sdk);
        const locked =
          direct.length > 0
            ? direct.map(({ dev, alias }) => ({ ...row, direct: true, dev, alias }))
            : [{ ...row, direct: false, dev: routes.every(({ dev }) => dev) }];
        return routes.length > 0 ? [{ id, locked }] : [];
      });
      return projects.length > 0 ? projects : [{ id: dirname(file), locked: [row] }];
    });
}

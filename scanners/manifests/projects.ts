import type { Problem } from '../../model/scan.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import type { Alias } from '../source/aliases.ts';
import type { Dependency, Project } from './reader.ts';
import { folderAndAbove, relative } from './tree.ts';

/** One project in one ecosystem, from all its files. Most have no SDK. */
export interface ResolvedProject extends Omit<Project, 'declared' | 'locked'> {
  ecosystem: Ecosystem;
  sdks: Dependency[];
  /** It is built with another project of the repository, which declares an SDK. */
  buildsOnSdk?: boolean;
}

export interface Projects {
  projects: ResolvedProject[];
  aliases: Alias[];
  /** The npm SDKs of the projects above the scanned folder, nearest first. */
  hoisted: Dependency[];
  problems: Problem[];
  warnings: Problem[];
  covered: Record<string, number>;
}

/** Keeps the projects in one folder of a checkout, and gives every path from there. */
export function asSeenFrom(prefix: string, found: Projects): Projects {
  const isInside = (id: string): boolean => `${id}/`.startsWith(prefix);
  const from = (path: string): string => relative(`/${prefix}`, `/${path}`) || '.';
  const moved = <Row extends { file: string }>(row: Row): Row => ({ ...row, file: from(row.file) });
  const above = folderAndAbove(prefix.slice(0, -1)).slice(1);
  const outer = above.flatMap((id) => found.projects.filter((one) => one.id === id && one.ecosystem === 'npm'));
  return {
    projects: found.projects
      .filter(({ id }) => isInside(id))
      .map((project) => ({ ...project, id: from(project.id), sdks: project.sdks.map(moved) })),
    aliases: [
      ...found.aliases.filter(({ folder }) => isInside(folder)).map((one) => ({ ...one, folder: from(one.folder) })),
      ...found.aliases.filter(({ folder }) => above.includes(folder)).map((one) => ({ ...one, folder: '.' })),
    ],
    hoisted: outer.flatMap(({ sdks }) => sdks.map(moved)),
    problems: found.problems.map(moved),
    warnings: found.warnings.map(moved),
    covered: found.covered,
  };
}

import type { Ecosystem } from '../../model/vocabulary.ts';
import type { Tree } from './tree.ts';

/** A package as one file speaks of it. */
export interface Dependency {
  package: string;
  file: string;
  /** Locked, or pinned exactly. */
  version?: string;
  range?: string;
  dev?: boolean;
  /** In a manifest, true unless it says otherwise. In a lockfile, undefined where the lockfile does not say. */
  direct?: boolean;
  /** The name it is installed under, where a project can hold several copies. */
  alias?: string;
  /** An override, not the declared range, chose the version. */
  overridden?: boolean;
}

/** What one file says of one project. Files that give the same `id` speak of the same project. */
export interface Project {
  /** Its folder, or its file where that is the whole project. */
  id: string;
  name?: string;
  version?: string;
  /** Its name is not one that a launcher could fetch. */
  unpublished?: boolean;
  /** Packages that are not SDKs or wrappers may be left in: they are dropped later. */
  declared?: Dependency[];
  locked?: Dependency[];
  /** The names of other projects in the repository that it is built with. */
  links?: string[];
}

/** One file format. What `read` throws is recorded as a gap at that path, and the scan goes on. */
export interface ManifestReader {
  ecosystem: Ecosystem;
  kind: 'manifests' | 'lockfiles' | 'scripts';
  globs: string[];
  read(path: string, tree: Tree): Project[];
}

import { groupBy } from '../../model/lists.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import type { ResolvedProject } from '../manifests/projects.ts';
import { ancestorsWithin } from '../manifests/tree.ts';
import { languageOf } from '../source/places.ts';

const ecosystems: Record<string, Ecosystem> = {
  javascript: 'npm',
  python: 'pypi',
  go: 'golang',
  csharp: 'nuget',
  rust: 'cargo',
  java: 'maven',
  kotlin: 'maven',
  ruby: 'gem',
  php: 'composer',
  swift: 'swift',
};

/** Which project each file belongs to. */
export class Placement {
  readonly #byId: Map<string, ResolvedProject[]>;
  readonly #checkouts: ReadonlySet<string>;

  constructor(projects: readonly ResolvedProject[], checkouts: ReadonlySet<string>) {
    this.#byId = groupBy(projects, ({ id }) => id);
    this.#checkouts = checkouts;
  }

  projectsAt(id: string): ResolvedProject[] {
    return this.#byId.get(id) ?? [];
  }

  /** The path and the folders above it, up to the top of its checkout. */
  ancestors(path: string): string[] {
    return ancestorsWithin(path, this.#checkouts);
  }

  /** The nearest project in the file's own language, else the nearest of any, else the checkout. */
  unitOf(file: string): string {
    const places = this.ancestors(file);
    const ecosystem = ecosystems[languageOf(file) ?? ''];
    return (
      places.find((id) => this.projectsAt(id).some((project) => project.ecosystem === ecosystem)) ??
      places.find((id) => this.#byId.has(id)) ??
      places.at(-1) ??
      '.'
    );
  }
}

import { componentPath, pathWith } from '../ui/index.ts';

const paths = {
  component: (id: string) => componentPath(id),
  cell: (cell: string) => pathWith('/matrix', { cell }),
  deprecation: (item: string) => pathWith('/deprecations', { item }),
  gate: (gate: string) => pathWith('/rollout', { gate }),
  source: (q: string) => pathWith('/sources', { q }),
  owner: (owner: string) => pathWith('/register', { owner }),
};

/** Where an attention item, a change or a search hit is dealt with. */
export function pathTo({ about, key }: { about: keyof typeof paths; key: string }): string {
  return paths[about](key);
}

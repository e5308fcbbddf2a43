import type { Component } from '../model/estate.ts';
import type { AuditResult, Summary } from '../model/result.ts';
import { eras, verdicts } from '../model/vocabulary.ts';
import { isInUse, isServer } from './in-use.ts';

type Judged = Pick<AuditResult, 'components' | 'cells' | 'deprecations' | 'gates'>;

export function summarise({ components, cells, deprecations, gates }: Judged): Summary {
  const inUse = components.filter(isInUse);
  const erasOf = (some: Component[]): Summary['eras'] => tally(eras, some, ({ era }) => era);
  const open = gates.filter((gate) => gate.open).length;
  return {
    eras: erasOf(inUse),
    serverEras: erasOf(inUse.filter(isServer)),
    clientEras: erasOf(inUse.filter((each) => !isServer(each))),
    verdicts: tally(verdicts, cells, ({ verdict }) => verdict),
    deprecations: {
      open: deprecations.length,
      unowned: deprecations.filter(({ owner }) => !owner).length,
      overdue: deprecations.filter(({ overdue }) => overdue).length,
    },
    gates: { open, closed: gates.length - open },
    unownedComponents: inUse.filter(({ owner }) => !owner).length,
  };
}

export function tally<Key extends string, Item>(
  keys: readonly Key[],
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Record<Key, number> {
  const counts = Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
  for (const item of items) counts[keyOf(item)] += 1;
  return counts;
}

import { entryAlias, isEntryAlias } from '../../model/aliases.ts';
import type { Component } from '../../model/estate.ts';
import type { FieldChanges } from '../../model/fields.ts';
import { nameKey } from '../../model/keys.ts';
import { append } from '../../model/lists.ts';
import type { ComponentKind } from '../../model/vocabulary.ts';
import { hasRole } from '../find-component.ts';

export interface RowToMatch {
  id?: string;
  kind: ComponentKind | undefined;
  fields: FieldChanges;
}

/** For each row, the component that it describes, so that entering it again updates and never duplicates. */
export function matchRows(
  rows: readonly RowToMatch[],
  components: readonly Component[],
  listing: (id: string) => 'here' | 'elsewhere' | undefined = () => undefined,
): (Component | undefined)[] {
  const index = new Map<string, Component[]>();
  for (const component of components) {
    const { aliases, name, declared } = component;
    for (const key of [
      ...aliases,
      `name ${nameKey(name)}`,
      `at ${declared.endpoint?.key}`,
      `in ${declared.repository}`,
    ])
      append(index, key, component);
  }
  const named = ({ fields }: RowToMatch): Component[] => index.get(`name ${nameKey(fields.name ?? '')}`) ?? [];
  const entered = ({ id }: Component): boolean => isEntryAlias(id);
  // Staging and production may be alike in all but their environment, each in a file of its own.
  const mayMove = (each: Component): boolean => listing(each.id) !== 'elsewhere';
  // From the surest clue to the least sure. Every row tries one before any row tries the next.
  const clues: ((row: RowToMatch) => Component[] | undefined)[] = [
    ({ id }) => (id ? index.get(id)?.filter((each) => each.id === id) : []),
    (row) => named(row).filter((each) => entered(each) && sameEnvironment(row, each)),
    ({ kind = 'server', fields }) =>
      index.get(entryAlias(kind, fields.name ?? '', fields.environment ?? null))?.filter(mayMove),
    (row) =>
      named(row).filter(
        (each) =>
          entered(each) && samePlace(row, each) && (row.fields.endpoint ? mayMove(each) : listing(each.id) === 'here'),
      ),
    (row) => named(row).filter((each) => entered(each) && eitherLacksEnvironment(row, each) && !otherPlace(row, each)),
    (row) =>
      (row.fields.endpoint ? index.get(`at ${row.fields.endpoint.key}`) : [])?.filter(
        (each) => sameEnvironment(row, each) || eitherLacksEnvironment(row, each),
      ),
    (row) =>
      (row.fields.repository ? index.get(`in ${row.fields.repository}`) : [])?.filter(
        (each) => listing(each.id) === 'here' && sameEnvironment(row, each) && !otherPlace(row, each),
      ),
    (row) => (row.fields.endpoint || row.fields.repository ? [] : named(row).filter((each) => !entered(each))),
  ];
  const matches = new Array<Component | undefined>(rows.length).fill(undefined);
  const taken = new Set<Component>();
  for (const clue of clues) {
    rows.forEach((row, at) => {
      if (matches[at]) return;
      const [only, ...others] =
        clue(row)?.filter((each) => !taken.has(each) && (each.id === row.id || sameRole(row, each))) ?? [];
      if (!only || others.length > 0) return;
      matches[at] = only;
      taken.add(only);
    });
  }
  return matches;
}

function sameRole({ kind }: RowToMatch, component: Component): boolean {
  return !kind || hasRole(component, 'server') === hasRole({ kind }, 'server');
}

function sameEnvironment({ fields }: RowToMatch, { environment }: Component): boolean {
  return nameKey(fields.environment ?? '') === nameKey(environment ?? '');
}

function eitherLacksEnvironment({ fields }: RowToMatch, { environment }: Component): boolean {
  return !fields.environment || !environment;
}

function samePlace({ fields }: RowToMatch, { declared }: Component): boolean {
  if (fields.endpoint || declared.endpoint) return fields.endpoint?.key === declared.endpoint?.key;
  return Boolean(fields.repository) && fields.repository === declared.repository;
}

function otherPlace({ fields }: RowToMatch, { declared }: Component): boolean {
  return Boolean(fields.endpoint && declared.endpoint) && fields.endpoint?.key !== declared.endpoint?.key;
}

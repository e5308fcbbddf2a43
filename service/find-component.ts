import { distance } from 'fastest-levenshtein';
import { UserError } from '../model/errors.ts';
import type { Component } from '../model/estate.ts';
import { nameKey } from '../model/keys.ts';
import { append, unique } from '../model/lists.ts';
import type { Role } from '../model/vocabulary.ts';
import { listed } from '../model/wording.ts';

export type Named = Pick<Component, 'id' | 'aliases' | 'name' | 'kind' | 'environment' | 'url' | 'state'>;

interface Among<Each extends Named> {
  components: Each[];
}

const indexes = new WeakMap<Named[], Map<string, Named[]>>();

/** The name to type for a component where several share one. */
export function fullName({ name, environment }: Pick<Component, 'name' | 'environment'>): string {
  return environment ? `${name}@${environment}` : name;
}

export function hasRole({ kind }: Pick<Component, 'kind'>, role: Role): boolean {
  return kind === 'gateway' || (kind === 'server') === (role === 'server');
}

/** All that answer to an id, alias, name, `name@environment` or URL. */
export function componentsNamed<Each extends Named>({ components }: Among<Each>, text: string, role?: Role): Each[] {
  let index = indexes.get(components) as Map<string, Each[]> | undefined;
  if (!index) {
    index = new Map();
    for (const each of components) {
      const names = [each.name, fullName(each), each.url ?? each.name].map(nameKey);
      for (const key of unique([...each.aliases, ...names])) append(index, key, each);
    }
    indexes.set(components, index);
  }
  const found = (index.get(text) ?? index.get(nameKey(text)) ?? []).filter((each) => !role || hasRole(each, role));
  const byId = found.filter(({ id }) => id === text);
  const inUse = found.filter(({ state }) => state !== 'gone' && state !== 'retired');
  return [byId, inUse].find((narrower) => narrower.length > 0) ?? found;
}

/** The one component that a person means, or an error that lists the near matches. */
export function findComponent<Each extends Named>(estate: Among<Each>, text: string, role?: Role): Each {
  const [first, ...others] = componentsNamed(estate, text, role);
  if (first && others.length === 0) return first;
  if (first) {
    const matches = [first, ...others];
    const names = matches.map(fullName);
    const choices =
      unique(names).length === names.length && !names.includes(text) ? names : matches.map(({ id }) => id);
    throw new UserError(`"${text}" is ambiguous: it matches ${listed(choices, 8)}.`);
  }
  const candidates = estate.components.filter((each) => !role || hasRole(each, role)).map(({ name }) => name);
  throw new UserError(`No ${role ?? 'component'} is named "${text}"${nearMatches(text, candidates)}.`);
}

/** A clause to end an error with, or nothing where no name is close. */
export function nearMatches(text: string, names: readonly string[]): string {
  const wanted = nameKey(text);
  const near = unique(names)
    .map((name) => ({ name, apart: nameKey(name).includes(wanted) ? 1 : distance(wanted, nameKey(name)) }))
    .filter(({ apart }) => apart <= Math.max(2, wanted.length / 3))
    .sort((left, right) => left.apart - right.apart)
    .slice(0, 5);
  return near.length > 0 ? `; near matches: ${near.map(({ name }) => name).join(', ')}` : '';
}

import { nameKey } from '../../model/keys.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Era } from '../../model/vocabulary.ts';
import { matchingComponents } from './components.ts';
import { valuesInUse } from './overview.ts';
import { sourceListing } from './sources.ts';

export interface SearchHit {
  about: 'component' | 'owner' | 'deprecation' | 'gate' | 'source';
  key: string;
  title: string;
  detail: string;
  era?: Era;
}

const mostOfAKind = 4;
const mostComponents = 8;

/** The best few matches of each kind, and how many components match in all. */
export function searchEstate(result: AuditResult, q: string): { hits: SearchHit[]; components: number } {
  const wanted = nameKey(q);
  const words = wanted.split(' ');
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const detail = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' · ');
  const closeness = (name: string): number =>
    [name === wanted, name.startsWith(wanted), matches(name), true].indexOf(true);
  const components = matchingComponents(result, { q })
    .map((component) => ({ component, rank: closeness(component.name.toLowerCase()) }))
    .sort((left, right) => left.rank - right.rank);

  const hits: SearchHit[] = [
    ...components.slice(0, mostComponents).map(
      ({ component: { id, name, kind, environment, owner, era } }): SearchHit => ({
        about: 'component',
        key: id,
        title: name,
        detail: detail(kind, environment, owner),
        era,
      }),
    ),
    ...valuesInUse(result)
      .owner.filter(matches)
      .slice(0, mostOfAKind)
      .map((owner): SearchHit => ({ about: 'owner', key: owner, title: owner, detail: 'Their components' })),
    ...result.deprecations
      .filter(({ title, component, feature }) => matches(`${title} ${feature} ${component}`))
      .slice(0, mostOfAKind)
      .map(
        ({ id, title, component, owner }): SearchHit => ({
          about: 'deprecation',
          key: id,
          title: `${title} in ${component}`,
          detail: owner ?? 'No owner',
        }),
      ),
    ...result.gates
      .filter(({ subject }) => matches(subject))
      .slice(0, mostOfAKind)
      .map(
        ({ id, subject, kind, environment, open }): SearchHit => ({
          about: 'gate',
          key: id,
          title: subject,
          detail: detail(kind, environment, open ? 'open' : 'closed'),
        }),
      ),
    ...sourceListing(result)
      .matching({ q })
      .slice(0, mostOfAKind)
      .map(
        ({ key, locator, kind, machine }): SearchHit => ({
          about: 'source',
          key,
          title: locator,
          detail: detail(kind, machine),
        }),
      ),
  ];
  return { hits, components: components.length };
}

import { knowledgeDate, modernRevision } from '../../knowledge/revisions.ts';
import { lookUp, type SdkLookup } from '../../knowledge/sdk-lookup.ts';
import type { ModernState, SdkRange, Side } from '../../knowledge/sdks.ts';
import { unique } from '../../model/lists.ts';
import type { SdkVersion } from '../../model/scan.ts';
import { type Role, roles } from '../../model/vocabulary.ts';

export interface SdkDescription {
  roles: Role[];
  /** Within reach, opt-ins included. For a declared range, those that every version in it reaches. */
  revisions: string[] | null;
  known: SdkLookup['known'];
  summary: string;
}

const stateWords: Record<ModernState, string> = {
  no: 'legacy only',
  'opt-in': `legacy unless it opts in to ${modernRevision}`,
  default: 'both eras by default',
  only: `${modernRevision} only by default`,
  'pass-through': `relays ${modernRevision} without translating`,
  inherited: 'decided by the SDK under it',
  unknown: 'not established',
  'n/a': 'no such transport',
};

/** What a package can speak. What a project does speak also depends on its code. */
export function describeSdk(version: SdkVersion): SdkDescription {
  const found = lookUp(version);
  const { sdk, known, ranges, settled } = found;
  return {
    roles: ranges.length > 0 ? roles.filter((role) => ranges.some((range) => range[role])) : (sdk?.roles ?? []),
    revisions: settled ? commonRevisions(ranges) : null,
    known,
    summary: summarise(found),
  };
}

function commonRevisions(ranges: SdkRange[]): string[] | null {
  if (ranges.some(({ revisions }) => !revisions)) return null;
  return ranges[0]?.revisions?.filter((one) => ranges.every(({ revisions }) => revisions?.includes(one))) ?? null;
}

function summarise({ sdk, known, ranges, settled, lastKnown }: SdkLookup): string {
  if (!sdk) return 'In-house wrapper: decided by the SDK under it.';
  const newest = ranges.at(-1);
  if (settled && newest) {
    const words = rangeWords(newest);
    return `${words.charAt(0).toUpperCase()}${words.slice(1)}${known === 'known' ? '' : ', in every version allowed'}.`;
  }
  if (known === 'unresolved') return 'Depends on the version installed: commit a lockfile or pin the version.';
  const hint = lastKnown ? ` Last known state: ${rangeWords(lastKnown)}.` : '';
  return known === 'newer'
    ? `Newer than ${sdk.checkedThrough}, the last version checked by ${knowledgeDate}.${hint}`
    : `This version has not been checked.${hint}`;
}

function rangeWords(range: SdkRange): string {
  const sides = roles.flatMap((role) => (range[role] ? [{ role, words: sideWords(range[role]) }] : []));
  if (sides.length === 0) return 'shared types, which do not decide the era';
  const distinct = unique(sides.map(({ words }) => words));
  return (distinct.length === 1 ? distinct : sides.map(({ role, words }) => `as a ${role}, ${words}`)).join('; ');
}

function sideWords({ modern: { stdio, http } }: Side): string {
  if (stdio === http || stdio === 'n/a') return stateWords[http];
  return http === 'n/a' ? stateWords[stdio] : `${stateWords[http]} over HTTP and ${stateWords[stdio]} over stdio`;
}

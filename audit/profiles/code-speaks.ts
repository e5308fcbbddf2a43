import type { Speaks, Support } from '../../model/profile.ts';
import type { Signal } from '../../model/scan.ts';

export type Channel = 'http' | 'stdio';

export function isOn(channel: Channel, { transport }: Pick<Signal, 'transport'>): boolean {
  return transport === null || (transport === 'stdio') === (channel === 'stdio');
}

export function placeOf({ match, file, line }: Signal): string {
  return `${match} at ${file}:${line}`;
}

export function legacyOnly(reason: string): Speaks {
  return { legacy: 'yes', modern: 'no', revisions: null, reason };
}

export function agreedSupport(all: Pick<Speaks, 'legacy' | 'modern'>[]): Pick<Speaks, 'legacy' | 'modern'> {
  const agreedOn = (era: 'legacy' | 'modern'): Support => {
    const first = all[0]?.[era] ?? 'unknown';
    return all.every((one) => one[era] === first) ? first : 'unknown';
  };
  return { legacy: agreedOn('legacy'), modern: agreedOn('modern') };
}

/** What holds for every one of several parts. Where they differ, it is not known which part a peer will meet. */
export function agreed(all: Speaks[]): Speaks {
  const support = agreedSupport(all);
  const revisions = all.every((one) => one.revisions)
    ? (all[0]?.revisions?.filter((revision) => all.every((one) => one.revisions?.includes(revision))) ?? null)
    : null;
  const typical = all.find(({ legacy, modern }) => legacy === support.legacy && modern === support.modern);
  if (typical) return { ...support, revisions, reason: typical.reason };
  const [first] = all;
  const other = all.find(({ legacy, modern }) => legacy !== first?.legacy || modern !== first.modern);
  const clause = (one: Speaks | undefined): string => one?.reason.replace(/\.$/, '') ?? '';
  return {
    ...support,
    revisions: null,
    reason: `Its parts differ, so only a test can tell: ${clause(first)}; ${clause(other)}.`,
  };
}

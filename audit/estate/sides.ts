import { isModernRevision } from '../../knowledge/revisions.ts';
import type { Side } from '../../model/estate.ts';
import { unique } from '../../model/lists.ts';
import type { Seen } from '../../model/observation.ts';
import { eraOf, type Profile, type Speaks, type Support, supportIn, unknownSpeaks } from '../../model/profile.ts';
import { dayOf, freshDays, isFresh, latest } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Evidence, Instant, Transport } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';

/** Turns each kind of evidence about one party into a `Side`. */

export function sideOf(
  speaks: Speaks,
  evidence: Evidence[],
  transports: Transport[] = [],
  since: Instant | null = null,
): Side {
  const { legacy, modern, revisions, reason } = speaks;
  return {
    legacy,
    modern,
    revisions,
    reason,
    era: eraOf(speaks),
    basis: evidence[0]?.basis ?? null,
    transports,
    since,
    evidence,
  };
}

export function unknownSide(reason: string, evidence: Evidence[] = []): Side {
  return sideOf(unknownSpeaks(reason), evidence);
}

function saysSomething({ legacy, modern, era }: Side): boolean {
  return legacy !== 'unknown' || modern !== 'unknown' || era === 'mixed';
}

export function unlessStale(side: Side, now: Instant, remedy: string): Side {
  const stale = side.evidence.find(({ at }) => !isFresh(at, now));
  if (!stale) return side;
  const reason = `Its evidence, of ${dayOf(stale.at)}, is more than ${freshDays} days old: ${remedy}.`;
  return { ...unknownSide(reason, side.evidence), since: side.since };
}

/** A scan's word, or a person's where that says more. One that a scan contradicted stays void once the scan is stale. */
export function scannedOrEntered(scanned: Side | null, entered: Side | null, now: Instant): Side | null {
  if (!scanned) return entered;
  const current = unlessStale(scanned, now, 'scan its source again');
  if (!entered || current.era !== 'unknown' || !agreesWith(entered, scanned)) return current;
  return saysSomething(entered) ? { ...entered, since: scanned.since } : current;
}

export function agreesWith(side: Side, partlyKnown: Side): boolean {
  return (['legacy', 'modern'] as const).every(
    (era) => partlyKnown[era] === 'unknown' || partlyKnown[era] === side[era],
  );
}

/** The first that settles the era; else the first that says anything. */
export function mostTelling(sides: readonly Side[]): Side | null {
  return sides.find(({ era }) => era !== 'unknown') ?? sides.find(saysSomething) ?? sides[0] ?? null;
}

/** What a profile says for one transport, or with none given, for all that it is seen to use. */
export function speaksOver(profile: Profile, transport: Transport | null): Speaks {
  if (transport) return transport === 'stdio' ? profile.stdio : profile.http;
  const usesStdio = profile.transports.includes('stdio');
  const usesHttp = profile.transports.some((each) => each !== 'stdio');
  if (usesStdio !== usesHttp) return usesStdio ? profile.stdio : profile.http;
  if (!usesHttp || eraOf(profile.http) === eraOf(profile.stdio)) return profile.http;
  return {
    ...agreed([profile.http, profile.stdio]),
    reason: `Over HTTP: ${profile.http.reason} Over stdio: ${profile.stdio.reason}`,
  };
}

export function probedSide({ body, id, lastAt, firstAt, changed }: Seen<'probe'> | Seen<'probe-gap'>): Side {
  const support = { ...supportIn(body.era), ...(body.knownToWork && { [body.knownToWork]: 'yes' }) };
  // A quick probe does not ask for the older revisions, so its list is not the whole.
  const revisions = body.quick || body.era === 'unknown' || body.versions.length === 0 ? null : body.versions;
  const evidence: Evidence = {
    basis: 'tested',
    at: lastAt,
    summary: `Probe of ${body.target}: ${body.reason}`,
    observation: id,
  };
  const transports = body.transport === 'http (unspecified)' ? [] : [body.transport];
  const since = changed && body.era !== 'unknown' ? firstAt : null;
  return { ...sideOf({ ...support, revisions, reason: body.reason }, [evidence], transports, since), era: body.era };
}

export function testedSide({ body, id, lastAt, firstAt, changed }: Seen<'client-test'>): Side {
  const evidence: Evidence = { basis: 'tested', at: lastAt, summary: `Client test: ${body.reason}`, observation: id };
  return sideOf(
    { ...supportIn(body.era), revisions: null, reason: body.reason },
    [evidence],
    [],
    changed ? firstAt : null,
  );
}

/** A client that can speak 2026-07-28 opens with it, so one seen only on the old handshake is legacy. */
export function observedSide(traffic: readonly TrafficTotal[]): Side | null {
  const told = traffic.filter(({ era }) => era !== 'unknown');
  const at = latest(told.map(({ lastAt }) => lastAt));
  if (!at) return null;
  const seen = unique(told.map(({ era }) => era)).sort();
  const reason = `Its traffic is ${listed(seen)}.`;
  const speaks: Speaks = {
    legacy: seen.includes('legacy') ? 'yes' : 'unknown',
    modern: seen.includes('modern') ? 'yes' : 'no',
    revisions: null,
    reason,
  };
  return sideOf(speaks, [{ basis: 'observed', at, summary: reason }]);
}

export function speaksRevisions(revisions: string[]): Pick<Speaks, 'legacy' | 'modern'> {
  return {
    legacy: revisions.every(isModernRevision) ? 'no' : 'yes',
    modern: revisions.some(isModernRevision) ? 'yes' : 'no',
  };
}

/** One side for a component that is several things: its endpoints, projects or installs. */
export function combinedSide(sides: readonly Side[], whereTheyDiffer: 'mixed' | 'unknown'): Side | null {
  const [first] = sides;
  if (!first || sides.length === 1) return first ?? null;
  const eras = unique(sides.map(({ era }) => era)).sort();
  const reason = eras.length === 1 ? first.reason : `Its parts differ: some are ${listed(eras, 5)}.`;
  const evidence = sides.flatMap((side) => side.evidence);
  const transports = unique(sides.flatMap((side) => side.transports));
  const side = sideOf({ ...agreed(sides), reason }, evidence, transports, latest(sides.map(({ since }) => since)));
  return { ...side, era: eras.length === 1 ? first.era : eras.includes('unknown') ? 'unknown' : whereTheyDiffer };
}

function agreed(all: readonly Speaks[]): Omit<Speaks, 'reason'> {
  const on = (era: 'legacy' | 'modern'): Support => {
    const [support = 'unknown', ...others] = new Set(all.map((speaks) => speaks[era]));
    return others.length === 0 ? support : 'unknown';
  };
  const shared = all[0]?.revisions?.filter((revision) => all.every(({ revisions }) => revisions?.includes(revision)));
  return { legacy: on('legacy'), modern: on('modern'), revisions: shared?.length ? shared : null };
}

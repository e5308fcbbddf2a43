import { isModernRevision } from '../../knowledge/revisions.ts';
import type { Integration, Route } from '../../model/estate.ts';
import { groupBy, lastBy } from '../../model/lists.ts';
import type { Judgement } from '../../model/matrix.ts';
import { isFresh } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { predict } from './predict.ts';

/** What a pairing test or traffic showed the two really doing. */
export interface Witness extends Judgement {
  at: Instant;
  era: TrafficTotal['era'];
}

/** A client that falls back is refused and served within moments, in either order in a log. */
const fallbackMilliseconds = 60_000;

/** What still counts: the pairing test, and the last outcome for each version of the caller in traffic. */
export function witnessesOf({ test, traffic, routes }: Integration, now: Instant): Witness[] {
  if (!test && traffic.length === 0) return [];
  const versions = groupBy(traffic, ({ caller, callerVersion }) => `${caller} ${callerVersion}`);
  const witnesses = [...versions.values()].flatMap(lastOutcome);
  if (test) witnesses.unshift(testOutcome(test));
  return witnesses.filter((witness) => isFresh(witness.at, now) && !routes.some((route) => overtakes(route, witness)));
}

/** A failure stands unless evidence of the other kind has since shown the pairing to work. */
export function decidingWitness(witnesses: readonly Witness[]): Witness | undefined {
  const working = witnesses.filter(({ verdict }) => verdict === 'works');
  const isMended = (failure: Witness): boolean =>
    working.some(({ basis, at }) => basis !== failure.basis && at > failure.at);
  return (
    witnesses.find((each) => each.verdict === 'breaks' && !isMended(each)) ??
    working.find(({ basis }) => basis === 'tested') ??
    lastBy(working, ({ at }) => at)
  );
}

function testOutcome({ body: { outcome, reason, revision }, lastAt }: NonNullable<Integration['test']>): Witness {
  const era = revision ? (isModernRevision(revision) ? 'modern' : 'legacy') : 'unknown';
  return {
    verdict: outcome,
    basis: 'tested',
    reason,
    revision,
    fix: outcome === 'works' ? null : retest,
    at: lastAt,
    era,
  };
}

const retest: Judgement['fix'] = { side: 'client', change: 'Give the two a revision in common, then test them again.' };

function lastOutcome(totals: TrafficTotal[]): Witness[] {
  const served = lastBy(totals, ({ lastServedAt }) => lastServedAt ?? '');
  const refused = lastBy(totals, ({ lastRefusedAt }) => lastRefusedAt ?? '');
  const servedAt = served?.lastServedAt;
  const refusedAt = refused?.lastRefusedAt;
  if (refusedAt && (!servedAt || Date.parse(refusedAt) - Date.parse(servedAt) > fallbackMilliseconds)) {
    const reason = `Traffic shows the server refusing this client’s ${refused.revision ?? refused.era} calls.`;
    return [
      { verdict: 'breaks', basis: 'observed', reason, revision: null, fix: retest, at: refusedAt, era: refused.era },
    ];
  }
  if (!servedAt) return [];
  const { revision, era } = served;
  const under = revision ?? (era === 'unknown' ? 'a revision that it does not record' : `a ${era} revision`);
  const reason = `Traffic shows the server serving this client under ${under}.`;
  return [{ verdict: 'works', basis: 'observed', reason, revision, fix: null, at: servedAt, era }];
}

/** A side has changed since, or a later test of that side alone rules the outcome out. */
function overtakes(route: Route, { at, era, verdict }: Witness): boolean {
  const { client, server } = route;
  return [client, server].some((side) => {
    if (side.since && side.since > at) return true;
    if (side.basis !== 'tested' || !side.evidence.some((each) => each.at > at)) return false;
    // A call of no recorded era may have been served in the one that the side has since been found to lack.
    if (era === 'unknown') return verdict === 'works' && predict(route).verdict === 'breaks';
    return verdict === 'works' ? side[era] === 'no' : side === server && side[era] === 'yes';
  });
}

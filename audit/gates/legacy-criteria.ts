import { modernRevision } from '../../knowledge/revisions.ts';
import type { Component, EndpointState } from '../../model/estate.ts';
import type { CriterionId, Finding, RolloutCriterionId } from '../../model/gate.ts';
import { compareText, groupBy, lastBy, unique } from '../../model/lists.ts';
import type { Cell } from '../../model/matrix.ts';
import { addDays, dayMilliseconds, dayOf, freshDays, isFresh } from '../../model/time.ts';
import type { TrafficPeriod, TrafficTotal } from '../../model/traffic.ts';
import type { Evidence, Instant } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import { combine, found, untested } from './findings.ts';
import { pairingsFinding } from './pairings-criterion.ts';
import { evidenceOf, probeLapse } from './proof.ts';
import { eraFault } from './server-criteria.ts';

/** A week takes in the weekly jobs. The record must be at least this long, and end at most this long ago. */
const quietDays = 7;

/** `cells` are the server's as they would be without legacy. */
export function legacyFindings(
  server: Component,
  cells: readonly Cell[],
  now: Instant,
): Record<Exclude<CriterionId, RolloutCriterionId>, Finding> {
  const probes = (server.endpoints.length > 0 ? server.endpoints : [null]).map(servesModern);
  const [fault] = eraFault(server);
  return {
    'serves-modern': fault ?? combine(probes),
    'clients-moved': pairingsFinding(cells, true),
    'legacy-traffic': legacyTraffic(server, now),
  };
}

function servesModern(state: EndpointState | null): Finding {
  const lapse = probeLapse(state);
  if (lapse || !state?.probe) return lapse ?? combine([]);
  const evidence = [evidenceOf(state.probe)];
  const era = state.probe.body.checks.find(({ id }) => id === 'negotiation.era');
  if (era?.status === 'pass') return found('pass', `A full probe found that it serves ${modernRevision}.`, evidence);
  const detail = era?.detail ?? state.probe.body.reason;
  if (!era || era.status === 'unknown') return untested(detail, 'Probe the server again.', evidence);
  return found('fail', detail, evidence, `Serve ${modernRevision} on every replica.`);
}

const unrecorded = untested(
  'No recent traffic is on record, so nothing shows who still calls with legacy.',
  `Import at least ${quietDays} days of its logs, or record them with tap.`,
);

function legacyTraffic({ traffic, trafficPeriods, endpoints }: Component, now: Instant): Finding {
  const legacy = traffic.filter(({ era }) => era === 'legacy');
  const recent = legacy.filter(({ lastAt }) => isFresh(lastAt, now));
  if (recent.length > 0) {
    const last = dayOf(lastBy(recent, ({ lastAt }) => lastAt)?.lastAt ?? now);
    const detail = `Legacy calls came from ${listed(unique(recent.map(callerOf)))}, the last on ${last}.`;
    return found(
      'fail',
      detail,
      recent.map(callsEvidence),
      `Move the legacy callers, then let ${freshDays} days pass without a legacy call.`,
    );
  }
  const unclear = traffic.filter(({ era, lastAt }) => era === 'unknown' && isFresh(lastAt, now));
  if (unclear.length > 0) {
    const next = 'Log the MCP-Protocol-Version header, and import the logs again.';
    return untested('Some recent calls do not show their era.', next, unclear.map(callsEvidence));
  }
  const doubts = trafficPeriods.flatMap(({ doubt, to }) => (doubt && isFresh(to, now) ? doubt : []));
  if (doubts[0])
    return untested(doubts[0], 'Import the whole log and name its server, or check by hand what was left out.');
  const periods = groupBy(trafficPeriods, ({ endpoint }) => endpoint);
  const keys = unique([...endpoints.map(({ endpoint }) => endpoint.key), ...periods.keys()]);
  return keys.length > 0 ? combine(keys.map((key) => silence(periods.get(key) ?? [], now))) : unrecorded;
}

function silence(periods: readonly TrafficPeriod[], now: Instant): Finding {
  const recent = periods.filter(({ to }) => isFresh(to, now)).sort((left, right) => compareText(left.from, right.from));
  const start = Date.parse(addDays(dayOf(now), -freshDays));
  let [covered, reached] = [0, start];
  for (const { from, to } of recent) {
    covered += Math.max(0, Date.parse(to) - Math.max(reached, Date.parse(from)));
    reached = Math.max(reached, Date.parse(to));
  }
  if (!recent[0]) return unrecorded;
  const end = new Date(reached).toISOString();
  const span = `${dayOf(recent[0].from)} to ${dayOf(end)}`;
  const evidence: Evidence[] = [{ basis: 'observed', at: end, summary: `Traffic recorded from ${span}` }];
  if (covered >= quietDays * dayMilliseconds && dayOf(end) >= addDays(dayOf(now), -quietDays)) {
    return found('pass', `No recent legacy call is in the traffic recorded from ${span}.`, evidence);
  }
  const days = counted(Math.floor(covered / dayMilliseconds), 'whole day');
  const next = `Import at least ${quietDays} days of logs, reaching into the last ${quietDays} days.`;
  return untested(`No recent legacy call was seen, but the record covers only ${days}, ${span}.`, next, evidence);
}

function callerOf({ caller }: TrafficTotal): string {
  return caller ?? 'an unnamed caller';
}

function callsEvidence(total: TrafficTotal): Evidence {
  return { basis: 'observed', at: total.lastAt, summary: `${counted(total.calls, 'call')} from ${callerOf(total)}` };
}

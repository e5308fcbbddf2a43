import { clientProof, evidenceOf, planProof, probeProof } from '../../audit/gates/proof.ts';
import { isServer, isServing } from '../../audit/in-use.ts';
import type { CheckResult } from '../../model/check.ts';
import type { Component, SourceState } from '../../model/estate.ts';
import type { Finding } from '../../model/gate.ts';
import { groupBy, unique } from '../../model/lists.ts';
import type { Seen } from '../../model/observation.ts';
import { dayOf, freshDays, isFresh } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import type { CheckRun, Unexamined } from '../../reports/report.ts';
import { nameIn } from '../../reports/table.ts';

type Run = Seen<'probe' | 'probe-gap' | 'verify' | 'client-test'>;

export function runsOf(component: Component, now: Instant): CheckRun[] {
  const runOf = (seen: Run | null, outdated: boolean): CheckRun[] => {
    if (!seen) return [];
    const { body, id, lastAt } = seen;
    const checks = outdated ? body.checks.map((check) => lapsed(check, lastAt)) : body.checks;
    return [
      { component, observation: id, evidence: evidenceOf(seen), checks, sdk: 'sdk' in body ? body.sdk : undefined },
    ];
  };
  return [
    ...component.endpoints.flatMap((state) => [
      ...runOf(state.probe, !state.current),
      ...runOf(state.gap, state.gap !== null && !isFresh(state.gap.lastAt, now)),
      ...runOf(state.verify, state.verify !== null && planProof(state, probeProof(state), now).outdated),
    ]),
    ...runOf(component.clientTest, clientProof(component, now).outdated),
  ];
}

/** What did not pass is still listed. The rest is counted as unknown, under the one cause. */
function lapsed(check: CheckResult, at: Instant): CheckResult {
  const wasFault = check.status === 'fail' || check.status === 'warn';
  return {
    ...check,
    status: 'unknown',
    detail: `Out of date: on ${dayOf(at)} it was "${check.status}". ${check.detail}`,
    rootCause: wasFault ? undefined : 'out-of-date',
  };
}

export function unexaminedIn(inUse: readonly Component[], sources: readonly SourceState[], now: Instant): Unexamined[] {
  const servers = inUse.filter(isServing);
  const clients = inUse.filter((component) => !isServer(component));
  const lapses = (findings: (Finding | null)[]): string[] =>
    unique(findings.flatMap((finding) => (finding ? `${finding.detail} ${finding.next}` : [])));
  const statesOf = ({ endpoints }: Component) => (endpoints.length > 0 ? endpoints : [null]);
  return [
    ...sources.flatMap((source) => sourceGaps(source, now)),
    ...gaps('Behaviour on the wire', servers, (server) =>
      lapses(statesOf(server).map((state) => probeProof(state).lapse)),
    ),
    ...gaps('Era', clients, ({ era, side }) => (era === 'unknown' ? [side.reason] : [])),
    ...gaps('Source code', inUse, ({ sourceRead }) =>
      sourceRead ? [] : ['No source code was read, so a deprecated feature may be in use unseen.'],
    ),
    ...gaps('Handles, retries, tasks and input', servers, (server) =>
      lapses(statesOf(server).map((state) => planProof(state, { ...probeProof(state), lapse: null }, now).lapse)),
    ),
    ...gaps('Client behaviour', clients, (client) => lapses([clientProof(client, now).lapse])),
    ...gaps('Real traffic', servers, ({ trafficPeriods }) =>
      trafficPeriods.some(({ to }) => isFresh(to, now))
        ? []
        : [`No traffic was recorded in the last ${freshDays} days, so there may be callers that are not listed.`],
    ),
  ];
}

const namesInRow = 40;

/** Components that lack the same evidence for the same reason share rows. Every one is named. */
function gaps(what: string, components: readonly Component[], whyOf: (each: Component) => string[]): Unexamined[] {
  const each = components.flatMap((component) =>
    whyOf(component).map((why) => ({ why, name: nameIn(component.name, component.environment) })),
  );
  return [...groupBy(each, ({ why }) => why)].flatMap(([why, named]) =>
    Array.from({ length: Math.ceil(named.length / namesInRow) }, (_, row) => {
      const names = named.slice(row * namesInRow, (row + 1) * namesInRow).map(({ name }) => name);
      return { subject: listed(names, namesInRow), what, why };
    }),
  );
}

function sourceGaps({ source: { locator: subject }, scan, gap }: SourceState, now: Instant): Unexamined[] {
  const age = scan && !isFresh(scan.lastAt, now) && `Its last scan is more than ${freshDays} days old.`;
  const why = gap?.body.reason ?? (scan ? age : 'It has not been scanned.');
  const files = [...groupBy(scan?.body.problems ?? [], ({ reason }) => reason)].map(([reason, problems]) => ({
    subject,
    what: `${counted(problems.length, 'file')}: ${listed(
      problems.map(({ file }) => file),
      namesInRow,
    )}`,
    why: reason,
  }));
  return why ? [{ subject, what: 'The whole source', why }, ...files] : files;
}

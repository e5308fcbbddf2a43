import { clientChecks } from '../../knowledge/checks/client.ts';
import { caseIds } from '../../knowledge/client-cases.ts';
import { modernRevision } from '../../knowledge/revisions.ts';
import type { CheckResult } from '../../model/check.ts';
import { unique, uniqueBy } from '../../model/lists.ts';
import { at, metaPrefix, resultOf } from '../../model/reply.ts';
import type { Turn } from '../../model/stage.ts';
import type { ClientFindings } from '../../model/trial.ts';
import type { Json } from '../../model/vocabulary.ts';
import { dependsOn, notApplicable, type Outcome, unknown } from '../checks/outcome.ts';
import { judgeRequests } from '../client-checks/judge-requests.ts';
import { requestRules } from '../client-checks/request-rules.ts';
import { authChecks } from './auth.ts';
import { cacheChecks } from './cache.ts';
import { credentialTrace } from './credential-trace.ts';
import { eraOfClient, workedIn } from './era.ts';
import { flowChecks } from './flows.ts';
import { negotiationChecks } from './negotiation.ts';
import { notExercised, requestsIn, type Trial } from './runs.ts';
import { turnsFor } from './sign-in.ts';
import { transportChecks } from './transport.ts';

const eraCheck = 'negotiation.client-era';
const modernChecks = { ...negotiationChecks, ...transportChecks, ...flowChecks, ...cacheChecks };

/** The rows that show in single requests, each with the first request that led to it. */
function fromRequests(turns: readonly Turn[]): Map<string, Outcome> {
  const results = judgeRequests(turns.flatMap(({ facts }) => facts ?? []));
  return new Map(
    results.map(({ id, status, detail }) => {
      const isShown = status !== 'unknown' && status !== 'not-applicable';
      const shown = isShown && turns.find(({ facts }) => facts && requestRules[id]?.(facts).detail === detail);
      return [id, { status, detail, exchanges: shown ? [shown.id] : [] }];
    }),
  );
}

function checksOf(trial: Trial, reason: string): CheckResult[] {
  const { runs } = trial;
  const era = workedIn(runs.dual);
  const passing = fromRequests(caseIds.flatMap((id) => runs[id]?.turns ?? []));
  passing.set(eraCheck, fromRequests(runs.dual.turns).get(eraCheck) as Outcome);
  const judge = (id: string): Outcome => {
    const seen = passing.get(id);
    if (!era) {
      if (id === eraCheck) return unknown(reason, requestsIn(runs.dual).at(-1));
      return seen?.status === 'fail' ? seen : dependsOn(eraCheck);
    }
    const staged = seen ?? authChecks[id]?.(trial) ?? (era === 'modern' ? modernChecks[id]?.(trial) : undefined);
    if (staged) return staged;
    return workedIn(runs['modern-only'])
      ? notExercised('it prefers initialize, and this case is staged in both eras')
      : notApplicable('It applies to modern requests only.');
  };
  return clientChecks.map(({ id }) => ({ id, ...judge(id) }));
}

export function identityIn(messages: readonly Json[]): ClientFindings['identity'] {
  const info = messages
    .map((each) => at(each, 'params', 'clientInfo') ?? at(each, 'params', '_meta', `${metaPrefix}clientInfo`))
    .find(Boolean);
  const [name, version] = [at(info, 'name'), at(info, 'version')];
  return typeof name === 'string' && name.trim() ? { name, version: typeof version === 'string' ? version : '' } : null;
}

function versionsIn({ runs }: Trial): string[] {
  const versions = Object.values(runs).flatMap((run) => {
    const era = workedIn(run);
    if (era !== 'legacy') return era ? modernRevision : [];
    return requestsIn(run, 'initialize').flatMap((turn) => resultOf(turn)?.protocolVersion ?? []);
  });
  return unique(versions.map(String)).sort();
}

/** Only what it uses unprovoked, and where it had the choice. */
function featuresIn({ runs }: Trial): ClientFindings['features'] {
  const used = runs.dual.turns.flatMap(({ features = [] }) =>
    features.map((feature) => ({ feature, detail: 'It declared or used this against a staged server.' })),
  );
  const registered = turnsFor(runs['sign-in'], 'register').map(() => ({
    feature: 'dcr' as const,
    detail: 'It registered dynamically with a staged issuer.',
  }));
  return uniqueBy([...used, ...registered], ({ feature }) => feature);
}

/** Says nothing of ports, times or credentials, so an unchanged client gets the same findings. */
export function judgeClient(trial: Trial): ClientFindings {
  const { era, reason } = eraOfClient(trial);
  return {
    era,
    reason,
    transport: trial.transport,
    versions: versionsIn(trial),
    identity: identityIn(trial.runs.dual.turns.map(({ request }) => request.body)),
    features: featuresIn(trial),
    checks: checksOf(trial, reason),
    credentialTrace: credentialTrace(trial),
  };
}

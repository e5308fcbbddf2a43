import { modernRevision } from '../../knowledge/revisions.ts';
import type { DeprecationItem } from '../../model/deprecation.ts';
import type { Component, EndpointState } from '../../model/estate.ts';
import type { Finding, RolloutCriterionId } from '../../model/gate.ts';
import type { Cell } from '../../model/matrix.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { isReliedOn } from '../in-use.ts';
import { required } from './check-map.ts';
import { ownership, sourceCoverage } from './deprecation-criterion.ts';
import { about, combine, found, untested } from './findings.ts';
import { pairingsFinding } from './pairings-criterion.ts';
import { failureIn, judgeChecks, type Proof, planProof, probeLapse, probeProof } from './proof.ts';

export interface ServerFacts {
  server: Component;
  cells: readonly Cell[];
  items: readonly DeprecationItem[];
  clients: readonly { name: string; test: Proof }[];
  now: Instant;
}

/** Null stands in for the endpoint of a server that has none. */
interface Tested {
  state: EndpointState | null;
  probe: Proof;
  plan: Proof;
}

export function testedEndpoints({ endpoints }: Component, now: Instant): Tested[] {
  return (endpoints.length > 0 ? endpoints : [null]).map((state) => {
    const probe = probeProof(state);
    return { state, probe, plan: planProof(state, probe, now) };
  });
}

/** Every endpoint of the server has to meet a criterion, and no client of it may have failed a check that bears on it. */
export function serverFindings({
  server,
  cells,
  items,
  clients,
  now,
}: ServerFacts): Record<RolloutCriterionId, Finding> {
  const endpoints = testedEndpoints(server, now);
  const source = sourceCoverage(server, now);
  const testedClients = clients.filter(({ test }) => test.evidence.length > 0);

  const judge = (id: RolloutCriterionId, inProbe: string[], inPlan: (endpoint: Tested) => string[]): Finding[] => {
    const findings: Finding[] = [];
    for (const endpoint of endpoints) {
      findings.push(judgeChecks(endpoint.probe, id, inProbe));
      const scenarios = inPlan(endpoint);
      const planned = scenarios.length > 0 ? judgeChecks(endpoint.plan, id, scenarios) : failureIn(endpoint.plan, id);
      if (planned) findings.push(planned);
    }
    // How a client negotiates shows in its cell, not in the server's discovery.
    for (const { name, test } of id === 'discovery' ? [] : testedClients) {
      const failure = failureIn(test, id);
      if (failure) findings.push(about(name, failure));
    }
    return findings;
  };

  const usesOauth = endpoints.some(({ state }) => state?.probe?.body.authentication === 'oauth');
  const issuerBinding = (usesOauth ? clients : []).map(({ name, test }) =>
    about(name, judgeChecks(test, 'credentials', required.clientIssuer)),
  );
  return {
    discovery: combine([...eraFault(server), ...judge('discovery', required.discovery, noScenarios)]),
    sessions: combine([...judge('sessions', required.stateless, noScenarios), sessionState(server, endpoints, source)]),
    handles: combine(judge('handles', [], () => required.handles)),
    flows: combine(judge('flows', [], flowScenarios)),
    retries: combine(judge('retries', [], () => required.retries)),
    cache: combine(judge('cache', required.cacheHints, () => required.cacheScopes)),
    credentials: credentials([
      ...judge('credentials', usesOauth ? required.oauth : [], tokenScenarios),
      ...issuerBinding,
    ]),
    deprecations: combine([ownership(items), source, ...endpoints.flatMap(({ state }) => probeLapse(state) ?? [])]),
    traces: combine(judge('traces', [], () => required.traces)),
    pairings: pairingsFinding(cells, false),
    rollback: rollback(combine(judge('rollback', [], () => required.rollback))),
  };
}

function noScenarios(): string[] {
  return [];
}

const inputAndTasks = [...required.input, ...required.tasks];

function flowScenarios({ state }: Tested): string[] {
  return state?.probe?.body.extensions.includes('io.modelcontextprotocol/tasks') ? inputAndTasks : required.input;
}

function tokenScenarios({ state }: Tested): string[] {
  return state?.endpoint.transport === 'stdio' || state?.probe?.body.authentication === 'none' ? [] : required.tokens;
}

function credentials(findings: Finding[]): Finding {
  const finding = combine(findings);
  if (finding.status !== 'not-applicable') return finding;
  return { ...finding, detail: 'The server takes no token from its clients.' };
}

function rollback(finding: Finding): Finding {
  if (finding.status !== 'not-applicable') return finding;
  return untested('The drill found no legacy path to test.', 'Test another way back, and attest it.', finding.evidence);
}

/** Holds for a server known only from its source or a person's word too. */
export function eraFault({ era, side }: Component): Finding[] {
  if (era === 'mixed')
    return [found('fail', 'Its replicas speak different eras.', side.evidence, 'Deploy one build to every replica.')];
  if (side.modern !== 'no') return [];
  return [
    found('fail', 'The server speaks only legacy revisions.', side.evidence, `Serve ${modernRevision} beside legacy.`),
  ];
}

/** A probe shows that lists need no session. Whether tools do takes their source, or a handle tried on a new connection. */
function sessionState({ featureUses, era }: Component, endpoints: readonly Tested[], source: Finding): Finding {
  const uses = featureUses.filter((use) => isReliedOn(use) && ['sessions', 'sticky-routing'].includes(use.feature));
  const inCode = uses.filter(({ from }) => from === 'source' || from === 'config').map(({ evidence }) => evidence);
  if (uses.length > 0 && (era === 'legacy' || (era === 'modern' && inCode.length > 0))) {
    const evidence = uses.map((use) => use.evidence);
    return found('fail', 'The server uses sessions.', evidence, 'Move session state into handles bound to the caller.');
  }
  if (inCode.length > 0) {
    const next = 'Remove them, or attest that only the legacy path uses them.';
    return untested('Its code or config still refers to sessions.', next, inCode);
  }
  const portable = ({ plan }: Tested): boolean =>
    !plan.lapse &&
    (plan.checks.get('handles') ?? []).some(
      ({ id, status }) => id === 'transport.handle-portable' && status === 'pass',
    );
  if (endpoints.every(portable)) {
    return found(
      'pass',
      'A handle works on a new connection.',
      endpoints.flatMap(({ plan }) => plan.evidence),
    );
  }
  if (source.status === 'pass') return found('pass', 'Its source does not use sessions.', source.evidence);
  const next = 'Scan its source, run a test plan with a handle, or attest.';
  return untested(`Nothing shows whether its tools keep state between calls. ${source.detail}`, next);
}

import type { CheckResult } from '../../model/check.ts';
import type { Component } from '../../model/estate.ts';
import type { Gate, RolloutCriterionId } from '../../model/gate.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import type { PathStep } from '../../model/rollout.ts';
import type { Feature } from '../../model/vocabulary.ts';
import { holdsClosed, worstStatus } from '../gates/findings.ts';
import { testedEndpoints } from '../gates/server-criteria.ts';

interface Step {
  title: string;
  criteria: RolloutCriterionId[];
  /** A check belongs to the first step that matches it. */
  checks: RegExp;
  features: Feature[];
}

const steps: Step[] = [
  {
    title: 'Serve discovery beside the old handshake',
    criteria: ['discovery'],
    checks: /^negotiation\./,
    features: ['handshake', 'ping'],
  },
  {
    title: 'Move session state to identity-bound handles',
    criteria: ['sessions', 'handles'],
    checks: /^transport\.(stateless|no-session|get-delete)|\.handle-/,
    features: ['sessions', 'sticky-routing'],
  },
  {
    title: 'Set a cache policy',
    criteria: ['cache'],
    checks: /^(cache|subscriptions)\./,
    features: ['resource-subscribe'],
  },
  {
    title: 'Use multi round-trip requests, with idempotent retries',
    criteria: ['flows', 'retries'],
    checks: /^(input|tasks)\.|^transport\.(retry-once|cancel|no-server-requests)/,
    features: ['server-requests', 'old-tasks', 'resumability'],
  },
  {
    title: 'Pass gateway headers, and alert on errors',
    criteria: ['traces'],
    checks: /^(transport|observability)\./,
    features: ['header-allow-list', 'retired-error-codes'],
  },
  {
    title: 'Validate issuers, and adopt CIMD',
    criteria: ['credentials'],
    checks: /^auth\.|^deprecation\.dcr/,
    features: ['dcr'],
  },
  {
    title: 'Retire Roots, Sampling, Logging and HTTP+SSE',
    criteria: ['deprecations'],
    checks: /^deprecation\./,
    features: ['roots', 'sampling', 'include-context', 'logging', 'http-sse'],
  },
];

/** The seven steps, each with the criteria, checks and deprecated features that belong to it. */
export function pathOf({ deprecations, asOf }: AuditResult, server: Component, gate: Gate): PathStep[] {
  const checks = testedEndpoints(server, asOf)
    .flatMap(({ probe, plan }) => [probe, plan])
    .flatMap((proof) => (proof.outdated ? [] : [...proof.checks.values()].flat()))
    .filter(({ status }) => status === 'fail' || status === 'warn');
  const stepOf = ({ id }: CheckResult): Step | undefined => steps.find((step) => step.checks.test(id));
  const items = deprecations.filter(({ componentId }) => componentId === server.id);
  const path = steps.map((step) => {
    const findings: PathStep['findings'] = [
      ...gate.criteria.filter(({ id }) => step.criteria.some((each) => each === id)),
      ...uniqueBy(
        checks.filter((check) => stepOf(check) === step),
        ({ id }) => id,
      ),
      ...items
        .filter(({ feature }) => step.features.includes(feature))
        .map(({ feature, title, replacement }) => ({
          id: feature,
          // Having an owner meets the gate, but the last step is done only when the features are gone.
          status: step === steps.at(-1) ? ('fail' as const) : ('warn' as const),
          detail: `Still uses ${title}. Replacement: ${replacement}.`,
        })),
    ].map(({ id, status, detail }) => ({ id, status, detail }));
    return { title: step.title, status: worstStatus(findings), findings };
  });
  const current = path.find(({ status }) => holdsClosed(status));
  return path.map((step) => ({ ...step, current: step === current }));
}

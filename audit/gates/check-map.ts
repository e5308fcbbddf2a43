import type { RolloutCriterionId } from '../../model/gate.ts';

/** The first match wins. Deprecation checks belong to none: their features are items with owners. */
const criterionPatterns: [RegExp, RolloutCriterionId][] = [
  [/^transport\.(stateless|no-session|get-delete)$|^cache\.list-stable$/, 'sessions'],
  [/\.handle-/, 'handles'],
  [/^transport\.(retry-once|cancel|client-new-id|client-safe-retry)$/, 'retries'],
  [/^(input|tasks|subscriptions)\.|^transport\.no-server-requests$/, 'flows'],
  [/^cache\./, 'cache'],
  [/^auth\./, 'credentials'],
  [/^observability\./, 'traces'],
  [/^rollback\./, 'rollback'],
  [/^(negotiation|transport)\./, 'discovery'],
];

const known = new Map<string, RolloutCriterionId | null>();

export function criterionOfCheck(id: string): RolloutCriterionId | null {
  if (!known.has(id)) known.set(id, criterionPatterns.find(([pattern]) => pattern.test(id))?.[1] ?? null);
  return known.get(id) ?? null;
}

/** A leftover session or a legacy era is only a warning in a probe, but holds a gate closed. */
export const closingWarnings: readonly string[] = ['negotiation.era', 'transport.no-session'];

const inArea = (area: string, names: string): string[] => names.split(' ').map((name) => `${area}.${name}`);

/** The checks that must have been run. Any other check of the criterion counts too, where it has a result. */
export const required = {
  discovery: inArea('negotiation', 'era discover version-works bad-version'),
  stateless: inArea('transport', 'stateless no-session'),
  handles: ['transport.handle-portable', 'transport.handle-expiry', 'auth.handle-binding'],
  input: inArea(
    'input',
    'shape round-trip undeclared state-tamper state-principal state-arguments state-replay no-approval',
  ),
  tasks: inArea('tasks', 'opt-in create get update cancel expiry isolation'),
  retries: ['transport.retry-once'],
  cacheHints: ['cache.hints'],
  cacheScopes: inArea('cache', 'scope-honest gateway-isolation'),
  oauth: inArea('auth', 'challenge resource-metadata issuer-metadata pkce'),
  tokens: inArea('auth', 'audience no-passthrough'),
  clientIssuer: inArea('auth', 'client-iss client-issuer-binding'),
  traces: inArea('observability', 'trace-joined no-secrets'),
  rollback: ['rollback.legacy-path'],
};

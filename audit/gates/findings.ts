import type { Finding } from '../../model/gate.ts';
import type { Basis, Evidence, Status } from '../../model/vocabulary.ts';

const severity: Record<Status, number> = { fail: 4, unknown: 3, warn: 2, pass: 1, 'not-applicable': 0 };
const strength: Record<Basis, number> = { tested: 3, observed: 2, predicted: 1, declared: 0 };

export function holdsClosed(status: Status): boolean {
  return status === 'fail' || status === 'unknown';
}

/** No status at all is `unknown`: nothing passes for lack of anything to judge. */
export function worstStatus(items: readonly { status: Status }[]): Status {
  let worst: Status | undefined;
  for (const { status } of items) if (!worst || severity[status] > severity[worst]) worst = status;
  return worst ?? 'unknown';
}

export function weakestBasis(items: readonly { basis: Basis | null }[]): Basis | null {
  let weakest: Basis | null = null;
  for (const { basis } of items) if (basis && (!weakest || strength[basis] < strength[weakest])) weakest = basis;
  return weakest;
}

export function found(status: Status, detail: string, evidence: Evidence[], next: string | null = null): Finding {
  return { status, basis: weakestBasis(evidence), detail, next, evidence, attestable: false };
}

/** Not known, and open to a person's word. */
export function untested(detail: string, next: string, evidence: Evidence[] = []): Finding {
  return { status: 'unknown', basis: null, detail, next, evidence, attestable: true };
}

const mostDetails = 3;

/** The worst of several findings speaks for them all. */
export function combine(findings: readonly Finding[]): Finding {
  if (findings.length === 1 && findings[0]) return findings[0];
  const status = worstStatus(findings);
  const deciding = findings.filter((each) => each.status === status);
  if (holdsClosed(status) && deciding.length === 1 && deciding[0]) return deciding[0];
  // What is met rests on every part; what is not is explained by the worst.
  const relevant = holdsClosed(status) ? deciding : findings;
  const details = [...new Set(deciding.map(({ detail }) => detail))];
  const more = details.length > mostDetails ? ` And ${details.length - mostDetails} more.` : '';
  return {
    status,
    basis: status === 'unknown' ? null : weakestBasis(relevant),
    detail: details.slice(0, mostDetails).join(' ') + more || 'Nothing was examined.',
    next: deciding.find(({ next }) => next)?.next ?? null,
    evidence: [...new Set(relevant.flatMap(({ evidence }) => evidence))],
    attestable: deciding.length > 0 && deciding.every(({ attestable }) => attestable),
  };
}

/** Says whose finding it is, where it stands among those of others. */
export function about(name: string, finding: Finding): Finding {
  return { ...finding, detail: `${name}: ${finding.detail}` };
}

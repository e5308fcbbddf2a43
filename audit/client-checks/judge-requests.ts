import type { CheckResult } from '../../model/check.ts';
import type { RequestFacts } from '../../model/request-facts.ts';
import { type Finding, requestRules } from './request-rules.ts';

/** A client is judged by the heaviest finding among its requests. */
const weights: Record<Finding['status'], number> = {
  'not-applicable': 0,
  unknown: 1,
  absent: 2,
  pass: 3,
  warn: 4,
  fail: 5,
};
const rules = Object.entries(requestRules);

/** The findings on one client so far. Its size does not grow with the number of requests. */
export class RequestFindings {
  readonly #heaviest = new Map<string, Finding>();

  add(request: RequestFacts): void {
    for (const [id, rule] of rules) {
      const [found, earlier] = [rule(request), this.#heaviest.get(id)];
      if (!earlier || weights[found.status] > weights[earlier.status]) this.#heaviest.set(id, found);
    }
  }

  results(): CheckResult[] {
    return rules.map(([id]) => {
      const { status, detail } = this.#heaviest.get(id) ?? {
        status: 'unknown',
        detail: 'Not exercised: no request came.',
      };
      return { id, status: status === 'absent' ? 'warn' : status, detail, exchanges: [] };
    });
  }
}

export function judgeRequests(requests: readonly RequestFacts[]): CheckResult[] {
  const findings = new RequestFindings();
  for (const request of requests) findings.add(request);
  return findings.results();
}

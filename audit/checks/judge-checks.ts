import type { CheckResult } from '../../model/check.ts';
import { successOf } from '../../model/probe-steps.ts';
import { authChecks } from './auth.ts';
import { cacheChecks } from './cache.ts';
import type { Check } from './check.ts';
import { deprecationChecks } from './deprecation.ts';
import type { EraVerdict } from './era.ts';
import type { Evidence } from './evidence.ts';
import { extensionChecks } from './extensions.ts';
import { headerChecks } from './headers.ts';
import { negotiationChecks, withoutControl } from './negotiation.ts';
import { oauthFacts } from './oauth-facts.ts';
import { dependsOn, notApplicable, type Outcome } from './outcome.ts';
import { replyChecks } from './replies.ts';
import { toolChecks } from './tools.ts';
import { transportChecks } from './transport.ts';

const checks: Check[] = [
  ...negotiationChecks,
  ...headerChecks,
  ...transportChecks,
  ...replyChecks,
  ...toolChecks,
  ...extensionChecks,
  ...cacheChecks,
  ...authChecks,
  ...deprecationChecks,
];

function judgeOne(check: Check, evidence: Evidence, verdict: EraVerdict, isHttp: boolean): Outcome {
  const { era, knownToWork } = verdict;
  const isModern = era === 'modern' || era === 'dual' || knownToWork === 'modern';
  const isReached = isModern || era === 'legacy' || knownToWork === 'legacy';
  if (check.only && check.only !== (isHttp ? 'http' : 'stdio'))
    return notApplicable(`Only for ${isHttp ? 'stdio' : 'HTTP'}.`);
  if (check.needs === 'reply') {
    const { refusal, usesOAuth } = oauthFacts(evidence);
    const isAsked = evidence.get('no-token') && (isReached || era === 'mixed' || refusal || usesOAuth);
    return isAsked ? check.judge(evidence, verdict) : dependsOn('negotiation.era');
  }
  if (!(check.needs === 'era' ? isReached : isModern)) return dependsOn('negotiation.era');
  const lacksControl = check.needs === 'control' && !successOf(evidence.control);
  return lacksControl || (check.needs === 'discover' && !evidence.discovered)
    ? withoutControl(evidence)
    : check.judge(evidence, verdict);
}

/** Every check but the era's own. A legacy server is held only to those that apply in any era. */
export function judgeChecks(evidence: Evidence, verdict: EraVerdict, isHttp: boolean): CheckResult[] {
  return checks
    .filter(({ needs }) => verdict.era !== 'legacy' || needs === 'era' || needs === 'reply')
    .map((check) => ({ id: check.id, ...judgeOne(check, evidence, verdict, isHttp) }));
}

import type { Step } from '../../model/probe-steps.ts';
import { successOf } from '../../model/probe-steps.ts';
import { errorCodeOf, errorCodes, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { draftCodes, type EraVerdict } from './era.ts';
import type { Evidence } from './evidence.ts';
import { dependsOn, fail, inconclusive, type Outcome, pass, replyWords } from './outcome.ts';

export interface Check {
  /** Its title, level and advice are in the catalogue under this id. */
  id: string;
  /**
   * What must have worked for it to be judged; the runner answers "unknown" otherwise. `reply` is any reply at all,
   * `era` either era, `modern` a modern reply, `discover` its result, and `control` a valid list as well.
   */
  needs: 'reply' | 'era' | 'modern' | 'discover' | 'control';
  only?: 'http' | 'stdio';
  judge(evidence: Evidence, verdict: EraVerdict): Outcome;
}

/** The requests that carry a valid `Mcp-Name`. */
export const namedSteps: Step[] = ['ghost-resource', 'tasks.ghost', 'tasks.undeclared', 'name-encoding.plain'];

export interface Refusal {
  /** Ignored on stdio. Undefined allows any. */
  status?: number;
  code: number;
}

export function isRefusal(exchange: Exchange | undefined, { status, code }: Refusal): boolean {
  return errorCodeOf(exchange) === code && (status === undefined || (statusOf(exchange) ?? status) === status);
}

/** `sent` names the request, as the subject of a sentence. `otherwise` may soften the failure. */
export function expectRefusal(
  evidence: Evidence,
  step: Step,
  sent: string,
  wanted: Refusal,
  otherwise?: (exchange: Exchange, gave: string) => Outcome | undefined | false,
): Outcome {
  const exchange = evidence.get(step);
  if (isRefusal(exchange, wanted)) return pass('Refused as required.', exchange);
  const gave = `${sent} gave ${exchange && replyWords(exchange)}`;
  if (exchange?.cause === 'exit') return fail(`${sent} made the process exit.`, exchange);
  // Its headers were valid, so the fault is on the way.
  if (evidence.isHttp && namedSteps.includes(step) && errorCodeOf(exchange) === errorCodes.headerMismatch) {
    return dependsOn('transport.headers-accepted', exchange);
  }
  const softened =
    exchange &&
    !exchange.cause &&
    (statusOf(exchange) === 403 || !inconclusive(exchange)) &&
    otherwise?.(exchange, gave);
  const isDraft = (each: Exchange | undefined, code: number): boolean => draftCodes[errorCodeOf(each) ?? 0] === code;
  if (
    step !== 'bad-version' &&
    isDraft(exchange, wanted.code) &&
    isDraft(evidence.get('bad-version'), errorCodes.unsupportedVersion)
  ) {
    return dependsOn('negotiation.bad-version', exchange);
  }
  const required = `${evidence.isHttp && wanted.status ? `HTTP ${wanted.status} with ` : ''}error ${wanted.code}`;
  return softened || (inconclusive(exchange) ?? fail(`${gave}, not ${required}.`, exchange));
}

export function expectSuccess(evidence: Evidence, step: Step, sent: string, broken = fail): Outcome {
  const exchange = evidence.get(step);
  if (successOf(exchange)) return pass('Accepted.', exchange);
  return inconclusive(exchange) ?? broken(`${sent} gave ${exchange && replyWords(exchange)}.`, exchange);
}

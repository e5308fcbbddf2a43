import type { CheckResult } from '../../model/check.ts';
import { severityOrder } from '../../model/findings.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import { answerOf, errorCodeOf, mediaTypeOf, statusOf } from '../../model/reply.ts';
import type { Status } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';

export type Outcome = Omit<CheckResult, 'id'>;
type Shown = Exchange | undefined;

function outcome(status: Status): (detail: string, ...exchanges: Shown[]) => Outcome {
  return (detail, ...exchanges) => ({ status, detail, exchanges: exchanges.flatMap((each) => each?.id ?? []) });
}

export const pass = outcome('pass');
export const warn = outcome('warn');
export const fail = outcome('fail');
export const unknown = outcome('unknown');
export const notApplicable = outcome('not-applicable');

export function dependsOn(rootCause: string, ...exchanges: Shown[]): Outcome {
  return { ...unknown(`Cannot be judged until ${rootCause} is settled.`, ...exchanges), rootCause };
}

/** Unknown where the request was not sent, or something stood in its way. */
export function inconclusive(exchange: Shown): Outcome | undefined {
  const words = exchange ? obstacleOf(exchange)?.words : 'the probe had to stop early; try again later';
  return words ? { ...unknown(`Not judged: ${words}.`, exchange), blocked: true } : undefined;
}

const mostDetails = 3;
const mostExchanges = 8;

/** The worst of several findings. Where all pass, it says `passed`. */
export function worstOf(outcomes: readonly Outcome[], passed: string): Outcome {
  const status = severityOrder.find((each) => outcomes.some((outcome) => outcome.status === each)) ?? 'pass';
  const worst = outcomes.filter((outcome) => outcome.status === status);
  const details = [...new Set(worst.map(({ detail }) => detail))];
  const more = details.length > mostDetails ? ` And ${details.length - mostDetails} more.` : '';
  // It waits on another check only if nothing else is in the way.
  const rootCause = worst.every((each) => each.rootCause) ? worst[0]?.rootCause : undefined;
  return {
    status,
    detail: status === 'pass' ? passed : details.slice(0, mostDetails).join(' ') + more,
    exchanges: [...new Set(worst.flatMap(({ exchanges }) => exchanges))].slice(0, mostExchanges),
    ...(rootCause && { rootCause }),
    ...(worst.some(({ blocked }) => blocked) && { blocked: true }),
  };
}

/** What came back, such as "HTTP 400 with error -32020". It quotes nothing, since messages hold times and ids. */
export function replyWords(exchange: Exchange): string {
  const status = statusOf(exchange);
  const { messages = [], text = null } = exchange.response ?? {};
  let body = 'an empty body';
  if (answerOf(exchange)?.result !== undefined) body = 'a result';
  else if (answerOf(exchange)) body = `error ${errorCodeOf(exchange) ?? 'without a code'}`;
  else if (exchange.failure) return `no answer (${exchange.failure})`;
  else if (messages.length > 0) body = 'JSON that is no JSON-RPC answer';
  else if (text !== null) body = mediaTypeOf(exchange) === 'text/html' ? 'a web page' : 'plain text';
  return status === null ? body : `HTTP ${status} with ${body}`;
}

const longestQuote = 160;

/** A name that the server chose. A longer one is left out whole, since a cut could leave half a secret. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > longestQuote ? 'a very long value' : text;
}

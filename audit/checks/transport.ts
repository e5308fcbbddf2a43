import { obstacleOf } from '../../model/obstacle.ts';
import { removedMethods, type Step, successOf } from '../../model/probe-steps.ts';
import { answerOf, at, errorCodeOf, errorCodes, errorOf, itemsOf, mediaTypeOf, statusOf } from '../../model/reply.ts';
import { type Check, expectRefusal, expectSuccess } from './check.ts';
import type { EraVerdict } from './era.ts';
import type { Evidence } from './evidence.ts';
import { needsSession, withoutControl } from './negotiation.ts';
import {
  dependsOn,
  fail,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
  replyWords,
  unknown,
  warn,
  worstOf,
} from './outcome.ts';
import { modernReplies } from './replies.ts';

const notFound = { status: 404, code: errorCodes.methodNotFound };

/** A method that the revision removed must be as unknown as a made-up one. */
export function expectGone(evidence: Evidence, step: Step, method: string, stillThere: typeof fail): Outcome {
  const ghost = evidence.get('unknown-method');
  return expectRefusal(evidence, step, method, notFound, (exchange, gave) => {
    if (obstacleOf(exchange)) return undefined;
    if (ghost && replyWords(ghost) === replyWords(exchange)) return dependsOn('transport.unknown-method', exchange);
    const isHandled = answerOf(exchange) !== undefined && errorCodeOf(exchange) !== notFound.code;
    return isHandled && stillThere(`${gave}, so it is still implemented.`, exchange);
  });
}

function judgeStateless(evidence: Evidence): Outcome {
  const first = evidence.get('new-connection.page.1');
  if (needsSession(evidence))
    return fail('A list is refused unless it carries a session.', evidence.get('discover'), evidence.control);
  if (!successOf(evidence.control)) return withoutControl(evidence);
  if (!first && !evidence.isHttp) return unknown('Not asked, because the command cannot run twice at once.');
  return expectSuccess(evidence, 'new-connection.page.1', 'A list as the first message of a connection');
}

function judgeOrigin(evidence: Evidence, { era, knownToWork }: EraVerdict): Outcome {
  const exchange = evidence.get('origin');
  const status = statusOf(exchange) ?? 0;
  const isLegacy = era === 'legacy' || knownToWork === 'legacy';
  if (status === 403) return pass('Refused with 403.', exchange);
  if (successOf(exchange) || exchange?.response?.endpointEvent !== undefined) {
    if (!evidence.circumstances.isPublicHttps)
      return fail('It served a request from a made-up web origin, which leaves it open to DNS rebinding.', exchange);
    return warn('It serves any web origin. On a public HTTPS host that may be meant.', exchange);
  }
  if (!isLegacy && !evidence.discovered) return withoutControl(evidence);
  const blocked = inconclusive(exchange);
  if (blocked || !exchange) return blocked ?? unknown('');
  const gave = `A made-up origin gave ${replyWords(exchange)}, not HTTP 403.`;
  if (!isLegacy) return fail(gave, exchange);
  const isAboutOrigin = /origin|cors/i.test(String(errorOf(exchange)?.message ?? exchange.response?.text));
  return isAboutOrigin
    ? warn(gave, exchange)
    : unknown(`${gave} It may have been refused for another reason.`, exchange);
}

function judgeNoSession(evidence: Evidence): Outcome {
  const ghostSession = evidence.get('ghost-session');
  const setting = modernReplies(evidence.exchanges).find(
    ({ response }) => response?.headers['mcp-session-id'] !== undefined,
  );
  if (setting) return warn('A reply to a modern request sets Mcp-Session-Id.', setting);
  if (!successOf(evidence.control)) return withoutControl(evidence);
  return successOf(ghostSession)
    ? pass('None is set, and a stray one is ignored.', ghostSession)
    : expectSuccess(evidence, 'ghost-session', 'A list with a stray Mcp-Session-Id and Last-Event-ID', warn);
}

function judgeGhostResource(evidence: Evidence): Outcome {
  if (!evidence.capabilities.resources) return notApplicable('It offers no resources.');
  const templates = evidence.items('resources/templates/list', 'resourceTemplates');
  const matchesAnything = templates.some((template) => String(at(template, 'uriTemplate')).startsWith('{'));
  return expectRefusal(
    evidence,
    'ghost-resource',
    'Reading a resource that does not exist',
    { code: errorCodes.invalidParams },
    (exchange) => {
      const isServed = itemsOf(successOf(exchange)?.contents).length > 0;
      return isServed && matchesAnything && notApplicable('One of its templates matches any URI.', exchange);
    },
  );
}

export const transportChecks: Check[] = [
  { id: 'transport.stateless', needs: 'discover', judge: judgeStateless },
  {
    id: 'transport.unknown-method',
    needs: 'control',
    judge: (evidence) => expectRefusal(evidence, 'unknown-method', 'A made-up method', notFound),
  },
  {
    id: 'transport.removed-methods',
    needs: 'control',
    judge(evidence, { era }) {
      const methods = removedMethods.filter((method) => method !== 'initialize' || era === 'modern');
      return worstOf(
        methods.map((method) => expectGone(evidence, `removed.${method}`, method, warn)),
        'All are gone.',
      );
    },
  },
  { id: 'transport.no-session', needs: 'discover', only: 'http', judge: judgeNoSession },
  {
    id: 'transport.get-delete',
    needs: 'discover',
    only: 'http',
    judge(evidence, { era }) {
      if (era === 'dual') return notApplicable('Its legacy side may use them.');
      if (era !== 'modern') return dependsOn('negotiation.era');
      const outcomes = (['get', 'delete'] as const).map((step) => {
        const exchange = evidence.get(step);
        const status = statusOf(exchange);
        if (status === 405) return pass('', exchange);
        return (
          (status === 200 ? undefined : inconclusive(exchange)) ??
          warn(`${step.toUpperCase()} gave HTTP ${status}, not 405.`, exchange)
        );
      });
      return worstOf(outcomes, 'Both give 405.');
    },
  },
  { id: 'transport.origin', needs: 'era', only: 'http', judge: judgeOrigin },
  {
    id: 'transport.stdout-clean',
    needs: 'era',
    only: 'stdio',
    judge(evidence) {
      const noisy = evidence.exchanges.filter(({ response }) => response?.text != null);
      const shown = [evidence.get('discover'), evidence.get('initialize')];
      if (noisy.length === 0) return pass('Only messages were written.', ...shown);
      return fail(
        'It wrote lines to stdout that are not JSON-RPC messages.',
        shown.find((each) => each && noisy.includes(each)) ?? noisy[0],
      );
    },
  },
  {
    id: 'transport.stdin-eof',
    needs: 'control',
    only: 'stdio',
    judge(evidence) {
      const closing = evidence.get('close-stdin');
      return (
        inconclusive(closing) ??
        (closing?.failure ? warn(`It had to be ended: ${closing.failure}.`, closing) : pass('It exited.', closing))
      );
    },
  },
  { id: 'transport.resource-not-found', needs: 'control', judge: judgeGhostResource },
  {
    id: 'observability.trace-accepted',
    needs: 'control',
    judge: (evidence) => expectSuccess(evidence, 'trace', 'A request with trace context', warn),
  },
  {
    id: 'subscriptions.unbuffered',
    needs: 'control',
    only: 'http',
    judge(evidence) {
      const streams = modernReplies(evidence.exchanges).filter(
        (exchange) => mediaTypeOf(exchange) === 'text/event-stream',
      );
      const bare = streams.find(({ response }) => response?.headers['x-accel-buffering']?.toLowerCase() !== 'no');
      if (streams.length === 0) return inconclusive(evidence.get('listen')) ?? notApplicable('No reply was a stream.');
      if (!bare) return pass('Streams ask not to be buffered.', streams[0]);
      const { server = '', via } = bare.response?.headers ?? {};
      if (via || /nginx|openresty|cloudflare|envoy|kong|tengine/i.test(server))
        return notApplicable('A proxy answered, and may have used up the header.', bare);
      return warn('A stream lacks X-Accel-Buffering: no.', bare);
    },
  },
];

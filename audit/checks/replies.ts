import { modernRevision } from '../../knowledge/revisions.ts';
import type { CheckResult } from '../../model/check.ts';
import { isRecord } from '../../model/lists.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import {
  answerOf,
  at,
  errorCodeOf,
  errorCodes,
  errorOf,
  mediaTypeOf,
  metaPrefix,
  methodOf,
  statusOf,
} from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Check } from './check.ts';
import { sortedById } from './evidence.ts';
import { fail, type Outcome, pass, replyWords, unknown, warn, worstOf } from './outcome.ts';

/** The rules that hold for every reply to a modern request. Each gives its fault, to follow "A reply". */
interface Rule {
  id: string;
  broken: typeof fail;
  passed: string;
  faultOf(exchange: Exchange): string | false;
}

function metaOf({ request }: Exchange, key: string): unknown {
  return at(request.body, 'params', '_meta', `${metaPrefix}${key}`);
}

export function modernReplies(exchanges: readonly Exchange[]): Exchange[] {
  return sortedById(
    exchanges.filter((exchange) => exchange.response && metaOf(exchange, 'protocolVersion') && !obstacleOf(exchange)),
  );
}

export function envelopeFault(exchange: Exchange): string | false {
  const status = statusOf(exchange);
  const answer = answerOf(exchange);
  const messages = exchange.response?.messages ?? [];
  const isGatewayRefusal = status !== null && status >= 400;
  if (!answer && isGatewayRefusal) return false;
  if (status !== null && !['application/json', 'text/event-stream'].includes(mediaTypeOf(exchange))) {
    return 'is neither application/json nor text/event-stream';
  }
  if (messages.some((message) => at(message, 'jsonrpc') !== '2.0')) return 'lacks "jsonrpc": "2.0"';
  if (!answer) return messages.length === 0 && `is ${replyWords(exchange)}`;
  if ('result' in answer && 'error' in answer) return 'has both a result and an error';
  const isUnread =
    answer.id == null &&
    'error' in answer &&
    (isGatewayRefusal || [-32700, -32600].includes(errorCodeOf(exchange) ?? 0));
  if (!isUnread && answer.id !== at(exchange.request.body, 'id')) return 'does not echo the id with its type';
  if ('result' in answer) return !isRecord(answer.result) && 'has a result that is not an object';
  if (!Number.isInteger(at(answer, 'error', 'code'))) return 'has an error without an integer code';
  return typeof at(answer, 'error', 'message') !== 'string' && 'has an error without a message';
}

function reservedCodeFault(exchange: Exchange): string | false {
  const code = errorCodeOf(exchange) ?? 0;
  if (code === -32002 || (code <= -32023 && code >= -32099)) return `uses the retired or reserved code ${code}`;
  const header = Object.entries(exchange.request.headers).find(([name]) => /^mcp-protocol-version$/i.test(name))?.[1];
  const isHttp = exchange.request.url !== null;
  const isOurVersion = metaOf(exchange, 'protocolVersion') === modernRevision && (!isHttp || header === modernRevision);
  const supported = at(errorOf(exchange), 'data', 'supported');
  const refusesOurs = Array.isArray(supported) && !supported.includes(modernRevision);
  const isMisused =
    (code === errorCodes.headerMismatch &&
      (!isHttp || exchange.id === 'unknown-method' || exchange.id === 'cursor.ghost')) ||
    (code === errorCodes.missingCapability && at(errorOf(exchange), 'data', 'requiredCapabilities') === undefined) ||
    (code === errorCodes.unsupportedVersion && isOurVersion && !refusesOurs && methodOf(exchange) !== 'initialize');
  return isMisused && `uses ${code} outside its meaning`;
}

const rules: Rule[] = [
  { id: 'transport.envelope', broken: fail, passed: 'All are well formed.', faultOf: envelopeFault },
  {
    id: 'transport.no-server-requests',
    broken: fail,
    passed: 'None was sent.',
    faultOf: ({ response }) =>
      (response?.messages ?? []).some(
        (message) => at(message, 'method') !== undefined && at(message, 'id') !== undefined,
      ) && 'holds a request from the server',
  },
  { id: 'transport.reserved-codes', broken: fail, passed: 'None is misused.', faultOf: reservedCodeFault },
  {
    id: 'transport.legacy-codes',
    broken: warn,
    passed: 'None is used.',
    faultOf(exchange) {
      const code = errorCodeOf(exchange) ?? 0;
      return code <= -32000 && code >= -32019 && code !== -32002 && `uses the legacy code ${code}`;
    },
  },
  {
    id: 'observability.log-opt-in',
    broken: fail,
    passed: 'No log message came unasked.',
    faultOf: (exchange) =>
      !metaOf(exchange, 'logLevel') &&
      (exchange.response?.messages ?? []).some((message) => at(message, 'method') === 'notifications/message') &&
      'holds a log message that was not asked for',
  },
];

function judgeRule({ broken, passed, faultOf }: Rule, replies: readonly Exchange[]): Outcome {
  if (replies.length === 0) return unknown('No modern request was answered.');
  const faults = replies.flatMap((exchange) => {
    const fault = faultOf(exchange);
    return fault ? broken(`A reply ${fault}.`, exchange) : [];
  });
  return faults.length > 0 ? worstOf(faults, passed) : pass(passed, replies[0]);
}

export function judgeReplies(exchanges: readonly Exchange[]): CheckResult[] {
  const replies = modernReplies(exchanges);
  return rules.map((rule) => ({ id: rule.id, ...judgeRule(rule, replies) }));
}

/** A refusal of the caller comes from the HTTP layer, before MCP is spoken. */
const beforeMcp = /^(?:origin|no-token|ghost-token)/;

export const replyChecks: Check[] = rules.map((rule) => ({
  id: rule.id,
  // One refusal is too little to pass a server on.
  needs: 'control',
  judge: (evidence) => judgeRule(rule, modernReplies(evidence.exchanges.filter(({ id }) => !beforeMcp.test(id)))),
}));

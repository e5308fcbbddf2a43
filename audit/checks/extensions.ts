import { isRecord } from '../../model/lists.ts';
import { successOf } from '../../model/probe-steps.ts';
import {
  answerOf,
  at,
  errorCodeOf,
  errorCodes,
  errorOf,
  metaPrefix,
  objectOf,
  tasksExtension,
} from '../../model/reply.ts';
import { type Check, expectRefusal } from './check.ts';
import type { Evidence } from './evidence.ts';
import {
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
import { expectGone } from './transport.ts';

const noTasks = 'It does not declare the tasks extension.';

function hasTasks(evidence: Evidence): boolean {
  return at(evidence.capabilities, 'extensions', tasksExtension) !== undefined;
}

function judgeUndeclared(evidence: Evidence): Outcome {
  if (!hasTasks(evidence)) return notApplicable(noTasks);
  const exchange = evidence.get('tasks.undeclared');
  const refusal = expectRefusal(
    evidence,
    'tasks.undeclared',
    'tasks/get without the extension',
    { status: 400, code: errorCodes.missingCapability },
    (reply) =>
      errorCodeOf(reply) === errorCodes.invalidParams &&
      unknown('It rejected the made-up id first; only a real task can show this.', reply),
  );
  const named = at(errorOf(exchange), 'data', 'requiredCapabilities', 'extensions', tasksExtension);
  return refusal.status !== 'pass' || named
    ? refusal
    : fail('The refusal does not name the extension in data.requiredCapabilities.', exchange);
}

function judgeLeftovers(evidence: Evidence): Outcome {
  const broken = hasTasks(evidence) ? fail : warn;
  const list = evidence.get('tasks.list');
  const result = expectGone(evidence, 'tasks.result', 'tasks/result', broken);
  const outcomes = [
    result.status === 'fail' && !hasTasks(evidence) ? { ...result, status: 'warn' as const } : result,
    successOf(list) ? warn('tasks/list still works.', list) : (inconclusive(list) ?? pass('', list)),
  ];
  if (evidence.capabilities.tasks)
    outcomes.unshift(broken('server/discover still declares capabilities.tasks.', evidence.get('discover')));
  return worstOf(outcomes, 'Nothing of the old tasks is left.');
}

function judgeAcknowledgement(evidence: Evidence): Outcome {
  const listen = evidence.get('listen');
  const notifies = Object.values(evidence.capabilities).some(
    (each) => at(each, 'listChanged') || at(each, 'subscribe'),
  );
  if (!notifies && errorCodeOf(listen) === errorCodes.methodNotFound)
    return notApplicable('It declares nothing to listen for.', listen);
  if (listen?.cause === 'timeout') {
    return unknown('No acknowledgement came in time: the server sends none, or a proxy buffers the stream.', listen);
  }
  const blocked = inconclusive(listen);
  if (blocked || !listen) return blocked ?? unknown('');
  const [first] = listen.response?.messages ?? [];
  if (answerOf(listen) || first === undefined)
    return fail(`subscriptions/listen gave ${replyWords(listen)}, with no acknowledgement.`, listen);
  if (at(first, 'method') !== 'notifications/subscriptions/acknowledged')
    return fail('Another message came before the acknowledgement.', listen);
  if (at(first, 'params', '_meta', `${metaPrefix}subscriptionId`) !== at(listen.request.body, 'id')) {
    return fail('The acknowledgement does not carry the request id as its subscriptionId.', listen);
  }
  const granted = at(first, 'params', 'notifications');
  const asked = objectOf(at(listen.request.body, 'params', 'notifications')) ?? {};
  if (!isRecord(granted)) return fail('The acknowledgement does not say which notifications it grants.', listen);
  const isExtra = Object.entries(granted).some(
    ([type, value]) => !asked[type] && (Array.isArray(value) ? value.length > 0 : value),
  );
  return isExtra
    ? fail('The acknowledgement grants notifications that were not asked for.', listen)
    : pass('Acknowledged.', listen);
}

export const extensionChecks: Check[] = [
  {
    id: 'tasks.unknown-id',
    needs: 'control',
    judge: (evidence) =>
      hasTasks(evidence)
        ? expectRefusal(evidence, 'tasks.ghost', 'tasks/get with a made-up id', { code: errorCodes.invalidParams })
        : notApplicable(noTasks),
  },
  { id: 'tasks.undeclared', needs: 'control', judge: judgeUndeclared },
  { id: 'tasks.leftovers', needs: 'control', judge: judgeLeftovers },
  { id: 'subscriptions.ack', needs: 'control', judge: judgeAcknowledgement },
];

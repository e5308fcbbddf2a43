import { uniqueBy } from '../../../model/lists.ts';
import { type Call, type Entry, entriesOf, type Plan } from '../../../model/plan.ts';
import { at, errorCodes, type JsonObject, objectOf, statusOf } from '../../../model/reply.ts';
import { pointAt, resultIn, type Step } from '../../../model/scenario.ts';
import type { Json } from '../../../model/vocabulary.ts';
import { LegacySession } from '../../wire/legacy-session.ts';
import { initializeRequest } from '../../wire/messages.ts';
import type { Intent, Intents, Scenario } from '../intents.ts';
import { filled } from '../placeholders.ts';
import { type Answers, converse } from '../rounds.ts';
import type { Sending, Stage } from '../stage.ts';

interface Drilled {
  what: Intent['what'];
  answers?: Answers;
  /** Where its result holds the handle for the next call. */
  handleAt?: string;
}

type Send = (role: string, sending?: Sending, answers?: Answers) => Promise<Step>;

function drilledCalls({ calls = [], except = [] }: Entry<'rollback'>, plan: Plan): Drilled[] {
  const isKept = ({ tool }: Call): boolean => !except.includes(tool);
  const handled = entriesOf(plan, 'handles').filter(({ create, use }) => isKept(create) && isKept(use));
  const others: { call: Call; answers?: Answers }[] = [
    ...entriesOf(plan, 'retries').flatMap((entry) => [entry, { call: entry.witness }]),
    ...entriesOf(plan, 'inputs'),
    ...entriesOf(plan, 'paramHeaders'),
    ...entriesOf(plan, 'progress'),
    ...calls.map((call) => ({ call })),
  ];
  return [
    { what: 'tools/list' },
    ...handled.flatMap(({ create, at: handleAt, use }) => [{ what: create, handleAt }, { what: use }]),
    ...entriesOf(plan, 'privateReads').map(({ resource }) => ({ what: { resource } })),
    ...uniqueBy(others, ({ call }) => JSON.stringify(call))
      .filter(({ call }) => isKept(call))
      .map(({ call, answers }) => ({ what: call, answers })),
  ];
}

async function sendAll(calls: Drilled[], path: string, send: Send): Promise<void> {
  let handle: Json | undefined;
  for (const [index, { handleAt, answers }] of calls.entries()) {
    const step = await send(`${path}-${index + 1}`, { handle }, answers);
    if (handleAt) handle = pointAt(resultIn(step), handleAt);
  }
}

/** On the legacy path the server asks in a request of its own. That has no key, so the answer goes by its fields. */
function responseTo(stage: Stage, request: Json, answers: Answers): JsonObject {
  const fields = objectOf(at(request, 'params', 'requestedSchema', 'properties')) ?? {};
  const fitting = Object.values(answers ?? {}).find((answer) => Object.keys(answer).every((name) => name in fields));
  if (at(request, 'method') === 'ping') return { result: {} };
  if (at(request, 'method') !== 'elicitation/create')
    return { error: { code: errorCodes.methodNotFound, message: 'Method not found' } };
  if (!fitting) stage.stop('On the legacy path the server asks for fields that no entry under "answers" has.');
  return { result: fitting ? { action: 'accept', content: filled(fitting, stage.run.values) } : { action: 'cancel' } };
}

/** Opens the old way: by POST, or else by the HTTP+SSE stream, as a legacy client would. */
async function inSession(stage: Stage, role: string, use: (send: Send) => Promise<unknown>): Promise<void> {
  const initialize = initializeRequest();
  initialize.body.params = { ...objectOf(initialize.body.params), capabilities: { elicitation: {} } };
  const wire = stage.run.wire(stage.intent(role));
  let connection = await wire.connect();
  let opened = await stage.sendOn(connection, role, initialize);
  if ([400, 404, 405].includes(statusOf(opened.exchange) ?? 0)) {
    const stream = wire.connectSse(role);
    if (await stream.address) [connection, opened] = [stream, await stage.sendOn(stream, role, initialize)];
  }
  if (opened.ending !== 'complete') return;
  const session = new LegacySession(opened.exchange);
  try {
    await connection.send({ id: role, ...session.initialized() });
    await use((next, sending, answers) => {
      const message = session.request(...stage.request(next, sending));
      const onMessage = (asked: Json): undefined => {
        const id = at(asked, 'id');
        if (id === undefined || !at(asked, 'method')) return;
        const body = { jsonrpc: '2.0', id, ...responseTo(stage, asked, answers) };
        void connection.send({ id: next, body, headers: message.headers });
      };
      return stage.sendOn(connection, next, { ...message, onMessage });
    });
  } finally {
    if (session.id) await connection.send({ id: role, ...session.end() });
    await connection.close();
  }
}

export const rollback: Scenario<'rollback'> = {
  intents(entry, plan) {
    const via = entry.url ? { name: 'legacy path', url: entry.url } : undefined;
    const calls = drilledCalls(entry, plan).map(({ what }, index) => ({ what, number: index + 1 }));
    const intents: Intents = {};
    for (const { what, number } of calls) intents[`modern-${number}`] = { what, purpose: 'Send it on the modern path' };
    intents.initialize = { what: 'initialize', via, purpose: 'Open a legacy session, which is ended afterwards' };
    for (const { what, number } of calls)
      intents[`legacy-${number}`] = { what, via, purpose: 'Send it on the legacy path' };
    intents['anonymous-initialize'] = {
      what: 'initialize',
      via,
      who: 'anonymous',
      purpose: 'Open one without credentials',
    };
    intents.anonymous = { what: 'tools/list', via, who: 'anonymous', purpose: 'See whether that session is served' };
    return intents;
  },

  async run(stage, entry) {
    const calls = drilledCalls(entry, stage.run.plan);
    await sendAll(
      calls,
      'modern',
      async (role, sending, answers) => (await converse(stage, role, answers, sending)).step,
    );
    await inSession(stage, 'initialize', (send) => sendAll(calls, 'legacy', send));
    if (stage.run.isHttp) await inSession(stage, 'anonymous-initialize', (send) => send('anonymous'));
  },
};

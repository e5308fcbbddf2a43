import { type Entry, entriesOf, type Plan } from '../../../model/plan.ts';
import { statusOf } from '../../../model/reply.ts';
import { pointAt, resultIn, type Step } from '../../../model/scenario.ts';
import type { Json } from '../../../model/vocabulary.ts';
import { LegacySession } from '../../wire/legacy-session.ts';
import { initializeRequest } from '../../wire/messages.ts';
import type { Intent, Intents, Scenario } from '../intents.ts';
import type { Sending, Stage } from '../stage.ts';

interface Drilled {
  what: Intent['what'];
  /** Where its result holds the handle for the next call. */
  handleAt?: string;
}

/** A call that asks for input is left out: on the legacy path that is a request from the server, which is not staged. */
function drilledCalls({ calls = [] }: Entry<'rollback'>, plan: Plan): Drilled[] {
  return [
    { what: 'tools/list' },
    ...entriesOf(plan, 'handles').flatMap(({ create, at, use }) => [{ what: create, handleAt: at }, { what: use }]),
    ...entriesOf(plan, 'retries').flatMap(({ call, answers, witness }) =>
      (answers ? [witness] : [call, witness]).map((what) => ({ what })),
    ),
    ...entriesOf(plan, 'privateReads').map(({ resource }) => ({ what: { resource } })),
    ...calls.map((what) => ({ what })),
  ];
}

async function sendAll(calls: Drilled[], send: (index: number, sending: Sending) => Promise<Step>): Promise<void> {
  let handle: Json | undefined;
  for (const [index, { handleAt }] of calls.entries()) {
    const step = await send(index + 1, { handle });
    if (handleAt) handle = pointAt(resultIn(step), handleAt);
  }
}

/** Opens the old way: by POST, or else by the HTTP+SSE stream, as a legacy client would. */
async function inSession(
  stage: Stage,
  role: string,
  use: (send: (role: string, sending?: Sending) => Promise<Step>) => Promise<unknown>,
): Promise<void> {
  const wire = stage.run.wire(stage.intent(role));
  let connection = await wire.connect();
  let opened = await stage.sendOn(connection, role, initializeRequest());
  if ([400, 404, 405].includes(statusOf(opened.exchange) ?? 0)) {
    const stream = wire.connectSse(role);
    if (await stream.address) [connection, opened] = [stream, await stage.sendOn(stream, role, initializeRequest())];
  }
  if (opened.ending !== 'complete') return;
  const session = new LegacySession(opened.exchange);
  try {
    await connection.send({ id: role, ...session.initialized() });
    await use((next, sending) => stage.sendOn(connection, next, session.request(...stage.request(next, sending))));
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
    await sendAll(calls, (number, sending) => stage.send(`modern-${number}`, sending));
    await inSession(stage, 'initialize', (send) =>
      sendAll(calls, (number, sending) => send(`legacy-${number}`, sending)),
    );
    if (stage.run.isHttp) await inSession(stage, 'anonymous-initialize', (send) => send('anonymous'));
  },
};

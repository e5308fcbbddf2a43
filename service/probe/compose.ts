import { messageOf, UserError } from '../../model/errors.ts';
import type { JobHandle } from '../../model/job.ts';
import { handshakeOf, mayRunTool } from '../../model/probe-steps.ts';
import { at } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import { Prober } from '../../scanners/probe/prober.ts';
import { LegacySession } from '../../scanners/wire/legacy-session.ts';
import { initializeRequest, mirroredHeaders } from '../../scanners/wire/messages.ts';
import { Wire } from '../../scanners/wire/wire.ts';
import type { Context } from '../context.ts';
import { keptRun } from './by-hand.ts';
import { reach } from './reach.ts';
import { parseHeaders } from './typed-targets.ts';

export interface Composed {
  /** The probe whose endpoint it goes to. */
  run: string;
  era: 'modern' | 'legacy';
  message: string;
  headers?: string;
  /** The person has agreed that a tool may run. */
  confirmed?: boolean;
}

function parseMessage(message: string): Json {
  try {
    return JSON.parse(message);
  } catch (error) {
    throw new UserError(`The message is not valid JSON: ${messageOf(error)}.`);
  }
}

/** Sends a hand-edited message exactly once. A legacy one goes in a session that is opened and closed for it. */
export function sendComposed(
  ctx: Context,
  { run, era, message, headers = '', confirmed }: Composed,
): JobHandle<Exchange[]> {
  const kept = keptRun(ctx, run);
  const body = parseMessage(message);
  const ownHeaders = parseHeaders(headers.split(/\r?\n/));
  if (mayRunTool(message + headers) && !confirmed)
    throw new UserError('That message would run a tool, so it needs your confirmation.');
  return ctx.jobs.start('Sending the message', async ({ signal }) => {
    const { live, network, secrets } = await reach(kept.target.live, signal, { network: kept.network });
    const wire = new Wire(live, { signal, network, secrets });
    const prober = new Prober(wire);
    try {
      const connection =
        kept.run.report.transport === 'http+sse' ? wire.connectSse('event-stream') : await wire.connect();
      let usual: Record<string, string | null> = era === 'modern' ? mirroredHeaders(body) : {};
      if (era === 'legacy' && at(body, 'method') !== 'initialize') {
        const initialize = await prober.ask(connection, 'initialize', initializeRequest());
        if (!initialize || !handshakeOf(initialize)) return wire.recorded();
        const initialized = new LegacySession(initialize).initialized();
        await prober.ask(connection, 'initialized', initialized);
        usual = initialized.headers;
      }
      await prober.askOnce(connection, 'message', { body, headers: { ...usual, ...ownHeaders } });
    } finally {
      await prober.close();
    }
    return wire.recorded();
  });
}

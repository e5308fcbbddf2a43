import { lastLegacyRevision, legacyRevisions } from '../../knowledge/revisions.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import { handshakeOf, pastVersion, repeats, successOf } from '../../model/probe-steps.ts';
import { at, errorCodeOf, errorCodes, errorOf, statusOf, stringsOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { initializeRequest, modernRequest } from '../wire/messages.ts';
import type { Connection } from '../wire/types.ts';
import type { Prober } from './prober.ts';

/** The two connections that the era was found on. */
export interface Opening {
  modern: Connection;
  legacy: Connection;
  /** The revision that `initialize` asked for. */
  revision: string;
  isEventStream: boolean;
  /** Set for a command that exits while another copy of it runs. */
  runsAlone: boolean;
  /** Both processes had to be ended to find that out. */
  isClosed?: boolean;
}

/** Sends `server/discover` and `initialize` at once, each on its own connection or process. */
export async function openBothEras(prober: Prober): Promise<Opening> {
  const [modern, legacy] = [await prober.wire.connect(), await prober.wire.connect()];
  const opening: Opening = { modern, legacy, revision: lastLegacyRevision, isEventStream: false, runsAlone: false };
  const discover = (): Promise<Exchange | undefined> =>
    prober.ask(opening.modern, 'discover', modernRequest('server/discover'));
  const initialize = (): Promise<Exchange | undefined> =>
    prober.ask(opening.legacy, 'initialize', initializeRequest(opening.revision));
  const both = [discover(), initialize()];
  // One answer shows that the command has started, so the other copy needs no more time for that.
  for (const asked of both) {
    void asked.then((exchange) => {
      if (exchange && !exchange.cause)
        for (const each of [modern, legacy]) each.waitOnly?.(Math.max(prober.timeout, exchange.milliseconds));
    });
  }
  const [discovered, initialized] = await Promise.all(both);

  if (statusOf(discovered) === 500 && !errorOf(discovered)?.data) await discover();
  if (statusOf(initialized) === 500) await initialize();
  // Two copies may have clashed over a port or a lock, so one that exited is tried again alone.
  if ((discovered?.cause === 'exit') !== (initialized?.cause === 'exit')) {
    const [side, ask] =
      discovered?.cause === 'exit' ? (['modern', discover] as const) : (['legacy', initialize] as const);
    await Promise.all([modern.close(), legacy.close()]);
    opening[side] = await prober.wire.connect();
    opening.runsAlone = (await ask())?.cause !== 'exit';
    await opening[side].close();
    opening.isClosed = true;
  }

  const offered = stringsOf(at(errorOf(initialized), 'data', 'supported'));
  const older = legacyRevisions.findLast((revision) => offered.includes(revision));
  if (older && older !== opening.revision) {
    opening.revision = older;
    await initialize();
  }
  if (mayBeEventStream(discovered) && mayBeEventStream(initialized)) {
    const stream = prober.wire.connectSse('event-stream');
    if (await stream.address) {
      Object.assign(opening, { legacy: stream, isEventStream: true });
      await initialize();
    }
  }
  return opening;
}

/** Starts the one process that the rest of the probe will use. */
export async function reopen(prober: Prober, opening: Opening): Promise<void> {
  if (!opening.isClosed) return;
  const connection = await prober.wire.connect();
  if (successOf(prober.got('discover'))) {
    opening.modern = connection;
    await prober.ask(connection, 'discover', modernRequest('server/discover'));
  } else if (handshakeOf(prober.got('initialize'))) {
    opening.legacy = connection;
    await prober.ask(connection, 'initialize', initializeRequest());
  }
}

function mayBeEventStream(exchange: Exchange | undefined): boolean {
  if (exchange?.response?.endpointEvent !== undefined) return true;
  const modernCodes: unknown[] = [
    errorCodes.headerMismatch,
    errorCodes.missingCapability,
    errorCodes.unsupportedVersion,
  ];
  return [400, 404, 405, 501].includes(statusOf(exchange) ?? 0) && !modernCodes.includes(errorCodeOf(exchange));
}

/** Repeats each opening request in a row, since a round-robin pool hides from requests that alternate. */
export async function compareReplicas(prober: Prober, { revision }: Opening): Promise<void> {
  const kinds = [
    ['discover', () => modernRequest('server/discover')],
    ['initialize', () => initializeRequest(revision)],
  ] as const;
  for (const [kind, request] of kinds) {
    const round = async (first: number): Promise<number> => {
      const numbers = Array.from({ length: repeats }, (_, index) => first + index);
      const ask = (number: number): Promise<unknown> =>
        prober.askOnNewConnection(`${kind}.again.${number}`, { ...request(), timeout: prober.shortTimeout });
      await prober.each(numbers, ask, repeats / 2);
      const exchanges = [prober.got(kind), ...numbers.map((number) => prober.got(`${kind}.again.${number}`))];
      return exchanges.filter((each) => each && (statusOf(each) === 500 || obstacleOf(each))).length;
    };
    // A lone fault may be chance, or one replica of many.
    if ((await round(1)) === 1) await round(1 + repeats);
  }
}

/** Initializes at each other revision, and at one that never was, which only a server that echoes will accept. */
export async function tryOtherRevisions(prober: Prober, opening: Opening): Promise<void> {
  const revisions = [...legacyRevisions.filter((revision) => revision !== opening.revision), pastVersion];
  const attempt = async (revision: string): Promise<void> => {
    const [step, request] = [`initialize.as.${revision}` as const, initializeRequest(revision)];
    if (!opening.isEventStream) return void (await prober.askOnNewConnection(step, request));
    const stream = prober.wire.connectSse(`event-stream.${revision}`);
    await prober.ask(stream, step, request);
    await stream.close();
  };
  // Many old HTTP+SSE servers keep a single stream.
  await prober.each(revisions, attempt, opening.runsAlone || opening.isEventStream ? 1 : undefined);
}

import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { obstacleOf, retryAfterOf } from '../../model/obstacle.ts';
import { type Step, supersededMark } from '../../model/probe-steps.ts';
import { at, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { LegacySession } from '../wire/legacy-session.ts';
import { type Connection, limits, type WireRequest } from '../wire/types.ts';
import type { Wire } from '../wire/wire.ts';

export type Ask = Omit<WireRequest, 'id'>;

const requestsAtOnce = 4;
/** In milliseconds: what one request may wait out, and what a whole probe may. */
const throttleWait = { first: 250, request: 3_000, probe: 8_000 };
const pacedGap = 100;
const longestProbe = 180_000;
/** After this many, a server that leaves requests unanswered gets less time for each. */
const patientTimeouts = 2;
const cancelGrace = 500;
const deleteTries = 6;
const longestCleanUp = 15_000;

/** Asks one endpoint politely: it paces itself, gives up in time, and ends every session that it was given. */
export class Prober {
  readonly isHttp: boolean;
  /** With these a DELETE may have missed its replica. A 405 means that too, where replicas differ in era. */
  readonly missedStatuses = [400, 404, 429];
  readonly #steps = new Map<Step, Exchange>();
  readonly #sessions = new Map<string, [LegacySession, Connection]>();
  readonly #deadline = performance.now() + longestProbe;
  #stopped = false;
  #nextTurn = 0;
  #waited = 0;
  #timeouts = 0;
  #slowestAnswer = 0;

  constructor(readonly wire: Wire) {
    this.isHttp = 'url' in wire.endpoint;
  }

  get timeout(): number {
    return this.wire.state.timeout ?? limits.timeout;
  }

  /** Ample for a server that has answered before. */
  get shortTimeout(): number {
    return Math.min(this.timeout, Math.max(2_000, 4 * this.#slowestAnswer));
  }

  get isStopped(): boolean {
    return this.#stopped || this.wire.state.signal.aborted || performance.now() > this.#deadline;
  }

  got(step: Step): Exchange | undefined {
    return this.#steps.get(step);
  }

  /** Undefined once the probe has given up. Asking a step again replaces its earlier exchange. */
  async ask(connection: Connection, step: Step, request: Ask): Promise<Exchange | undefined> {
    let waited = 0;
    for (let attempt = 0; ; attempt += 1) {
      if (this.#waited > 0) await this.#takeTurn();
      if (this.isStopped) return attempt > 0 ? this.got(step) : undefined;
      const timeout = this.#timeouts >= patientTimeouts ? this.shortTimeout : undefined;
      const exchange = await this.askOnce(connection, step, { timeout, ...request });
      // An idle socket may close just as it is used again.
      if (exchange.cause === 'closed' && attempt === 0) continue;
      if (obstacleOf(exchange)?.kind !== 'throttled') return exchange;
      const wait = Math.max(1000 * (retryAfterOf(exchange) ?? 0), throttleWait.first * 2 ** attempt);
      waited += wait;
      this.#pause(wait);
      this.#stopped ||= waited > throttleWait.request || this.#waited > throttleWait.probe;
    }
  }

  /** Never sends it again, whatever comes back. */
  async askOnce(connection: Connection, step: Step, request: Ask): Promise<Exchange> {
    // A session can be ended only once its id has arrived.
    const grace = this.isHttp && at(request.body, 'method') === 'initialize' ? cancelGrace : undefined;
    const exchange = await connection.send({ grace, ...request, id: step });
    this.#note(step, exchange, request, connection);
    return exchange;
  }

  async askOnNewConnection(step: Step, request: Ask): Promise<Exchange | undefined> {
    if (this.isStopped) return undefined;
    const connection = await this.wire.connect();
    const exchange = await this.ask(connection, step, request);
    if (!this.isHttp) await connection.close();
    return exchange;
  }

  async each<Item>(
    items: readonly Item[],
    run: (item: Item) => Promise<unknown>,
    most = requestsAtOnce,
  ): Promise<void> {
    await pLimit(most).map(items, run);
  }

  async close(): Promise<void> {
    let count = 0;
    const end = async ([session, connection]: [LegacySession, Connection]): Promise<boolean> => {
      count += 1;
      const exchange = await connection.send({
        id: `end-session.${count}`,
        timeout: this.shortTimeout,
        ...session.end(),
      });
      if (statusOf(exchange) === 429) await sleep(Math.min(1000 * (retryAfterOf(exchange) ?? 0.5), 1_000));
      return exchange.cause !== 'closed' && !this.missedStatuses.includes(statusOf(exchange) ?? 0);
    };
    const missed: LegacySession[] = [];
    if (this.#sessions.size > 0) {
      await this.each([...this.#sessions.values()], async (opened) => (await end(opened)) || missed.push(opened[0]));
    }
    // A balancer may have sent the DELETE to another replica. One at a time, the tries reach each in turn.
    const giveUp = performance.now() + (this.isStopped ? throttleWait.request : longestCleanUp);
    for (const session of missed) {
      for (let tries = 1; tries < deleteTries && performance.now() < giveUp; tries += 1) {
        if (await end([session, await this.wire.connect()])) break;
      }
    }
    await this.wire.close();
  }

  #note(step: Step, exchange: Exchange, request: Ask, connection: Connection): void {
    const earlier = this.#steps.get(step);
    if (earlier) earlier.id += supersededMark;
    this.#steps.set(step, exchange);
    if (exchange.cause === 'timeout' && !request.bodyTimeout) this.#timeouts += 1;
    if (!exchange.cause) this.#slowestAnswer = Math.max(this.#slowestAnswer, exchange.milliseconds);
    const id = exchange.response?.headers['mcp-session-id'];
    if (id && id !== request.headers?.['Mcp-Session-Id'])
      this.#sessions.set(id, [new LegacySession(exchange), connection]);
  }

  #pause(milliseconds: number): void {
    const now = performance.now();
    const turn = Math.max(this.#nextTurn, now + milliseconds);
    this.#waited += turn - Math.max(this.#nextTurn, now);
    this.#nextTurn = turn;
  }

  async #takeTurn(): Promise<void> {
    while (!this.isStopped && performance.now() < this.#nextTurn) {
      await sleep(Math.min(pacedGap, this.#nextTurn - performance.now()));
    }
    this.#nextTurn = performance.now() + pacedGap;
  }
}

import { hash } from 'node:crypto';
import { productName } from '../../model/product.ts';
import type { Opener } from '../../model/recording.ts';
import { type Call, eraOf, eraOfRevision } from './call.ts';
import { Handshakes } from './handshakes.ts';
import { Recent } from './recent.ts';

const remembered = 50_000;
const sessionsHandedOn = 10_000;
const nobody: Opener = { caller: null, callerVersion: null, revision: null };

/** These name an HTTP library or a browser, which many callers share. */
const genericAgent =
  /^(?:node|nodejs|node-fetch|undici|axios|got|bun|deno|python.*|httpx|aiohttp|go-http-client|java.*|okhttp|apache-.*|reactornetty|ktor.*|reqwest|curl|wget|mozilla|ruby|faraday|guzzlehttp|dart)$/i;

/** Names the callers of requests that do not name themselves: by session, connection or handshake, else by user agent. */
export class Callers {
  readonly #sessions = new Recent<Opener>(remembered);
  readonly #connections = new Recent<Opener>(remembered);
  readonly #agents = new Recent<Opener>(remembered);
  readonly #handshakes = new Handshakes();
  readonly #stored: ((digest: string) => Opener | undefined) | undefined;

  constructor(stored?: (digest: string) => Opener | undefined) {
    this.#stored = stored;
  }

  /** False for this product's own requests, which are nobody's use of a server. */
  identify(call: Call, server = ''): boolean {
    const agent = call.userAgent === null ? nobody : this.#agent(call.userAgent);
    if (call.caller !== null || call.method === 'initialize') this.#learn(call, server);
    else this.#recall(call, server);
    if (call.caller === null) {
      call.caller = agent.caller;
      call.callerVersion = agent.callerVersion;
    }
    return call.caller !== productName && agent.caller !== productName;
  }

  /** The newest sessions, by digest. */
  sessions(): [string, Opener][] {
    const named = this.#sessions.entries().filter(([, opener]) => opener !== nobody);
    return named.slice(-sessionsHandedOn).map(([session, opener]) => [digest(session), opener]);
  }

  #learn(call: Call, server: string): void {
    const { caller, callerVersion, revision, method, session, connection } = call;
    const opener = { caller, callerVersion, revision };
    if (session !== null) this.#sessions.set(session, opener);
    else if (method === 'initialize') this.#handshakes.begin(server, call, opener);
    if (connection !== null) this.#bind(connection, opener, method === 'initialize');
  }

  /** A connection that has carried two callers is a proxy's, and names nobody from then on. */
  #bind(connection: string, opener: Opener, renews: boolean): void {
    const earlier = this.#connections.get(connection);
    if (earlier && earlier.caller !== opener.caller) this.#connections.set(connection, nobody);
    else if (!earlier || renews) this.#connections.set(connection, opener);
  }

  #recall(call: Call, server: string): void {
    const opener = call.session === null ? this.#withoutSession(call, server) : this.#session(call.session);
    if (!opener) return;
    call.caller = opener.caller;
    call.callerVersion = opener.callerVersion;
    if (eraOf(call) !== 'modern' && eraOfRevision(opener.revision) === 'legacy') call.revision ??= opener.revision;
  }

  #withoutSession(call: Call, server: string): Opener | undefined {
    const { connection, method, revision } = call;
    const held = connection === null ? undefined : this.#connections.get(connection);
    const [era, heldEra] = [eraOf(call), eraOfRevision(held?.revision ?? null)];
    // A client keeps to one era on a connection, so a call in the other is another client's, through a proxy.
    const fits = held && held !== nobody && (heldEra === null || era === 'unknown' || era === heldEra);
    const isSure = fits && method !== 'notifications/initialized' && (revision === null || revision === held.revision);
    const opened = isSure || era === 'modern' ? undefined : this.#handshakes.followedBy(server, call);
    if (opened && connection !== null) this.#bind(connection, opened, false);
    return opened ?? (fits ? held : undefined);
  }

  #session(session: string): Opener | undefined {
    let opener = this.#sessions.get(session);
    if (!opener && this.#stored) {
      opener = this.#stored(digest(session)) ?? nobody;
      this.#sessions.set(session, opener);
    }
    return opener;
  }

  #agent(userAgent: string): Opener {
    let agent = this.#agents.get(userAgent);
    if (!agent) {
      const [, caller, callerVersion = null] = /^([^/(]*[^/(\s])(?:\/([^\s(]+))?/.exec(userAgent.slice(0, 200)) ?? [];
      agent = !caller || genericAgent.test(caller) ? nobody : { caller, callerVersion, revision: null };
      this.#agents.set(userAgent, agent);
    }
    return agent;
  }
}

function digest(session: string): string {
  return hash('sha256', session, 'base64').slice(0, 22);
}

import { type CaseId, type ClientCase, clientCases } from '../../knowledge/client-cases.ts';
import { modernRevision } from '../../knowledge/revisions.ts';
import { type JsonObject, resultOf } from '../../model/reply.ts';
import type { Turn } from '../../model/stage.ts';
import { History, type HttpRequest } from '../tap/history.ts';
import { type Call, eraOf, isHandshake, newCall, retiredMethods } from '../traffic/call.ts';
import { callFromHeaders, readRequest } from '../traffic/messages.ts';
import { type Reply, Script } from './script.ts';

/** How a message came: in an HTTP request, or to one start of the stdio server. */
export interface Arrival {
  http?: HttpRequest;
  overSse?: boolean;
  process?: number;
}

/** No case needs a tenth as many requests. */
export const mostTurns = 500;

/** One case as it is played: it answers the client, and keeps what passed. */
export class Scene {
  readonly id: CaseId;
  readonly case: ClientCase;
  readonly turns: Turn[] = [];
  /** When the client was last heard from. */
  lastHeard: number | undefined;
  readonly #origin: string;
  readonly #script: Script;
  readonly #history = new History();
  readonly #counts = new Map<string, number>();
  #era: 'modern' | 'legacy' | undefined;
  #challenges = 0;

  constructor(id: CaseId, origin: string) {
    this.id = id;
    this.case = clientCases[id];
    this.#origin = origin;
    this.#script = new Script(this.case, origin);
  }

  /** `instead` is sent in place of the script's reply. A GET or DELETE has an empty message. */
  receive(message: JsonObject, arrival: Arrival, instead?: Reply): Reply {
    const { http, process } = arrival;
    const call = this.#callOf(message, arrival);
    const facts = call.method === null ? undefined : this.#history.factsOf(call, message, http);
    const reply = instead ?? this.#script.reply(message, facts?.era === 'modern');
    const isCut = reply.stream === 'cut';
    const retired = retiredMethods.get(call.method);
    const turn = this.record(call.method ?? 'response', {
      party: 'server',
      purpose: 'mcp',
      process,
      facts,
      features: [...call.features, ...(retired ? [retired] : [])],
      request: requestOf(http, this.#origin, call.method === http?.verb ? null : message),
      response: {
        status: http ? reply.status : null,
        headers: (http && reply.headers) ?? {},
        messages: reply.messages,
        text: null,
      },
      ...(isCut && { failure: 'the stage cut the reply short', cause: 'cut' }),
    });
    if (isCut) call.ending = 'cut';
    if (resultOf(turn)) this.#era = facts?.era;
    if (reply.status === 401) this.#challenges += 1;
    this.#history.noteEnd(call, message, resultOf(turn), isCut);
    return reply;
  }

  record(name: string, turn: Omit<Turn, 'id' | 'at' | 'failure' | 'milliseconds'>): Turn {
    const label = /^[\w/-]{1,60}$/.test(name) ? name : 'other';
    const count = (this.#counts.get(label) ?? 0) + 1;
    this.lastHeard = performance.now();
    const whole = { id: `${this.id}.${label}.${count}`, at: this.lastHeard, failure: null, milliseconds: 0, ...turn };
    if (this.turns.length < mostTurns) {
      this.#counts.set(label, count);
      this.turns.push(whole);
    }
    return whole;
  }

  #callOf(message: JsonObject, { http, overSse }: Arrival): Call {
    const call = http ? callFromHeaders(Date.now(), http.verb, http.headers) : newCall(Date.now());
    if (!http || http.verb === 'POST') readRequest(call, message);
    if (overSse) call.features.push('http-sse');
    // Once a modern request has been served, one that states no revision is a faulty modern request.
    if (this.#era === 'modern' && !isHandshake(call.method) && eraOf(call) !== 'modern') call.revision = modernRevision;
    // There is one caller, and it may drop a token that has been refused.
    return { ...call, caller: null, callerVersion: null, session: null, connection: String(this.#challenges) };
  }
}

export function requestOf(http: HttpRequest | undefined, origin: string, body: JsonObject | null): Turn['request'] {
  const headers = Object.entries(http?.headers ?? {}).map(([name, value]) => [name, String(value)]);
  return {
    method: http?.verb ?? null,
    url: http ? origin + http.url : null,
    headers: Object.fromEntries(headers),
    body,
  };
}

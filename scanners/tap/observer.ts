import { messageOf } from '../../model/errors.ts';
import { at, isAnswer, type JsonObject } from '../../model/reply.ts';
import type { RequestFacts } from '../../model/request-facts.ts';
import { type Call, newCall, serverRequests } from '../traffic/call.ts';
import { Callers } from '../traffic/callers.ts';
import { callFromHeaders, messagesIn, readAnswer, readRequest, sessionInQuery } from '../traffic/messages.ts';
import { storable } from '../traffic/tally.ts';
import { History, type HttpRequest } from './history.ts';

export interface TapListener {
  /** A request has ended, one way or another. */
  onCall(call: Call, facts: RequestFacts): void;
  /** Something passed that could not be recorded. */
  onGap(reason: string): void;
}

interface Open {
  call: Call;
  facts: RequestFacts;
  message: JsonObject;
  started: number;
}

const mostOpen = 10_000;

/** Reads what passes through a tap. Nothing that it does can throw into the forwarding. */
export class Observer {
  readonly callers = new Callers();
  readonly history = new History();
  readonly listener: TapListener;

  constructor(listener: TapListener) {
    this.listener = listener;
  }

  safely(read: () => void): void {
    try {
      read();
    } catch (error) {
      this.listener.onGap(messageOf(error));
    }
  }
}

/** Matches answers to requests: on one HTTP exchange, one HTTP+SSE stream or one stdio process. */
export class Channel {
  status: number | null = null;
  issuedSession: string | null = null;
  hadEventIds = false;
  readonly #observer: Observer;
  readonly #open = new Map<unknown, Open>();

  constructor(observer: Observer) {
    this.#observer = observer;
  }

  fromClient(text: string, connection: string, http?: HttpRequest, overSse = false): void {
    this.#observer.safely(() => {
      const hasMark = http && (http.headers['mcp-session-id'] || http.headers['mcp-protocol-version']);
      const isBodiless = hasMark && (http.verb === 'GET' || http.verb === 'DELETE');
      for (const message of isBodiless ? [{}] : messagesIn(text).filter((each) => 'method' in each)) {
        const call = http ? callFromHeaders(Date.now(), http.verb, http.headers) : newCall(Date.now());
        call.connection = connection;
        if (!isBodiless) readRequest(call, message);
        if (overSse && http) {
          call.features.push('http-sse');
          call.session = sessionInQuery(http.url);
        }
        if (this.#observer.callers.identify(call)) this.#begin(call, message, http);
      }
    });
  }

  fromServer(text: string): void {
    this.#observer.safely(() => {
      for (const message of messagesIn(text)) {
        const feature = 'id' in message && serverRequests.get(String(message.method));
        if (feature) [...this.#open.values()].at(-1)?.call.features.push('server-requests', feature);
        if (!isAnswer(message)) continue;
        // An error without an id answers the request that the server could not read.
        const id = message.id ?? (this.#open.size === 1 ? [...this.#open.keys()][0] : null);
        const open = this.#open.get(id);
        if (open) readAnswer(open.call, message);
        this.#end(id, null, message);
      }
    });
  }

  /** Ends the requests that are still waiting. */
  close(ending: Call['ending']): void {
    this.#observer.safely(() => {
      for (const id of [...this.#open.keys()]) this.#end(id, ending);
    });
  }

  #begin(call: Call, message: JsonObject, http: HttpRequest | undefined): void {
    const facts = this.#observer.history.factsOf(call, message, http);
    facts.method = storable(facts.method) ?? '';
    if (call.method === 'notifications/cancelled') this.#end(at(message, 'params', 'requestId'), 'unanswered');
    // A client that gives up on its question and initializes has met a legacy server.
    for (const [id, open] of call.method === 'initialize' ? this.#open : []) {
      if (open.call.method === 'server/discover') this.#end(id, 'unanswered');
    }
    if (!facts.isRequest) {
      call.ending = 'unanswered';
      this.#observer.listener.onCall(call, facts);
      return;
    }
    this.#end(this.#open.size < mostOpen ? message.id : this.#open.keys().next().value, 'unanswered');
    this.#open.set(message.id, { call, facts, message, started: performance.now() });
  }

  #end(id: unknown, ending: Call['ending'], answer?: JsonObject): void {
    const open = this.#open.get(id);
    if (!open) return;
    this.#open.delete(id);
    const { call, facts, message, started } = open;
    // Closing the stream is how a listen ends.
    call.ending ??= call.method === 'subscriptions/listen' && ending === 'cut' ? 'unanswered' : ending;
    call.status = this.status;
    call.session ??= this.issuedSession;
    call.milliseconds = performance.now() - started;
    if (call.method === 'initialize') this.#observer.callers.identify(call);
    this.#observer.history.noteEnd(call, message, answer?.result, this.hadEventIds);
    this.#observer.listener.onCall(call, facts);
  }
}

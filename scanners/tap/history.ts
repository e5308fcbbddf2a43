import { hash } from 'node:crypto';
import { compareText, isRecord } from '../../model/lists.ts';
import { at, itemsOf, type JsonObject, objectOf, stringsOf } from '../../model/reply.ts';
import type { RequestFacts } from '../../model/request-facts.ts';
import type { Json } from '../../model/vocabulary.ts';
import { type Call, eraOf, eraOfRevision } from '../traffic/call.ts';
import { type Headers, textOf } from '../traffic/messages.ts';
import { Recent } from '../traffic/recent.ts';
import {
  leftovers,
  type Mark,
  malformedTrace,
  marksIn,
  missingMeta,
  wrongHeaders,
  wrongParamHeaders,
} from './message-facts.ts';

export interface HttpRequest {
  verb: string;
  /** The path and query. */
  url: string;
  headers: Headers;
}

interface Conduct {
  discovered: RequestFacts['discovered'];
  triedStreamable?: boolean;
  wasCut?: boolean;
  wasAsked?: boolean;
}

const remembered = 5_000;

/** What earlier traffic showed, by which a request is understood. Arguments and state are held only as digests. */
export class History {
  readonly #conduct = new Recent<Conduct>(remembered);
  readonly #marks = new Recent<Mark[]>(remembered);
  readonly #hadToken = new Recent<true>(remembered);
  /** Each state and input key that was given out, alone and with the request that it was given to. */
  readonly #given = new Recent<true>(10 * remembered);

  factsOf(call: Call, message: JsonObject, http: HttpRequest | undefined): RequestFacts {
    const conduct = this.#conductOf(call);
    const transport = !http ? 'stdio' : call.features.includes('http-sse') ? 'http+sse' : 'streamable-http';
    conduct.triedStreamable ||= transport === 'streamable-http';
    const marks = call.method === 'tools/call' ? this.#marks.get(call.tool ?? '') : undefined;
    return {
      method: call.method ?? '',
      transport,
      era: eraOf(call) === 'modern' ? 'modern' : 'legacy',
      isRequest: 'id' in message,
      discovered: conduct.discovered,
      sseFirst: transport === 'http+sse' && !conduct.triedStreamable,
      missingMeta: missingMeta(message),
      wrongHeaders: http ? wrongHeaders(message, http.headers) : [],
      wrongParamHeaders: http && marks ? wrongParamHeaders(message, http.headers, marks) : null,
      leftovers: leftovers(call, http?.headers),
      afterCutStream: conduct.wasCut ?? false,
      input: this.#inputOf(message, conduct),
      token: http ? this.#tokenOf(call, http) : null,
      malformedTrace: malformedTrace(message),
      deprecated: call.features.filter((each) => each === 'roots' || each === 'sampling' || each === 'logging'),
    };
  }

  noteEnd(call: Call, request: JsonObject, result: Json | undefined, hadEventIds: boolean): void {
    const conduct = this.#conductOf(call);
    conduct.wasCut ||= call.ending === 'cut' && hadEventIds;
    if (call.method === 'server/discover') {
      const isModern = stringsOf(at(result, 'supportedVersions')).some((each) => eraOfRevision(each) === 'modern');
      conduct.discovered = isModern ? 'modern' : 'refused';
    }
    for (const tool of call.method === 'tools/list' ? itemsOf(at(result, 'tools')) : []) {
      this.#marks.set(String(at(tool, 'name')), marksIn(at(tool, 'inputSchema')));
    }
    if (at(result, 'resultType') !== 'input_required') return;
    conduct.wasAsked = true;
    for (const token of inputTokens(result, 'inputRequests')) {
      this.#given.set(token, true);
      this.#given.set(token + identityOf(request), true);
    }
  }

  #conductOf({ caller, callerVersion }: Call): Conduct {
    const key = `${caller} ${callerVersion}`.slice(0, 300);
    const conduct = this.#conduct.get(key) ?? { discovered: null };
    this.#conduct.set(key, conduct);
    return conduct;
  }

  #inputOf(message: JsonObject, { wasAsked }: Conduct): RequestFacts['input'] {
    const carried = message.method === 'tasks/update' ? [] : inputTokens(message.params, 'inputResponses');
    if (carried.length === 0) return wasAsked ? 'clean' : null;
    const known = carried.filter((token) => this.#given.get(token));
    if (known.length === 0) return null;
    return known.every((token) => this.#given.get(token + identityOf(message))) ? 'retry' : 'elsewhere';
  }

  #tokenOf({ session, connection, caller, method }: Call, { url, headers }: HttpRequest): RequestFacts['token'] {
    const bearer = /^(?:Bearer|DPoP) (.+)/i.exec(String(headers.authorization))?.[1];
    const query = new URLSearchParams(url.split('?')[1]);
    if (query.has('access_token') || (bearer && [...query.values()].includes(bearer))) return 'query';
    const key = session ?? `${connection} ${caller}`;
    if (bearer) this.#hadToken.set(key, true);
    const startsAfresh = method === 'initialize' || method === 'server/discover';
    return bearer ? 'header' : !startsAfresh && this.#hadToken.get(key) ? 'dropped' : null;
  }
}

function digest(value: unknown): string {
  const inOrder = (_key: string, each: unknown): unknown =>
    isRecord(each)
      ? Object.fromEntries(Object.entries(each).sort(([left], [right]) => compareText(left, right)))
      : each;
  return hash('sha256', JSON.stringify(value, inOrder), 'base64');
}

function inputTokens(holder: Json | undefined, map: string): string[] {
  const state = textOf(at(holder, 'requestState'));
  return [...(state ? [{ state }] : []), ...Object.keys(objectOf(at(holder, map)) ?? {})].map(digest);
}

function identityOf({ method, params }: JsonObject): string {
  return digest([method, at(params, 'name') ?? at(params, 'uri'), at(params, 'arguments') ?? {}]);
}

import { type Call, eraOfRevision } from './call.ts';
import type { LogReading } from './log-reading.ts';
import { sessionInQuery } from './messages.ts';
import { Recent } from './recent.ts';

const mcpMethod =
  /^(?:initialize|ping|server\/discover|(?:tools|resources|prompts|tasks|notifications|logging|completion|subscriptions)\/[\w/]+)$/;
const absoluteUrl = /^(https?):\/\/(?:[^/?#]*@)?([^/?#]*)(.*)$/is;
const methods = new Recent<boolean>(1_000);
const places = new Recent<Place>(10_000);

interface Place {
  scheme: string;
  host: string;
  path: string;
  /** An HTTP+SSE server takes messages beside the stream by which it is registered. */
  stream: string | null;
  looksLikeMcp: boolean;
}

export interface LoggedRequest {
  call: Call;
  verb: string | null;
  scheme: string;
  host: string;
  /** A URL, a path or a request line. */
  location: string;
  /** The same wherever this request is logged again. */
  text: string;
}

export function isMcpMethod(method: string | null): boolean {
  if (method === null) return false;
  let known = methods.get(method);
  if (known === undefined) {
    known = mcpMethod.test(method);
    methods.set(method, known);
  }
  return known;
}

/** Counts an HTTP request from an access log or a HAR, if it is MCP traffic. */
export function addHttpRequest(reading: LogReading, { call, verb, scheme, host, location, text }: LoggedRequest): void {
  const query = location.indexOf('?');
  const place = placeOf(query === -1 ? location : location.slice(0, query));
  const isMarked = isMcpMethod(call.method) || call.session !== null || eraOfRevision(call.revision) !== null;
  let { path } = place;
  if (place.stream !== null && call.status === 202) {
    const session = query === -1 ? null : sessionInQuery(location);
    if (isMarked || session !== null) {
      call.session ??= session;
      call.features.push('http-sse');
      path = place.stream;
    }
  }
  const status = call.status ?? 200;
  const isAtServer = place.looksLikeMcp || reading.options.paths.has(path);
  const isPost = verb === 'POST' || (verb === null && path !== '');
  const isBareCall = isPost && call.method === null && isAtServer && (status < 300 || status === 400);
  const isRedirect = status >= 300 && status < 400;
  const isOtherVerb = verb !== null && verb !== 'POST' && verb !== 'GET' && verb !== 'DELETE';
  const isSignIn =
    verb !== null && !isMcpMethod(call.method) && !isAtServer && /well-known|oauth|token|register/.test(path);
  if (!(isMarked || isBareCall || path !== place.path) || isRedirect || isOtherVerb || isSignIn) {
    reading.skipped.foreign++;
    return;
  }
  if (verb === 'GET' || verb === 'DELETE') call.method = verb;
  reading.addRequest(reading.target(place.scheme || scheme, place.host || host, path), call, text);
}

function placeOf(location: string): Place {
  let place = places.get(location);
  if (!place) {
    const bare = location.replace(/^[A-Z]+ | HTTP\/[\d.]+$/g, '');
    const [, scheme = '', host = '', whole = bare] = absoluteUrl.exec(bare) ?? [];
    const path = whole.replace(/(?<=.)\/$/, '') || (host && '/');
    const stream = /\/messages?$/.test(path) ? path.replace(/\w+$/, 'sse') : null;
    place = { scheme, host, path, stream, looksLikeMcp: path.endsWith('/mcp') };
    places.set(location, place);
  }
  return place;
}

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
  /** Where a server that has both transports usually takes Streamable HTTP. */
  sibling: string | null;
  looksLikeMcp: boolean;
}

export interface LoggedRequest {
  call: Call;
  verb: string | null;
  scheme: string;
  host: string;
  /** The host is the one that the client asked for, where a URL may have the gateway's own port. */
  isHostHeader?: boolean;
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
export function addHttpRequest(reading: LogReading, request: LoggedRequest): void {
  const { call, verb, location } = request;
  const query = location.indexOf('?');
  const place = placeOf(query === -1 ? location : location.slice(0, query));
  const { paths } = reading.options;
  const status = call.status ?? 200;
  let isMarked = isMcpMethod(call.method) || call.session !== null || eraOfRevision(call.revision) !== null;
  let { path } = place;
  let isSse = false;
  if (place.stream !== null) {
    const isKnown = paths.has(place.stream) || (place.sibling !== null && paths.has(place.sibling));
    const session = query === -1 ? null : sessionInQuery(location);
    const isMessage = status === 202 && (session !== null || (path !== place.stream && (isMarked || isKnown)));
    isSse = isMessage || (verb === 'GET' && status === 200 && path === place.stream && isKnown);
    if (isSse) {
      call.session ??= session;
      call.features.push('http-sse');
      isMarked ||= session !== null;
      path = place.stream;
    }
  }
  const isAtServer = place.looksLikeMcp || paths.has(path);
  const isPost = verb === 'POST' || (verb === null && path !== '');
  const isBareCall = isPost && call.method === null && isAtServer && (status < 300 || status === 400);
  const isRedirect = status >= 300 && status < 400;
  const isOtherVerb = verb !== null && verb !== 'POST' && verb !== 'GET' && verb !== 'DELETE';
  const isSignIn =
    verb !== null &&
    !isMcpMethod(call.method) &&
    !isAtServer &&
    /well-known|\/(?:token|register|authorize)$/.test(path);
  if (!(isMarked || isBareCall || isSse) || isRedirect || isOtherVerb || isSignIn) {
    reading.skipped.foreign++;
    return;
  }
  if (verb === 'GET' || verb === 'DELETE') call.method = verb;
  const host = request.isHostHeader ? request.host : place.host || request.host;
  const target = reading.target(place.scheme || request.scheme, host, path);
  target.showsMcp ||= isMarked || place.looksLikeMcp;
  reading.addRequest(target, call, request.text);
}

/** The usual Streamable HTTP path of the server whose HTTP+SSE stream is at this one. */
export function siblingOf(stream: string): string | null {
  return stream.endsWith('/sse') ? stream.replace(/(?:\/mcp)?\/sse$/, '/mcp') : null;
}

function placeOf(location: string): Place {
  let place = places.get(location);
  if (!place) {
    const bare = location.replace(/^[A-Z]+ | HTTP\/[\d.]+$/g, '');
    const [, scheme = '', host = '', whole = bare] = absoluteUrl.exec(bare) ?? [];
    const path = whole.replace(/(?<=.)\/$/, '') || (host && '/');
    const stream = /\/(?:messages?|sse)$/.test(path) ? path.replace(/\w+$/, 'sse') : null;
    place = { scheme, host, path, stream, sibling: stream && siblingOf(stream), looksLikeMcp: path.endsWith('/mcp') };
    places.set(location, place);
  }
  return place;
}

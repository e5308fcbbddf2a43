import { isModernRevision } from '../../knowledge/revisions.ts';
import type { Opener, Outcome } from '../../model/recording.ts';
import { errorCodes } from '../../model/reply.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Feature } from '../../model/vocabulary.ts';

/** One request and its answer, as a log or the tap saw them. It holds no argument, result or credential. */
export interface Call extends Opener {
  /** Milliseconds since 1970. */
  at: number;
  milliseconds: number | null;
  /** The JSON-RPC method, or GET or DELETE. */
  method: string | null;
  tool: string | null;
  /** A revision would have been recorded had it been sent, so the lack of one means a legacy request. */
  showsRevision: boolean;
  userAgent: string | null;
  /** Used to find the caller, and never stored. */
  session: string | null;
  connection: string | null;
  status: number | null;
  code: number | null;
  /** Null where the answer itself was not seen. `old-result` is a legacy-shaped result to a modern request. */
  ending: 'result' | 'old-result' | 'tool-error' | 'error' | 'cut' | 'unanswered' | null;
  traceId: string | null;
  features: Feature[];
}

export function newCall(at: number): Call {
  return {
    at,
    milliseconds: null,
    method: null,
    tool: null,
    revision: null,
    showsRevision: false,
    caller: null,
    callerVersion: null,
    userAgent: null,
    session: null,
    connection: null,
    status: null,
    code: null,
    ending: null,
    traceId: null,
    features: [],
  };
}

export const retiredMethods = new Map<string | null, Feature>([
  ['ping', 'ping'],
  ['logging/setLevel', 'logging'],
  ['resources/subscribe', 'resource-subscribe'],
  ['resources/unsubscribe', 'resource-subscribe'],
  ['tasks/result', 'old-tasks'],
  ['tasks/list', 'old-tasks'],
  ['notifications/roots/list_changed', 'roots'],
]);

/** Requests that a legacy server sends to its client. */
export const serverRequests = new Map<string | null, Feature>([
  ['roots/list', 'roots'],
  ['sampling/createMessage', 'sampling'],
  ['elicitation/create', 'server-requests'],
]);

export function isRetiredCode(code: number | null): boolean {
  return code === -32002 || code === -32042;
}

export function isHandshake(method: string | null): boolean {
  return method === 'initialize' || method === 'notifications/initialized';
}

const revisionEras = new Map<string, 'modern' | 'legacy' | null>();

/** Null for text that is no revision. Remembered, since it is asked for every line of a log. */
export function eraOfRevision(revision: string | null): 'modern' | 'legacy' | null {
  if (revision === null) return null;
  let era = revisionEras.get(revision);
  if (era === undefined) {
    era = isModernRevision(revision) ? 'modern' : /^\d{4}-\d\d-\d\d$/.test(revision) ? 'legacy' : null;
    if (revisionEras.size < 1000 && revision.length < 100) revisionEras.set(revision, era);
  }
  return era;
}

export function eraOf({ method, revision, session, showsRevision, features }: Call): TrafficTotal['era'] {
  if (isHandshake(method)) return 'legacy';
  if (method === 'server/discover') return 'modern';
  if (revision !== null) return eraOfRevision(revision) ?? 'unknown';
  return session !== null || showsRevision || features.includes('http-sse') ? 'legacy' : 'unknown';
}

/** Pre-release builds of the modern revision refuse a version with this code. */
const earlyUnsupportedVersion = -32004;

export function outcomeOf({ method, status, code, ending }: Call): Outcome {
  if (status === 401 || status === 403) return 'authorization';
  if (status === 429 || (status !== null && status >= 502 && status <= 504)) return 'outage';
  if (method === 'GET' || method === 'DELETE') return 'unknown';
  if (code === errorCodes.unsupportedVersion || code === errorCodes.headerMismatch) return 'negotiation';
  if (ending === 'cut' || status === 499 || status === 0) return 'stream';
  if (ending === 'tool-error') return 'tool';
  const isOpening = method === 'initialize' || method === 'server/discover';
  if (isOpening && (status ?? 0) < 500 && code !== -32603) {
    if (code !== null || status === 400 || status === 404 || status === 405) return 'negotiation';
  }
  if (status === 400 && (code === null || code === -32000 || code === -32600 || code === earlyUnsupportedVersion)) {
    return 'rejected';
  }
  if (code !== null || ending === 'error' || (status ?? 0) >= 400) return 'error';
  if (method?.startsWith('notifications/')) return 'unknown';
  return ending === 'result' || (ending === null && status !== null && status >= 200 && status < 300)
    ? 'served'
    : 'unknown';
}

/** The trace id in a `traceparent`, or a bare one. */
export function traceIdIn(text: string | null): string | null {
  if (text === null || text.length === 32) return text;
  return text.length >= 55 && text[2] === '-' ? text.slice(3, 35) : null;
}

import { groupBy } from '../../model/lists.ts';
import type { Hop, Outcome } from '../../model/recording.ts';
import { type Call, newCall, outcomeOf, serverRequests } from './call.ts';
import { fingerprint } from './counted.ts';
import { HopWriter } from './hops.ts';
import type { Address, LogReading } from './log-reading.ts';
import { Recent } from './recent.ts';
import type { Span } from './spans.ts';
import { clockSlack, storable } from './tally.ts';

/** Spans belong to no one server, so they are filed under an address of their own. */
export const allSpans: Address = { scheme: '', host: '', path: 'spans', service: '' };

const mostWaiting = 20_000;
const mostMarks = 1_000_000;
const mostTried = 100;
const markOffsets = { client: 0, server: -1, unnamed: -2 };
const noParent = '0'.repeat(16);
const brokenStream = /timeout|reset|closed|abort|cancel|eof|broken|epipe|disconnect|terminated|socket/i;
const unreachable = /refused|unknownhost|enotfound|connecterror/i;
const sentByServer = /^notifications\/(?:message|progress|tasks|subscriptions|elicitation|resources|tools|prompts)/;

/** One end of a call. */
interface End {
  call: Call;
  isServer: boolean;
  isNew: boolean;
  address: Address;
  service: string | null;
}

/** Reads OpenTelemetry spans, and counts a client's span and the server's span below it as one call. */
export class SpanLog {
  readonly hops = new HopWriter(32);
  readonly #reading: LogReading;
  readonly #parts = new Recent<Partial<Hop>>(10_000);
  readonly #seen = new Recent<true>(mostWaiting);
  /** Of the ends in this file that were counted alone. */
  readonly #marks = new Set<number>();
  /** By the id of the client's span. */
  readonly #waiting = new Map<string, End>();

  constructor(reading: LogReading) {
    this.#reading = reading;
  }

  add(span: Span | null): void {
    const reading = this.#reading;
    if (!span) reading.skip();
    if (!span || !reading.covers(span.at)) return;
    const ids = span.traceId + span.spanId;
    // A collector that retries writes a span twice.
    if (this.#seen.get(ids)) return;
    this.#seen.set(ids, true);
    const isNew = this.#counted.isNew(span.at, fingerprint(span.at, ids));
    const call = callOf(span);
    if (isNew && reading.keepsTrace()) this.#keepHop(span, call);
    if (call.method === null || serverRequests.has(call.method) || sentByServer.test(call.method)) {
      reading.skipped.foreign++;
      return;
    }
    const isServer = span.kind === 'server';
    const end = { call, isServer, isNew, address: addressOf(span), service: serviceOf(span) };
    if (!isServer) nameCaller(call, span);
    const link = isServer ? span.traceId + (span.parentId ?? span.spanId) : ids;
    const other = this.#waiting.get(link);
    this.#waiting.delete(link);
    if (other && other.isServer !== isServer && other.call.method === call.method) {
      this.#countBoth(isServer ? other : end, isServer ? end : other);
      return;
    }
    if (other) this.#countAlone(link, other);
    this.#waiting.set(link, end);
    if (this.#waiting.size >= mostWaiting) this.finish(mostWaiting / 2);
  }

  /** Counts the ends whose other end has not come, oldest first. */
  finish(keep = 0): void {
    this.#pairWithinTraces();
    for (const [link, end] of this.#waiting) {
      if (this.#waiting.size <= keep) break;
      this.#waiting.delete(link);
      this.#countAlone(link, end);
    }
  }

  /** Where the context travels in HTTP headers, other spans lie between the two ends of a call. */
  #pairWithinTraces(): void {
    if (new Set(Array.from(this.#waiting.values(), ({ isServer }) => isServer)).size < 2) return;
    const alike = groupBy(this.#waiting, ([link, { call }]) => `${link.slice(0, 32)} ${call.method}`);
    for (const ends of alike.values()) {
      if (ends.length < 2) continue;
      ends.sort(([, left], [, right]) => left.call.at - right.call.at);
      const clients = ends.filter(([, { isServer }]) => !isServer);
      for (const [link, server] of ends.filter(([, { isServer }]) => isServer)) {
        while (clients[0] && endOf(clients[0][1].call) < server.call.at) clients.shift();
        const index = clients.slice(0, mostTried).findIndex(([, client]) => mayHaveCaused(client, server));
        const [found] = index === -1 ? [] : clients.splice(index, 1);
        if (!found) continue;
        this.#waiting.delete(link);
        this.#waiting.delete(found[0]);
        this.#countBoth(found[1], server);
      }
    }
  }

  get #counted(): ReturnType<LogReading['target']>['counted'] {
    return this.#reading.target(allSpans.scheme, allSpans.host, allSpans.path).counted;
  }

  #countBoth(client: End, server: End): void {
    const call = { ...client.call };
    call.revision = server.call.revision ?? call.revision;
    call.session ??= server.call.session;
    if (call.code === null && call.ending === 'result')
      [call.code, call.ending] = [server.call.code, server.call.ending];
    const address = { ...(client.address.host ? client.address : server.address), service: server.address.service };
    const isNamedNow = client.isNew && !server.isNew && server.call.caller === null;
    this.#count(address, call, true, client.isNew && server.isNew ? 'add' : isNamedNow ? 'rename' : null);
  }

  /** The other end may be far off or in another file, so each end leaves a mark for the other to find. */
  #countAlone(link: string, { call, isServer, isNew, address }: End): void {
    const shared = fingerprint(Number.parseInt(link.slice(-6), 16), link + call.method);
    const mark = (side: keyof typeof markOffsets): number => shared + markOffsets[side];
    const met = (side: keyof typeof markOffsets): boolean =>
      this.#marks.delete(mark(side)) || this.#counted.meets(call.at, mark(side));
    let action: 'add' | 'rename' | null = null;
    if (isNew && isServer) action = met('client') ? null : 'add';
    else if (isNew) action = met('unnamed') ? 'rename' : met('server') ? null : 'add';
    // A client's span that names no server is not counted, and must not keep the server's span from being.
    if (action === 'add' && (isServer || address.host)) {
      const own = mark(!isServer ? 'client' : call.caller === null ? 'unnamed' : 'server');
      this.#counted.isNew(call.at, own);
      if (this.#marks.size < mostMarks) this.#marks.add(own);
    }
    this.#count(address, call, isServer, action);
  }

  #count(
    { scheme, host, path, service }: Address,
    call: Call,
    seesAll: boolean,
    action: 'add' | 'rename' | null,
  ): void {
    const target = this.#reading.target(scheme, host, path, service);
    target.answered = true;
    target.showsMcp = true;
    target.seesAll ||= seesAll;
    if (!this.#reading.admits(target, call)) return;
    if (action) target.tally[action](call);
    else target.repeats++;
  }

  #keepHop(span: Span, call: Call): void {
    const { attributes } = span;
    const isMcp = call.method !== null;
    const role = !isMcp ? 'host' : span.kind === 'server' ? 'server' : 'client';
    // A span's name may be a whole query or address, so only its first word is kept.
    const method = call.method ?? /^[\w./-]*/.exec(span.name)?.[0] ?? null;
    const where = { role, service: serviceOf(span), peer: attributes.get('server.address') ?? null } as const;
    const { tool, status, code, revision } = call;
    const what = { method, tool, status, code, revision, outcome: isMcp ? outcomeOf(call) : plainOutcome(call) };
    const ids = span.traceId + span.spanId + (span.parentId ?? noParent);
    this.hops.add(ids, span.at, span.milliseconds, this.#part(where), this.#part(what));
  }

  #part(values: Partial<Hop>): Partial<Hop> {
    const key = Object.values(values).join('\n');
    let part = this.#parts.get(key);
    if (!part) {
      const safe = Object.entries(values).map(([name, each]) => [
        name,
        typeof each === 'string' ? storable(each) : each,
      ]);
      part = Object.fromEntries(safe) as Partial<Hop>;
      this.#parts.set(key, part);
    }
    return part;
  }
}

function endOf({ at, milliseconds }: Call): number {
  return at + (milliseconds ?? 0) + clockSlack;
}

function mayHaveCaused(client: End, server: End): boolean {
  const { tool, at } = server.call;
  const isSameTool = tool === null || client.call.tool === null || tool === client.call.tool;
  const isElsewhere =
    server.address.host !== '' && client.address.host !== '' && server.address.host !== client.address.host;
  const isInTime = at >= client.call.at - clockSlack && at <= endOf(client.call);
  return isSameTool && isInTime && !isElsewhere && client.service !== server.service;
}

function plainOutcome({ status, ending }: Call): Outcome {
  if (status === 401 || status === 403) return 'authorization';
  return ending === 'result' ? 'served' : ending === 'cut' ? 'stream' : 'error';
}

function callOf({ at, milliseconds, failed, attributes }: Span): Call {
  const call = newCall(at);
  const get = (name: string): string | null => attributes.get(name) ?? null;
  const error = get('error.type');
  const numbers = [
    get('rpc.response.status_code'),
    get('rpc.jsonrpc.error_code'),
    get('http.response.status_code'),
    error,
  ].map(Number);
  call.milliseconds = milliseconds;
  call.method = get('mcp.method.name');
  call.tool = get('gen_ai.tool.name');
  call.revision = get('mcp.protocol.version');
  call.session = get('mcp.session.id');
  call.caller = get('mcp.client.name');
  call.callerVersion = get('mcp.client.version');
  call.userAgent = get('user_agent.original');
  call.code = numbers.find((each) => each < 0) ?? null;
  call.status = numbers.find((each) => each >= 100 && each < 600) ?? null;
  if (error === null) call.ending = failed ? 'error' : 'result';
  else if (error === 'tool_error') call.ending = 'tool-error';
  else call.ending = brokenStream.test(error) && !unreachable.test(error) ? 'cut' : 'error';
  if (call.status === null && /unauthori[sz]ed/i.test(error ?? '')) call.status = 401;
  return call;
}

function serviceOf({ resource }: Span): string | null {
  const name = resource.get('service.name');
  return name && !name.startsWith('unknown_service') ? name : null;
}

function nameCaller(call: Call, span: Span): void {
  if (call.caller !== null) return;
  call.caller = serviceOf(span);
  call.callerVersion = span.resource.get('service.version') ?? null;
}

function addressOf(span: Span): Address {
  const { attributes } = span;
  const service = span.kind === 'server' ? (serviceOf(span) ?? '') : '';
  const full = attributes.get('url.full') ?? '';
  if (URL.canParse(full)) {
    const { protocol, host, pathname } = new URL(full);
    return { scheme: protocol.slice(0, -1), host, path: pathname, service };
  }
  const [name = '', port] = [attributes.get('server.address'), attributes.get('server.port')];
  const host = name && (name.includes(':') && port ? `[${name}]` : name) + (port ? `:${port}` : '');
  return { scheme: attributes.get('url.scheme') ?? '', host, path: attributes.get('url.path') ?? '', service };
}

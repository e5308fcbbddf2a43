import { isRecord } from '../../model/lists.ts';
import { newCall, traceIdIn } from './call.ts';
import { addHttpRequest, isMcpMethod } from './http-request.ts';
import { type Cell, LogFields } from './log-fields.ts';
import type { LogReading } from './log-reading.ts';
import { timeOf } from './log-time.ts';
import { messagesIn, readRequest } from './messages.ts';

const verbs = new Set<string | null>(['POST', 'GET', 'DELETE', 'OPTIONS', 'HEAD', 'PUT', 'PATCH']);
/** Logs also use "client" for an IP address, and "caller" for the source line that wrote them. */
const noName = /^[\d.:]+$|^\[?[\da-f]*:[\da-f]*:|\.\w+:\d+$/i;

function text({ value }: Cell): string | null {
  if (typeof value === 'string') return value === 'REDACTED' ? null : value;
  return value === undefined ? null : String(value);
}

function number({ value }: Cell): number | null {
  const found = Number(value);
  return Number.isFinite(found) ? found : null;
}

/** Reads the lines of a gateway's access log. */
export class AccessLog {
  readonly fields: LogFields;
  readonly #reading: LogReading;

  constructor(reading: LogReading) {
    this.#reading = reading;
    this.fields = new LogFields(reading.options.fields);
  }

  add(line: unknown, source: string): void {
    if (!isRecord(line)) {
      this.#reading.skip(source);
      return;
    }
    const cells = this.fields.read(line);
    const call = newCall(timeOf(cells.time.value));
    const location = text(cells.url) ?? text(cells.path) ?? '';
    const method = text(cells.method);
    call.status = number(cells.status);
    // A line of another kind, such as a start-up message, does not show that requests were being logged.
    if (location === '' && call.status === null && method === null && text(cells.revision) === null) {
      this.#reading.skipped.foreign++;
      return;
    }
    if (!this.#reading.covers(call.at, source)) return;

    call.method = isMcpMethod(method) ? method : null;
    call.tool = text(cells.tool);
    // A revision that the gateway redacted was sent, and so is not a missing one.
    call.revision = cells.revision.value?.toString() ?? null;
    call.showsRevision = cells.revision.isLogged || cells.accept.isLogged;
    const caller = text(cells.client);
    call.caller = caller === null || noName.test(caller) ? null : caller;
    call.callerVersion = text(cells.clientVersion);
    call.userAgent = text(cells.userAgent);
    call.session = text(cells.session) ?? text(cells.issuedSession);
    call.connection = text(cells.connection);
    const code = number(cells.errorCode);
    call.code = code !== null && code < 0 ? code : null;
    const seconds = number(cells.seconds);
    call.milliseconds = seconds === null ? number(cells.milliseconds) : seconds * 1000;
    call.traceId = traceIdIn(text(cells.trace));
    if (text(cells.lastEventId) !== null) call.features.push('resumability');
    const body = text(cells.body);
    const message = body === null ? undefined : messagesIn(body).find((each) => 'method' in each);
    if (message) readRequest(call, message);

    const stated = text(cells.verb);
    const verb = verbs.has(stated) ? stated : (stated?.toUpperCase() ?? /^[A-Z]+(?= )/.exec(location)?.[0] ?? null);
    const hostHeader = text(cells.hostHeader);
    addHttpRequest(this.#reading, {
      call,
      verb: verbs.has(verb) ? verb : null,
      scheme: text(cells.scheme) ?? '',
      host: hostHeader ?? text(cells.host) ?? '',
      isHostHeader: hostHeader !== null,
      location,
      text: source,
    });
  }
}

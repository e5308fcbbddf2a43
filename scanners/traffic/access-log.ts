import { isRecord } from '../../model/lists.ts';
import { newCall, traceIdIn } from './call.ts';
import { addHttpRequest, isMcpMethod } from './http-request.ts';
import { type Getter, type Line, LogFields } from './log-fields.ts';
import type { LogReading } from './log-reading.ts';
import { timeOf } from './log-time.ts';
import { messagesIn, readRequest } from './messages.ts';

const verbs = new Set<string | null>(['POST', 'GET', 'DELETE', 'OPTIONS', 'HEAD', 'PUT', 'PATCH']);
/** Logs also use "client" for an IP address, and "caller" for the source line that wrote them. */
const noName = /^[\d.:]+$|^\[?[\da-f]*:[\da-f]*:|\.\w+:\d+$/i;

function text(get: Getter | undefined, line: Line): string | null {
  const value = get?.(line);
  if (typeof value === 'string') return value === '' || value === '-' || value === 'REDACTED' ? null : value;
  return typeof value === 'number' ? String(value) : null;
}

function number(get: Getter | undefined, line: Line): number | null {
  const value = get?.(line);
  const found = typeof value === 'string' && value !== '' ? Number(value) : value;
  return typeof found === 'number' && Number.isFinite(found) ? found : null;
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
    this.fields.learn(line);
    const { get } = this.fields;
    const call = newCall(timeOf(get.time?.(line)));
    const location = text(get.url, line) ?? text(get.path, line) ?? '';
    const method = text(get.method, line);
    call.status = number(get.status, line);
    // A line of another kind, such as a start-up message, does not show that requests were being logged.
    if (location === '' && call.status === null && method === null && text(get.revision, line) === null) {
      this.#reading.skipped.foreign++;
      return;
    }
    if (!this.#reading.covers(call.at, source)) return;

    call.method = isMcpMethod(method) ? method : null;
    call.tool = text(get.tool, line);
    const revision = get.revision?.(line);
    call.revision = revision === 'REDACTED' ? revision : text(get.revision, line);
    call.showsRevision = get.revision !== undefined || get.accept !== undefined;
    const caller = text(get.client, line);
    call.caller = caller === null || noName.test(caller) ? null : caller;
    call.callerVersion = text(get.clientVersion, line);
    call.userAgent = text(get.userAgent, line);
    call.session = text(get.session, line) ?? text(get.issuedSession, line);
    call.connection = text(get.connection, line);
    const code = number(get.errorCode, line);
    call.code = code !== null && code < 0 ? code : null;
    const seconds = number(get.seconds, line);
    call.milliseconds = seconds === null ? number(get.milliseconds, line) : seconds * 1000;
    call.traceId = traceIdIn(text(get.trace, line));
    if (text(get.lastEventId, line) !== null) call.features.push('resumability');
    const body = text(get.body, line);
    const message = body === null ? undefined : messagesIn(body).find((each) => 'method' in each);
    if (message) readRequest(call, message);

    const stated = text(get.verb, line);
    const verb = verbs.has(stated) ? stated : (stated?.toUpperCase() ?? /^[A-Z]+(?= )/.exec(location)?.[0] ?? null);
    const hostHeader = text(get.hostHeader, line);
    addHttpRequest(this.#reading, {
      call,
      verb: verbs.has(verb) ? verb : null,
      scheme: text(get.scheme, line) ?? '',
      host: hostHeader ?? text(get.host, line) ?? '',
      isHostHeader: hostHeader !== null,
      location,
      text: source,
    });
  }
}

import { createParser } from 'eventsource-parser';
import { isAnswer, type JsonObject } from '../../model/reply.ts';
import { listAt, textAt, valueAt } from '../files/values.ts';
import { addHttpRequest } from './http-request.ts';
import type { LogReading } from './log-reading.ts';
import { timeOf } from './log-time.ts';
import { callFromHeaders, type Headers, messagesIn, readAnswer, readRequest, textOf } from './messages.ts';

/** Reads one entry of a HAR. Only the metadata of a call leaves this function. */
export function addHarEntry(reading: LogReading, entry: unknown): void {
  const location = textAt(entry, 'request', 'url');
  if (!location) {
    reading.skip();
    return;
  }
  const at = timeOf(valueAt(entry, 'startedDateTime'));
  if (!reading.covers(at)) return;
  const verb = textAt(entry, 'request', 'method')?.toUpperCase() ?? 'POST';
  const headers = headersOf(entry, 'request');
  const body = bodyOf(valueAt(entry, 'request', 'postData'));
  const messages = messagesIn(body);
  const requests = messages.filter((message) => 'method' in message);
  // These answer the server's own requests. A body that was cut short is judged by its headers.
  if (messages.length > 0 && requests.length === 0) {
    reading.skipped.foreign++;
    return;
  }
  const [status, time] = [valueAt(entry, 'response', 'status'), valueAt(entry, 'time')];
  const content = valueAt(entry, 'response', 'content');
  const answers = answersOf(content);
  const isPage = /html/i.test(textAt(content, 'mimeType') ?? '');
  for (const request of requests.length > 0 ? requests : [undefined]) {
    const call = callFromHeaders(at, verb, headers);
    call.status = typeof status === 'number' ? Math.max(status, 0) : null;
    call.milliseconds = typeof time === 'number' && time >= 0 ? time : null;
    call.session ??= textOf(headersOf(entry, 'response')['mcp-session-id']);
    call.connection = textOf(valueAt(entry, 'connection'));
    if (request) readRequest(call, request);
    const answer = answers.find(({ id }) => !request || id === request.id || id === null || id === undefined);
    if (answer) readAnswer(call, answer);
    else if (status === 200 && isPage) call.ending = 'unanswered';
    else if (status === 200 && isCutStream(content) && call.method !== 'subscriptions/listen') call.ending = 'cut';
    const text = JSON.stringify([verb, location, call.method, request?.id, call.session, call.caller, status]);
    addHttpRequest(reading, { call, verb, scheme: '', host: '', location, text });
  }
}

/** Many recorders keep no stream at all, which shows nothing of how it ended. */
function isCutStream(content: unknown): boolean {
  return /event-stream/i.test(textAt(content, 'mimeType') ?? '') && Boolean(textAt(content, 'text'));
}

function headersOf(entry: unknown, side: string): Headers {
  return Object.fromEntries(
    listAt(entry, side, 'headers').map((header) => [textAt(header, 'name')?.toLowerCase(), textAt(header, 'value')]),
  );
}

function bodyOf(holder: unknown): string {
  const stored = textAt(holder, 'text') ?? '';
  return textAt(holder, 'encoding') === 'base64' ? Buffer.from(stored, 'base64').toString() : stored;
}

function answersOf(content: unknown): JsonObject[] {
  const body = bodyOf(content);
  const messages = messagesIn(body);
  if (messages.length === 0) {
    createParser({ onEvent: ({ data }) => messages.push(...messagesIn(data)) }).feed(`${body}\n\n`);
  }
  return messages.filter(isAnswer);
}

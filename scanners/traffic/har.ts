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
    reading.skipped.broken++;
    return;
  }
  const at = timeOf(valueAt(entry, 'startedDateTime'));
  if (!reading.covers(at)) return;
  const verb = textAt(entry, 'request', 'method')?.toUpperCase() ?? 'POST';
  const headers = headersOf(entry, 'request');
  const body = textAt(entry, 'request', 'postData', 'text') ?? '';
  const messages = messagesIn(body);
  const requests = messages.filter((message) => 'method' in message);
  if (body !== '' && requests.length === 0) {
    reading.skipped.foreign++;
    return;
  }
  const [status, time] = [valueAt(entry, 'response', 'status'), valueAt(entry, 'time')];
  const answers = answersOf(entry);
  for (const request of requests.length > 0 ? requests : [undefined]) {
    const call = callFromHeaders(at, verb, headers);
    call.status = typeof status === 'number' ? Math.max(status, 0) : null;
    call.milliseconds = typeof time === 'number' && time >= 0 ? time : null;
    call.session ??= textOf(headersOf(entry, 'response')['mcp-session-id']);
    call.connection = textOf(valueAt(entry, 'connection'));
    if (request) readRequest(call, request);
    const answer = answers.find(({ id }) => id === request?.id || id === null || id === undefined);
    if (answer) readAnswer(call, answer);
    const text = JSON.stringify([verb, location, call.method, request?.id, call.session, call.caller, status]);
    addHttpRequest(reading, { call, verb, scheme: '', host: '', location, text });
  }
}

function headersOf(entry: unknown, side: string): Headers {
  return Object.fromEntries(
    listAt(entry, side, 'headers').map((header) => [textAt(header, 'name')?.toLowerCase(), textAt(header, 'value')]),
  );
}

function answersOf(entry: unknown): JsonObject[] {
  const content = valueAt(entry, 'response', 'content');
  const stored = textAt(content, 'text') ?? '';
  const body = textAt(content, 'encoding') === 'base64' ? Buffer.from(stored, 'base64').toString() : stored;
  const messages = messagesIn(body);
  if (messages.length === 0) {
    createParser({ onEvent: ({ data }) => messages.push(...messagesIn(data)) }).feed(`${body}\n\n`);
  }
  return messages.filter(isAnswer);
}

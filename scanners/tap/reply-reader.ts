import type { IncomingHttpHeaders } from 'node:http';
import { StringDecoder } from 'node:string_decoder';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { createParser, type EventSourceMessage } from 'eventsource-parser';

/** A longer message is forwarded, and not read. */
export const longestMessage = 32 * 2 ** 20;

export interface ReplyReader {
  write(bytes: Buffer): void;
  end(): void;
}

/** Reads a copy of a reply. A JSON body is given as one event. `onEnd` is told whether all of it could be read. */
export function replyReader(
  headers: IncomingHttpHeaders,
  onEvent: (event: EventSourceMessage) => void,
  onEnd: (wasRead: boolean) => void,
): ReplyReader {
  const decoder = new StringDecoder();
  let body = '';
  let unread = 0;
  const onWhole = (event: EventSourceMessage): void => {
    unread = 0;
    onEvent(event);
  };
  const events = /^text\/event-stream/i.test(headers['content-type'] ?? '') && createParser({ onEvent: onWhole });
  const plain: ReplyReader = {
    write(bytes) {
      unread += bytes.length;
      if (unread > longestMessage) return;
      if (events) events.feed(decoder.write(bytes));
      else body += decoder.write(bytes);
    },
    end() {
      if (!events && unread <= longestMessage) onEvent({ data: body });
      onEnd(unread <= longestMessage);
    },
  };
  const encoding = headers['content-encoding']?.toLowerCase() ?? 'identity';
  if (encoding === 'identity') return plain;
  return (encoding === 'br' ? createBrotliDecompress() : createUnzip())
    .on('data', plain.write)
    .on('end', plain.end)
    .on('error', () => onEnd(false));
}

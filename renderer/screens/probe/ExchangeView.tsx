import type { ReactNode } from 'react';
import { repeatLine } from '../../../model/repeat-line.ts';
import type { Exchange } from '../../../model/wire.ts';
import { CodeBlock, CopyButton } from '../../ui/index.ts';

const longestShown = 60_000;

function printed(...parts: (string | false | null | undefined)[]): string {
  const text = parts.filter(Boolean).join('\n\n');
  return text.length > longestShown ? `${text.slice(0, longestShown)}\n… (cut here)` : text;
}

function head(first: string, headers: Record<string, string>): string {
  return [first, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n');
}

function sentText({ request: { method, url, headers, body } }: Exchange): string {
  return (
    printed(url && head(`${method} ${url}`, headers), body !== null && JSON.stringify(body, null, 2)) ||
    '(stdin was closed)'
  );
}

function receivedText({ response, failure, stderr }: Exchange): string {
  const text = printed(
    response?.status != null && head(`HTTP ${response.status}`, response.headers),
    response?.endpointEvent !== undefined && `event: endpoint\ndata: ${response.endpointEvent}`,
    response?.text,
    response?.messages
      .slice(0, 100)
      .map((message) => JSON.stringify(message, null, 2))
      .join('\n'),
    failure && `(${failure})`,
    stderr && `stderr:\n${stderr}`,
  );
  return text || '(nothing)';
}

/** A request beside its reply. `command` is that of a stdio server, for the line that repeats the request. */
export function ExchangeView({ exchange, command }: { exchange: Exchange; command?: string }): ReactNode {
  const line = repeatLine(exchange, command);
  return (
    <div className="@container">
      <div className="grid gap-3 @2xl:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-1">
          <div className="flex h-7 items-center justify-between text-xs font-medium">
            Sent
            {line && (
              <CopyButton text={line}>{exchange.request.url ? 'Copy as curl' : 'Copy as shell line'}</CopyButton>
            )}
          </div>
          <CodeBlock text={sentText(exchange)} label="Copy the request" />
        </div>
        <div className="flex min-w-0 flex-col gap-1">
          <div className="flex h-7 items-center text-xs font-medium">Came back</div>
          <CodeBlock text={receivedText(exchange)} label="Copy the reply" />
        </div>
      </div>
    </div>
  );
}

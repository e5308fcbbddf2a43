import type { ReactNode } from 'react';
import { join } from 'shlex';
import type { Endpoint } from '../../../model/endpoint.ts';

/** A control or direction character could make a command look like another. */
function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** The whole of an entry, with nothing cut short: approval covers every part. */
export function EndpointText({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { url, command, cwd, env, headers, query, variables, machine, transport } = endpoint;
  const pairs = (label: string, values: Record<string, string>, between: string): [string, string][] =>
    Object.entries(values).map((pair) => [label, pair.join(between)]);
  const parts: [string, string | null][] = [
    ['folder', cwd],
    ...pairs('query', query, '='),
    ...pairs('header', headers, ': '),
    ...pairs('env', env, '='),
    ['reads', variables.join(', ')],
  ];
  return (
    <div className="wrap-anywhere">
      <code className="leading-5">{visible(url ?? join(command ?? []))}</code>
      <div className="text-xs leading-5 text-muted">
        {parts.map(
          ([label, text]) =>
            text && (
              <div key={label + text}>
                {label} <code className="text-ink">{visible(text)}</code>
              </div>
            ),
        )}
        {[transport !== 'http (unspecified)' && transport, machine && `on ${machine}`].filter(Boolean).join(' ')}
      </div>
    </div>
  );
}

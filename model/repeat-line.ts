import type { Exchange } from './wire.ts';

const masked = 'REDACTED';

/** One word for a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A terminal acts on control characters even inside quotes. */
function visible(text: string): string {
  return text.replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** What was masked becomes a shell variable. */
function withVariable(text: string, variable: string): string {
  const parts = visible(text).split(masked);
  return parts.map((part) => part && shellWord(part)).join(`"$${variable}"`);
}

function variableFor(header: string): string {
  return /^authorization$/i.test(header)
    ? 'MCP_TOKEN'
    : header
        .toUpperCase()
        .replace(/\W/g, '_')
        .replace(/^(?!MCP_)/, 'MCP_');
}

/** A shell line that sends the request again: `curl`, or a pipe into `command` on stdio. Null where there is none. */
export function repeatLine({ request: { method, url, headers, body } }: Exchange, command?: string): string | null {
  const data = body === null ? undefined : shellWord(visible(JSON.stringify(body)));
  if (url === null) return data && command ? `{ printf '%s\\n' ${data}; sleep 5; } | ${visible(command)}` : null;
  if (!/^https?:\/\//i.test(url)) return null;
  const sent = Object.entries(headers).filter(([name]) => name !== 'User-Agent');
  return [
    `curl -sSig --max-time 10 -X ${shellWord(method ?? 'POST')} ${url.includes(masked) ? '"$MCP_URL"' : shellWord(visible(url))}`,
    ...sent.map(([name, value]) => `-H ${withVariable(`${name}: ${value}`, variableFor(name))}`),
    ...(data ? [`--data-raw ${data}`] : []),
  ].join(' ');
}

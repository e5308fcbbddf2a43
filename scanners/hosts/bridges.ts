import type { LiveEndpoint, LiveStdioEndpoint } from '../../model/endpoint.ts';
import type { Transport } from '../../model/vocabulary.ts';
import type { Launch } from './launchers.ts';
import { programName } from './paths.ts';
import { flagValues, splitWords } from './shell.ts';

/** The server behind a program that only relays. */
export interface Bridge {
  name: string;
  registry: 'npm' | 'pypi';
  target: LiveEndpoint;
  transport: Transport;
}

type Pair = [name: string, value: string];
type Behind = Pick<Bridge, 'target' | 'transport'> | undefined;

function addressIn(args: string[]): string | undefined {
  const operands = args.filter((_, at) => !/^(?:--(?:resource|headers?|token-url|host)|-H)$/.test(args[at - 1] ?? ''));
  const isVariable = (word: string): boolean => /^(?:\$|\{env:|%\w+%)/.test(word);
  return operands.find((word) => /^https?:\/\//i.test(word)) ?? [args[0] ?? '', args.at(-1) ?? ''].find(isVariable);
}

function remote(url: string | undefined, transport: Transport, headers: Pair[]): Behind {
  return url ? { target: { url, headers: Object.fromEntries(headers) }, transport } : undefined;
}

function colonHeaders(args: string[]): Pair[] {
  return flagValues(args, '--header').flatMap((header): Pair[] => {
    const [, name, value = ''] = /^([\w-]+):\s*(.*)$/s.exec(header) ?? [];
    return name ? [[name, value]] : [];
  });
}

function bearer(token: string | undefined): Pair[] {
  return token ? [['Authorization', `Bearer ${token}`]] : [];
}

function mcpRemote(args: string[], { env = {} }: LiveStdioEndpoint): Behind {
  const strategy = flagValues(args, '--transport')[0];
  const fixed = strategy === 'sse-only' ? 'http+sse' : strategy === 'http-only' ? 'streamable-http' : undefined;
  // It fills in `${NAME}` from its own environment, which starts with the entry's.
  const filled = (text: string): string =>
    text.replace(/\$\{(?:env:)?(\w+)\}/g, (_, name: string) =>
      Object.hasOwn(env, name) ? `${env[name]}` : `\${env:${name}}`,
    );
  const headers = colonHeaders(args).map(([name, value]): Pair => [name, filled(value)]);
  return remote(addressIn(args), fixed ?? 'http (unspecified)', headers);
}

function mcpProxy(args: string[], { env }: LiveStdioEndpoint): Behind {
  const isHeaderFlag = (word = ''): boolean => word === '--headers' || word === '-H';
  const headers = args.flatMap((word, at): Pair[] =>
    isHeaderFlag(word) ? [[args[at + 1] ?? '', args[at + 2] ?? '']] : [],
  );
  const operands = args.filter((_, at) => ![0, 1, 2].some((back) => isHeaderFlag(args[at - back])));
  const transport = flagValues(args, '--transport')[0] === 'streamablehttp' ? 'streamable-http' : 'http+sse';
  const named = headers.filter(([name]) => /^[\w-]+$/.test(name));
  return remote(addressIn(operands), transport, [...bearer(env?.API_ACCESS_TOKEN), ...named]);
}

function supergateway(args: string[], launch: LiveStdioEndpoint): Behind {
  const headers = [...colonHeaders(args), ...bearer(flagValues(args, '--oauth2Bearer')[0])];
  const [line] = flagValues(args, '--stdio');
  if (line) return { target: { ...launch, command: splitWords(line) }, transport: 'stdio' };
  return (
    remote(flagValues(args, '--sse')[0], 'http+sse', headers) ??
    remote(flagValues(args, '--streamableHttp')[0], 'streamable-http', headers)
  );
}

const bridges = [
  { name: 'mcp-remote', registry: 'npm', behind: mcpRemote },
  { name: 'mcp-proxy', registry: 'pypi', behind: mcpProxy },
  { name: 'supergateway', registry: 'npm', behind: supergateway },
] as const;

export function bridgeOf(launch: Launch, endpoint: LiveStdioEndpoint): Bridge | undefined {
  const installed = /node_modules[\\/]([\w-]+)[\\/]/.exec(launch.code ?? '')?.[1];
  const program = programName(launch.package ?? installed ?? launch.program).replaceAll('_', '-');
  const bridge = bridges.find(({ name }) => name === program);
  const behind = bridge?.behind(launch.args, endpoint);
  return bridge && behind && { name: bridge.name, registry: bridge.registry, ...behind };
}

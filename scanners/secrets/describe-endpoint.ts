import { createHash } from 'node:crypto';
import type { Endpoint, LiveEndpoint, LiveHttpEndpoint, LiveStdioEndpoint } from '../../model/endpoint.ts';
import { compareText, unique } from '../../model/lists.ts';
import type { Transport } from '../../model/vocabulary.ts';
import { maskCommand } from './redact-command.ts';
import { isSecretName, looksRandom, type Masked, maskValue, reference } from './redact-shapes.ts';
import { decoded, maskQuery, maskUrl, splitUrl } from './redact-url.ts';

interface Place {
  machine: string;
  transport?: Transport;
}

/** Tells two values apart, and at 16 bits is too short to confirm a guess at either. */
const secretDigestLength = 4;

/** The form of an endpoint that may be stored and shown. */
export function describeEndpoint(live: LiveEndpoint, options: Place): Endpoint {
  return describe(live, options, () => {});
}

/** The literal values that `describeEndpoint` masks, less plain settings such as `LOG_LEVEL=info`. */
export function secretsIn(live: LiveEndpoint): string[] {
  const secrets: string[] = [];
  describe(live, { machine: '' }, (value, name) => {
    if (name === undefined || isSecretName(name) || !isSetting(value))
      secrets.push(value.trim(), decoded(value.trim()));
    const password = value.includes('://') ? splitUrl(value).userinfo.split(':')[1] : undefined;
    if (password) secrets.push(password);
  });
  return unique(secrets);
}

/** Scrubbing these from a reply would hide what a server says about itself. */
function isSetting(value: string): boolean {
  const isPlace = /^(?:[/~.]|[A-Z]:\\|https?:\/\/[^@?]*$)/.test(value) && !looksRandom(value);
  return isPlace || /^(?:.{0,5}|[a-z]{1,12}|[\d.,-]{1,32}|streamable-http|(?:application|text)\/.*)$/.test(value);
}

function describe(live: LiveEndpoint, place: Place, masked: Masked): Endpoint {
  return 'url' in live ? describeHttp(live, place, masked) : describeStdio(live, place, masked);
}

function describeHttp(live: LiveHttpEndpoint, { machine, transport }: Place, masked: Masked): Endpoint {
  const hidden: string[] = [];
  const note: Masked = (value, name) => {
    hidden.push(value);
    masked(value, name);
  };
  const parts = splitUrl(live.url.trim());
  const url = maskUrl(live.url, note);
  const pairs = maskQuery(parts.query, note);
  const query = Object.fromEntries(pairs);
  const headers = maskValues(live.headers, note);
  const isLocal = meansOneMachine(parts.scheme, parts.host);
  const hasMore = parts.query !== '' || url !== parts.scheme + parts.host + parts.path;
  const more = hasMore ? `#${digest([parts.path, parts.query.split('&').sort()], secretDigestLength)}` : '';
  return {
    key: `url:${URL.canParse(url) ? new URL(url).href : url}${more}${isLocal ? ` on ${machine}` : ''}`,
    transport: transport ?? (/^wss?:/i.test(url) ? 'websocket' : 'http (unspecified)'),
    url,
    command: null,
    cwd: null,
    env: {},
    headers,
    query,
    masked: hidden.length > 0 || pairs.length > Object.keys(query).length,
    variables: variablesIn([live.url, ...Object.values(live.headers ?? {})]),
    machine: isLocal ? machine : null,
  };
}

/** Loopback, a socket, or a host that a variable decides. */
function meansOneMachine(scheme: string, host: string): boolean {
  if (/^(?:unix|pipe):/i.test(scheme) || host.includes('${')) return true;
  const name = URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : host;
  return /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f.*|host\.(?:docker|containers)\.internal)$/.test(
    name,
  );
}

function describeStdio(live: LiveStdioEndpoint, { machine }: Place, masked: Masked): Endpoint {
  const hidden: string[] = [];
  const note: Masked = (value, name) => {
    hidden.push(value);
    masked(value, name);
  };
  const command = maskCommand(live.command, note);
  const env = maskValues(live.env, note);
  const cwd = live.cwd ?? null;
  const isMasked = hidden.length > 0 || command.some((word, index) => word !== live.command[index]);
  const more = isMasked ? `#${digest(hidden, secretDigestLength)}` : '';
  return {
    key: `stdio:${machine}:${digest([command, cwd, env], 20)}${more}`,
    transport: 'stdio',
    url: null,
    command,
    cwd,
    env,
    headers: {},
    query: {},
    masked: isMasked,
    variables: variablesIn([...live.command, cwd ?? '', ...Object.values(live.env ?? {})]),
    machine,
  };
}

function maskValues(values: Record<string, string> | undefined, masked: Masked): Record<string, string> {
  const sorted = Object.entries(values ?? {}).sort(([left], [right]) => compareText(left, right));
  return Object.fromEntries(sorted.map(([name, value]) => [name, maskValue(value, masked, name)]));
}

/** An environment variable goes by its name; anything else keeps its kind, as in `input:api-key`. */
function variablesIn(texts: string[]): string[] {
  const names = texts.flatMap((text) =>
    [...text.matchAll(reference)].map(([, name = '']) => name.replace(/^env:/, '')),
  );
  return unique(names).sort();
}

function digest(value: unknown, length: number): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length);
}

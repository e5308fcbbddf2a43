import { UserError } from '../../model/errors.ts';
import { isRecord } from '../../model/lists.ts';
import { type LogField, logFieldNames } from '../../model/recording.ts';

/** `hostHeader` outranks the host in a URL, and `accept` shows that a log has all the headers of each request. */
type Field = LogField | 'hostHeader' | 'accept';

const under = (prefixes: string[], names: string): string[] =>
  names.split(' ').flatMap((name) => prefixes.map((prefix) => prefix + name));
const headerMaps = ['headers', 'requestheaders', 'reqheaders', 'httprequestheader', 'httprequestheaders'];
const plain = (names: string): string[] => names.split(' ');
const ofRequest = (names: string): string[] => under(['', 'http', 'request', 'req', 'httprequest'], names);
const header = (names: string): string[] => [...ofRequest(names), ...under(headerMaps, names)];

/** The names that gateways commonly use, best first. Letter case and punctuation do not matter. */
const usualNames: Record<Field, string[]> = {
  time: plain('msec time timestamp ts timeiso8601 starttime startutc startedat datetime timelocal requesttime'),
  url: ofRequest('url urlfull requesturl urloriginal'),
  scheme: ofRequest('scheme urlscheme'),
  host: [...plain('httphost authority requestaddr requesthost urldomain vhost'), ...header('host'), 'servername'],
  hostHeader: under(headerMaps, 'host'),
  accept: under([...headerMaps, 'request'], 'accept'),
  path: ofRequest('xenvoyoriginalpath path uri urlpath request'),
  verb: ofRequest('verb requestmethod httpmethod method'),
  status: [
    ...under(['', 'http', 'response', 'res', 'httpresponse', 'httprequest', 'downstream'], 'status statuscode'),
    'responsecode',
  ],
  method: [...header('mcpmethod'), ...plain('mcpmethodname rpcmethod jsonrpcmethod method')],
  tool: [...header('mcpname'), ...plain('mcptoolname tool toolname genaitoolname')],
  revision: [...header('mcpprotocolversion mcpversion'), ...plain('protocolversion mcprevision revision')],
  client: plain('mcpclient mcpclientname clientname clientinfoname caller client'),
  clientVersion: plain('mcpclientversion clientversion clientinfoversion'),
  userAgent: [...header('useragent'), 'useragentoriginal', 'ua'],
  session: header('mcpsessionid mcpsession'),
  issuedSession: under(
    ['senthttp', 'upstreamhttp', 'respheaders', 'resheaders', 'responseheaders', 'downstream'],
    'mcpsessionid',
  ),
  lastEventId: header('lasteventid'),
  connection: plain('connectionid connection'),
  errorCode: plain('mcperrorcode rpcerrorcode jsonrpcerrorcode rpcresponsestatuscode errorcode'),
  seconds: plain('requesttime'),
  milliseconds: plain('durationms latencyms latenciesrequest'),
  trace: [...header('traceparent'), 'traceid'],
  body: plain('requestbody reqbody'),
};
/** Log shippers put a whole line under one of these. */
const envelopes = ['', 'attributes', 'jsonpayload', 'fields'];
const deepest = 6;
const mostKeys = 1_000;

export type Line = Record<string, unknown>;
export type Getter = (line: Line) => unknown;

/** One object within the lines. */
interface Level {
  path: string[];
  /** Null for a key below which no field can be. */
  keys: Map<string, Level | null>;
  /** The last key met at each position and what is below it, which spares most lines any look-up. */
  lastKeys: string[];
  lastLevels: (Level | null)[];
}

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
const levelAt = (path: string[]): Level => ({ path, keys: new Map(), lastKeys: [], lastLevels: [] });

/** The user's mapping under our own spelling of each field. */
export function checkedFields(fields: Record<string, string>): Record<string, string> {
  const entries = Object.entries(fields).map(([ours, theirs]) => {
    const field = logFieldNames.find((name) => squashed(name) === squashed(ours));
    if (!field) throw new UserError(`"${ours.trim()}" is not a log field: use one of ${logFieldNames.join(', ')}.`);
    if (squashed(theirs) === '') throw new UserError(`Give the log's name for ${field}, as in ${field}=NAME.`);
    return [field, theirs.trim()];
  });
  return Object.fromEntries(entries.sort());
}

/** Finds our fields among a log's own. Lines may differ, so it learns from each that has a key it has not met. */
export class LogFields {
  /** Undefined until a line has shown the field. */
  readonly get = Object.fromEntries(Object.keys(usualNames).map((name) => [name, undefined])) as Record<
    Field,
    Getter | undefined
  >;
  readonly #mapped: Record<string, string>;
  readonly #names: [Field, string[]][];
  readonly #wanted: Set<string>;
  /** Every beginning of a wanted name. */
  readonly #leads: Set<string>;
  readonly #top = levelAt([]);
  readonly #found = new Map<string, { name: string; get: Getter }>();

  constructor(mapped: Record<string, string>) {
    this.#mapped = mapped;
    this.#names = (Object.keys(usualNames) as Field[]).map((field) => {
      const usual = field === 'hostHeader' && mapped.host ? 'host' : field;
      const own = mapped[usual];
      return [field, own ? [squashed(own)] : under(envelopes, usualNames[field].join(' '))];
    });
    this.#wanted = new Set(this.#names.flatMap(([, names]) => names));
    this.#leads = new Set([...this.#wanted].flatMap((name) => [...name].map((_, end) => name.slice(0, end))));
  }

  learn(line: Line, level = this.#top): void {
    let position = 0;
    for (const key in line) {
      if (level.lastKeys[position] !== key) {
        level.lastKeys[position] = key;
        level.lastLevels[position] = this.#meet(level, key);
      }
      const below = level.lastLevels[position++];
      if (below && isRecord(line[key])) this.learn(line[key], below);
    }
  }

  /** The mapped names that no line had. */
  missing(): string[] {
    return Object.entries(this.#mapped).flatMap(([ours, theirs]) => (this.get[ours as LogField] ? [] : [theirs]));
  }

  #meet({ path: above, keys }: Level, key: string): Level | null {
    const known = keys.get(key);
    if (known !== undefined) return known;
    const path = [...above, key];
    const name = squashed(path.join(''));
    const below = path.length < deepest && this.#leads.has(name) ? levelAt(path) : null;
    if (keys.size < mostKeys) keys.set(key, below);
    if (this.#wanted.has(name) && this.#found.size < mostKeys && !this.#found.has(path.join('\n'))) {
      this.#found.set(path.join('\n'), { name, get: getterAt(path) });
      const found = [...this.#found.values()];
      for (const [field, names] of this.#names.filter(([, names]) => names.includes(name))) {
        this.get[field] = firstOf(
          names.flatMap((each) => found.filter((one) => one.name === each).map(({ get }) => get)),
        );
      }
    }
    return below;
  }
}

function firstOf(getters: Getter[]): Getter | undefined {
  if (getters.length < 2) return getters[0];
  return (line) => {
    for (const get of getters) {
      const value = get(line);
      if (value !== undefined && typeof value !== 'object' && value !== '' && value !== '-') return value;
    }
    return undefined;
  };
}

function getterAt(path: string[]): Getter {
  const [key = ''] = path;
  if (path.length === 1) return (line) => line[key];
  return (line) => {
    let value: unknown = line;
    for (const step of path) value = (value as Line | undefined)?.[step];
    return Array.isArray(value) ? value[0] : value;
  };
}

import { UserError } from '../../model/errors.ts';
import { isRecord } from '../../model/lists.ts';
import { type LogField, logFieldNames } from '../../model/recording.ts';

/** The names that gateways commonly use, best first. Letter case and punctuation do not matter. */
const usualNames: Record<LogField, string> = {
  time: 'msec time timestamp ts timeiso8601 starttime startutc startedat datetime timelocal',
  url: 'url urlfull requesturl httprequestrequesturl',
  scheme: 'scheme urlscheme',
  host: 'host httphost authority requesthost servername',
  path: 'path requesturi uri requestpath urlpath request',
  verb: 'verb requestmethod httpmethod httprequestmethod httprequestrequestmethod method',
  status: 'status statuscode responsecode httpstatus responsestatus downstreamstatus httprequeststatus',
  method: 'mcpmethod mcpmethodname rpcmethod jsonrpcmethod method',
  tool: 'mcpname tool toolname genaitoolname',
  revision: 'mcpprotocolversion protocolversion mcpversion mcprevision revision',
  client: 'mcpclient mcpclientname clientname clientinfoname caller client',
  clientVersion: 'mcpclientversion clientversion clientinfoversion',
  userAgent: 'useragent useragentoriginal httprequestuseragent ua',
  session: 'mcpsessionid mcpsession',
  issuedSession: 'senthttpmcpsessionid upstreamhttpmcpsessionid respheadersmcpsessionid responseheadersmcpsessionid',
  lastEventId: 'lasteventid',
  connection: 'connection connectionid',
  errorCode: 'mcperrorcode rpcerrorcode jsonrpcerrorcode rpcresponsestatuscode errorcode',
  seconds: 'requesttime',
  milliseconds: 'durationms latencyms',
  trace: 'traceparent traceid',
  body: 'requestbody',
};
const headerPrefixes = ['', 'http', 'request', 'headers', 'requestheaders'];
const deepest = 4;
const mostKeys = 2_000;

export type Line = Record<string, unknown>;
export type Getter = (line: Line) => unknown;

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** The user's mapping under our own spelling of each field. */
export function checkedFields(fields: Record<string, string>): Record<string, string> {
  const entries = Object.entries(fields).map(([ours, theirs]) => {
    const field = logFieldNames.find((name) => squashed(name) === squashed(ours));
    if (!field) throw new UserError(`"${ours}" is not a log field: use one of ${logFieldNames.join(', ')}.`);
    return [field, theirs.trim()];
  });
  return Object.fromEntries(entries.sort());
}

/** Finds our fields among a log's own. Lines may differ, so it learns from each that has a key it has not met. */
export class LogFields {
  /** Undefined until a line has shown the field. */
  readonly get = Object.fromEntries(logFieldNames.map((name) => [name, undefined])) as Record<
    LogField,
    Getter | undefined
  >;
  readonly #mapped: Record<string, string>;
  readonly #paths = new Map<string, string[]>();
  /** The last key met at each position, which spares most lines any look-up. */
  readonly #keysInOrder: string[] = [];
  readonly #met = new Set<string>();
  #nests = false;

  constructor(mapped: Record<string, string>) {
    this.#mapped = mapped;
  }

  learn(line: Line): void {
    let position = 0;
    let differs = this.#nests;
    for (const key in line) {
      if (this.#keysInOrder[position++] === key) continue;
      this.#keysInOrder[position - 1] = key;
      differs = true;
    }
    if (!differs || this.#met.size > mostKeys || !this.#hasNewKey(line, 0)) return;
    this.#notePaths(line, []);
    for (const field of logFieldNames) this.get[field] = this.#getterOf(field);
  }

  /** The mapped names that no line had. */
  missing(): string[] {
    return Object.entries(this.#mapped).flatMap(([ours, theirs]) => (this.get[ours as LogField] ? [] : [theirs]));
  }

  #hasNewKey(line: Line, depth: number): boolean {
    let found = false;
    for (const key in line) {
      const value = line[key];
      if (!this.#met.has(key)) {
        this.#met.add(key);
        found = true;
      }
      if (depth < deepest && isRecord(value)) {
        this.#nests = true;
        found = this.#hasNewKey(value, depth + 1) || found;
      }
    }
    return found;
  }

  #notePaths(line: Line, above: string[]): void {
    for (const [key, value] of Object.entries(line)) {
      const path = [...above, key];
      if (!isRecord(value)) this.#paths.set(path.join('.'), path);
      else if (above.length < deepest) this.#notePaths(value, path);
    }
  }

  #getterOf(field: LogField): Getter | undefined {
    const mapped = this.#mapped[field];
    const names = mapped
      ? [squashed(mapped)]
      : usualNames[field].split(' ').flatMap((name) => headerPrefixes.map((prefix) => prefix + name));
    const known = [...this.#paths].map(([name, path]) => ({ name: squashed(name), path }));
    const getters = names
      .flatMap((name) => known.filter((each) => each.name === name))
      .map(({ path }) => getterAt(path));
    if (getters.length < 2) return getters[0];
    return (line) => {
      let value: unknown;
      for (const get of getters) {
        value = get(line);
        if (value !== undefined && value !== null && value !== '' && value !== '-') break;
      }
      return value;
    };
  }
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

import type { LogField } from '../../model/recording.ts';

/** `hostHeader` outranks the host in a URL, and `accept` shows that a log has all the headers of each request. */
export type Field = LogField | 'hostHeader' | 'accept';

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

export const fields = Object.keys(usualNames) as Field[];

/** In lower case and without punctuation, best first. */
export function namesOf(field: Field): string[] {
  return envelopes.flatMap((envelope) => usualNames[field].map((name) => envelope + name));
}

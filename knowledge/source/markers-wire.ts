/** Markers that read the same in every language. */
import { called, capability, distinctive, everyday, type Marker, switchedOn, unique } from './marker.ts';

const string = { form: 'string' } as const;
const speaksProtocol =
  /tools\/(?:list|call)|notifications\/initialized|2024-11-05|2025-(?:03-26|06-18|11-25)|mcp-(?:session-id|protocol-version)|modelcontextprotocol|\\mcp\w*\\|mcpserver/i;
/** As a method that is sent, compared or dispatched on. */
const asMethod =
  /(?:[mM]ethod\w*[\\"')\]]*\s*(?:[:=]+|=>|!==?|\.equals\(|\()\s*\\?|\b(?:case|when)\s+|(?:[rR]equest|[sS]end|rpc|RPC|Rpc|[cC]all|[pP]ost|[nN]otify)\w*(?:<[^()]*>)?\(\s*(?:[\w.&]+,\s*){0,2}|METHOD\w*\s*=\s*|\n\s*)["']$/;

/** Letting a browser send a header is no use of it. */
const notMerelyAllowed = { form: 'string', notBefore: /allow(?:ed)?[-_]?headers?\W(?:(?!expose)[^;)\]}])*$/i } as const;

const sessionHeader = '(?:[xX]-)?[mM][cC][pP]-[sS](?:ession|ESSION)-[iI][dD]';

export const wireMarkers: Marker[] = [
  unique('sessions', null, `${sessionHeader} HTTP_MCP_SESSION_ID`, notMerelyAllowed),
  unique('sessions', null, 'MCP_SESSION_(?:ID(?:_HEADER)?|HEADER)', switchedOn),
  unique('handshake', null, 'notifications/initialized', string),
  distinctive('handshake', null, 'initialize', {
    ...string,
    needs: 'nothing',
    cue: /["']initialize\\?["']/,
    before: asMethod,
    beside: speaksProtocol,
  }),
  distinctive('handshake', null, 'initialize', {
    ...string,
    cue: /["']initialize["']/,
    after: /^["'](?:\s*[!=]==?|\.equals\()\s*\$?[\w.]*[mM]ethod/,
  }),
  distinctive('resumability', null, '[lL]ast-[eE]vent-[iI][dD] HTTP_LAST_EVENT_ID', notMerelyAllowed),
  unique('resource-subscribe', null, 'resources/(?:un)?subscribe', string),
  // Inside an input_required result, or as the handler that answers one, it is the modern form.
  unique('server-requests', null, 'elicitation/create', {
    ...string,
    notBefore: /input_?req|setRequestHandler\(\s*["']$/i,
  }),
  unique('server-requests', null, 'notifications/elicitation/complete', string),
  distinctive('old-tasks', null, 'tasks/result tasks/list notifications/tasks/status', string),
  distinctive('ping', null, 'ping', {
    ...string,
    cue: /["']ping\\?["']/,
    before: asMethod,
    // Where `ping` is one case among a server's tools, the other methods are not beside it.
    beside: /method\W{1,6}ping|Handler\(["']ping|["'](?:initialize|tools\/list)["']/i,
    notAfter: /^["']\s*[,)\]]\s*\n\s*["'{]/,
  }),
  unique('roots', null, 'roots/list notifications/roots/list_changed', string),
  unique('sampling', null, 'sampling/createMessage', string),
  distinctive('include-context', null, 'thisServer allServers', { ...string, before: /include_?context\W{1,8}$/i }),
  distinctive('include-context', null, 'ThisServer AllServers THIS_SERVER ALL_SERVERS thisServer allServers', {
    before: /(?:(?:ContextInclusion|IncludeContext)\w*(?:\.|::)|includeContext: \.)$/,
  }),
  unique('logging', null, 'logging/setLevel', string),
  distinctive('logging', null, 'notifications/message', string),
  distinctive('dcr', null, 'registration_endpoint', { form: 'key', ...switchedOn }),
  distinctive('dcr', null, '[rR]egistrationEndpoint', { ...switchedOn }),
  distinctive('retired-error-codes', null, '32002 32042', { before: /-$/, beside: /resource|elicit/i }),
  unique('retired-error-codes', null, 'U(?:rl|RL)ElicitationRequired(?:Error|Exception)'),

  // The old transport by hand: its first event names the address to post to.
  distinctive('http-sse', 'server', 'event:\\s?endpoint', { form: 'string', after: /^(?:\\[rn]|\r?\n)/ }),
  distinctive('http-sse', 'client', 'endpoint', {
    cue: /(?:== ?|case |when |Listener\()["']endpoint["']/,
    ...string,
    before:
      /(?:addEventListener\(|[eE]vent\w*(?:\.\w+|\[\W\w+\W?\])?(?:\(\))?\s*(?:===?|\)?\s*\{?\s*(?:case|when)))\s*["']$/,
  }),
  distinctive('http-sse', null, 'sse', {
    cue: /["']sse["']/,
    ...string,
    before:
      /(?:\.(?:run|run_async|run_http_async|http_app)\((?:[^()]*transport\s*=\s*)?|[{,]\s*["']?transport(?:Type)?["']?\s*:\s*(?:\{\s*type:\s*)?)["']$/,
    notAfter: /^["']\s*\|/,
  }),

  distinctive('sampling', 'client', 'sampling', capability),
  distinctive('roots', 'client', 'roots', capability),
  distinctive('logging', 'server', 'logging', capability),
  distinctive('resource-subscribe', 'server', '[sS]ubscribe', {
    cue: /ubscribe["']? ?(?::|=>?) ?(?:Some\()?[tT]rue/,
    form: 'key',
    before: /resources?(?:Capabilit\w+)?["']?\s*(?::|=>?)?\s*(?:\.init|new\(\))?\s*[{([][^{}()]*$/i,
    after: /^["']?\s*(?::|=>?)\s*(?:Some\()?[tT]rue/,
  }),
  everyday('ping', null, 'ping', {
    ...called,
    before: /(?:\b(?:client|server|session|exchange|peer)|[mM][cC][pP]\w*)[!?]?(?:\.|->)$/,
    notBefore: /(?:redis|mongo|db|docker|cache)\w*\.\w+\.$/i,
  }),
];

/** The names that each language's SDKs give to features which revision 2026-07-28 removes or deprecates. */
import type { Language } from './languages.ts';
import { called, calledOnSomething, distinctive, everyday, type Marker, switchedOn, unique } from './marker.ts';
import { javascript } from './markers-javascript.ts';
import { python } from './markers-python.ts';

const go: Marker[] = [
  everyday('sessions', 'server', 'GetSessionID SessionTimeout', {
    after: /^:/,
    beside: /StreamableHTTPOptions|mcp\.ServerOptions/,
  }),
  everyday(
    'sessions',
    'server',
    'ClientSessionFromContext WithSessionIdManager(?:Resolver)? WithSessionIdleTTL AddOn(?:Unr|R)egisterSession AddSessionTools? SessionWith(?:Tools|ClientInfo|Resources) HeaderKeySessionID',
  ),
  everyday('sessions', 'server', 'WithStateful', { after: /^\(true/ }),
  everyday('sessions', 'server', 'Stateless', { after: /^:\s*false/ }),
  everyday('sessions', null, 'SessionID GetSessionId ID', { ...called, before: /(?:[sS]ession(?:\(\))?|\bss)\.$/ }),
  everyday('handshake', 'server', 'InitializedHandler Add(?:Before|After)Initialize'),
  everyday('http-sse', 'server', 'NewSSEHandler SSEServerTransport NewSSEServer'),
  everyday('http-sse', 'client', '(?:New)?SSEClientTransport NewSSEMCPClient NewOAuthSSEClient NewSSE'),
  everyday('sampling', 'client', 'CreateMessage(?:WithTools)?Handler WithSamplingHandler', switchedOn),
  everyday('sampling', 'server', 'CreateMessage(?:WithTools)? RequestSampling EnableSampling', calledOnSomething),
  everyday('roots', 'server', 'ListRoots RequestRoots RootsListChangedHandler WithRoots'),
  everyday('roots', 'client', 'AddRoots RemoveRoots WithRootsHandler'),
  everyday(
    'logging',
    'server',
    'NewLoggingHandler LoggingMessageParams SendLogMessageTo(?:Specific)?Client NewLoggingMessageNotification LoggingCapabilities',
  ),
  everyday('logging', 'server', 'WithLogging', { after: /^\(\)/ }),
  everyday('logging', 'client', 'SetLoggingLevel LoggingMessageHandler SetLevelRequest'),
  everyday('server-requests', 'server', 'Elicit RequestElicitation RequestURLElicitation', calledOnSomething),
  everyday('server-requests', 'client', 'Elicitation(?:Complete)?Handler WithElicitationHandler', switchedOn),
  everyday('resource-subscribe', 'server', '(?:S|Uns)ubscribeHandler ResourceUpdated', switchedOn),
  everyday('resource-subscribe', 'server', 'WithResourceCapabilities', { after: /^\(true/ }),
  everyday('resource-subscribe', 'client', '(?:S|Uns)ubscribeParams ResourceUpdatedHandler'),
  everyday('ping', null, 'PingParams PingRequest WithHeartbeatInterval'),
  everyday('ping', null, 'Ping', { ...called, before: /(?:[sS]ession(?:\(\))?|\bss|\bcs|[mM][cC][pP]\w*)\.$/ }),
  everyday('ping', 'client', 'Ping', { ...called, before: /\b[cC]lient\.$/, beside: /mcp-go\/client/ }),
  everyday('ping', null, 'KeepAlive', { before: /(?:Server|Client)Options\{[^{}]*$/ }),
  everyday('resumability', 'server', 'NewMemoryEventStore CloseSSEStream'),
  everyday('resumability', 'server', 'EventStore', { ...switchedOn, after: /^:/, beside: /StreamableHTTPOptions/ }),
  everyday('old-tasks', 'server', 'WithTaskCapabilities AddTaskTools? WithTaskSupport'),
  distinctive('dcr', 'client', 'DynamicClientRegistrationConfig ClientRegistrationMetadata'),
  everyday('dcr', 'client', 'RegisterClient', { ...calledOnSomething, beside: /oauth/i }),
];

const csharp: Marker[] = [
  distinctive(
    'sessions',
    null,
    'KnownSessionId RunSessionHandler MaxIdleSessionCount ISessionMigrationHandler ResumeSessionAsync',
  ),
  unique('sessions', 'server', 'HttpServerSessionMode\\.Stateful(?:ForInitializeClients)?'),
  everyday('sessions', 'server', 'Stateless', { after: /^\s*=\s*false/ }),
  everyday('sessions', 'server', 'IdleTimeout', { beside: /WithHttpTransport|HttpServerTransportOptions/ }),
  everyday('sessions', null, 'SessionId', { before: /(?:[sS]erver|[cC]lient|[tT]ransport)[!?]?\.$/ }),
  unique('http-sse', 'server', 'EnableLegacySse SseResponseStreamTransport', switchedOn),
  distinctive('http-sse', 'client', 'HttpTransportMode\\.Sse SseClientTransport'),
  distinctive('sampling', 'server', 'AsSamplingChatClient RequestSamplingAsync'),
  everyday('sampling', 'server', 'SampleAsync', calledOnSomething),
  everyday('sampling', 'client', 'SamplingHandler CreateSamplingHandler SamplingCapability'),
  distinctive('roots', 'server', 'RequestRootsAsync'),
  everyday('roots', 'client', 'RootsHandler RootsCapability'),
  distinctive('logging', 'server', '(?:With)?SetLoggingLevelHandler AsClientLoggerProvider LoggingCapability'),
  distinctive('logging', null, 'SetLoggingLevel(?:Async)? LoggingMessageNotification(?:Params)?'),
  distinctive('server-requests', 'server', 'ElicitAsync'),
  distinctive('server-requests', 'client', 'ElicitationHandler'),
  distinctive('resource-subscribe', 'client', 'SubscribeToResourceAsync UnsubscribeFromResourceAsync'),
  distinctive('resource-subscribe', 'server', '(?:With)?(?:SubscribeTo|UnsubscribeFrom)ResourcesHandler'),
  everyday('ping', null, 'PingAsync', { before: /(?:[cC]lient|[sS]erver)[!?]?\.$/ }),
  distinctive(
    'resumability',
    'server',
    'ISseEventStreamStore (?:With)?(?:DistributedCache)?EventStreamStore EnablePollingAsync',
  ),
  distinctive('old-tasks', null, 'ToolTaskSupport McpTaskMetadata', { notAfter: /^\.Forbidden/ }),
  distinctive('dcr', 'client', 'DynamicClientRegistration(?:Options)?', switchedOn),
];

const rust: Marker[] = [
  distinctive('sessions', 'server', 'LocalSessionManager', {
    after: /^(?:::|\s*\{)/,
    beside: /^(?![\s\S]*(?:stateful|legacy_session)_mode(?::\s*|\()false)/,
  }),
  everyday('sessions', 'server', '(?:with_)?(?:stateful|legacy_session)_mode', { ...switchedOn, after: /^\s*[:(=,]/ }),
  everyday('sessions', null, 'HEADER_SESSION_ID'),
  everyday('http-sse', 'server', 'SseServer SseServerConfig'),
  everyday('http-sse', 'client', 'SseClientTransport SseClientConfig'),
  distinctive('sampling', null, 'CreateMessage(?:Request)?Params? enable_sampling'),
  everyday('sampling', 'server', 'create_message', { ...called, before: /peer(?:\(\))?\s*\.$/ }),
  distinctive('roots', null, 'list_roots enable_roots on_roots_list_changed notify_roots_list_changed', called),
  distinctive(
    'logging',
    'server',
    'notify_logging_message SetLevelRequestParams? LoggingMessage(?:Notification(?:Param)?|Params)',
  ),
  everyday('logging', null, 'on_logging_message enable_logging', called),
  everyday('server-requests', null, 'elicit elicit_url elicit_with_timeout create_elicitation(?:_with_timeout)?', {
    after: /^(?:\(|::<)/,
  }),
  everyday(
    'resource-subscribe',
    null,
    'enable_resources_subscribe notify_resource_updated (?:S|Uns)ubscribeRequestParams?',
  ),
  everyday('ping', null, 'PingRequest'),
  everyday('resumability', null, 'with_event_store last_event_id'),
  everyday('old-tasks', 'server', 'task_handler enqueue_task OperationProcessor TaskSupport'),
  everyday('dcr', 'client', 'register_client', calledOnSomething),
];

const jvm: Marker[] = [
  unique('sessions', 'server', '(?:HttpServlet|WebMvc|WebFlux)StreamableServerTransportProvider'),
  everyday('sessions', null, 'setSessionIdGenerator setOnSessionInitialized terminateSession', switchedOn),
  everyday('sessions', null, 'sessionId', { before: /(?:[eE]xchange|[tT]ransport|ctx|[cC]ontext)[!?]*\.$/ }),
  unique('http-sse', 'server', '(?:HttpServlet|WebMvc|WebFlux)SseServerTransport(?:Provider)?'),
  unique('http-sse', 'client', '(?:HttpClient|WebFlux)SseClientTransport HttpMcpTransport'),
  everyday('http-sse', 'server', 'S(?:se|SE)ServerTransport'),
  everyday('http-sse', 'client', 'S(?:se|SE)ClientTransport mcpSse mcpSseTransport'),
  everyday('http-sse', 'server', 'mcp', {
    before: /\n\s*$/,
    after: /^\s*(?:\([^()]*\)\s*)?\{/,
    beside: /sdk\.server\.(?:mcp\b|\*)/,
  }),
  everyday('sampling', null, 'CreateMessageRequest McpSampling SamplingRequest'),
  everyday('sampling', 'server', 'createMessage sample', {
    ...called,
    before: /(?:[eE]xchange|[sS]erver|[sS]ession|ctx|[cC]ontext)\s*\.$/,
  }),
  everyday('sampling', 'client', 'sampling', calledOnSomething),
  everyday('roots', 'server', 'listRoots rootsChangeHandlers?', { ...calledOnSomething, notBefore: /File\.$/ }),
  everyday(
    'roots',
    'client',
    'rootsListChangedNotification addRoots? removeRoots? sendRootsListChanged roots',
    calledOnSomething,
  ),
  everyday('logging', 'server', 'loggingNotification sendLoggingMessage McpLog'),
  everyday('logging', 'server', 'logging', {
    before: /(?:\)\s*|[bB]uilder)\.$/,
    after: /^\(\)/,
    beside: /ServerCapabilities/,
  }),
  everyday('logging', 'server', '(?:ctx|context)\\.(?:log|info|debug|warn|error)', {
    ...called,
    beside: /Mcp(?:Sync|Async)RequestContext/,
  }),
  everyday('logging', 'client', 'setLoggingLevel loggingConsumers? McpLogging'),
  everyday('logging', null, 'LoggingMessageNotification'),
  everyday(
    'server-requests',
    'server',
    'createElicitation elicit urlElicitation sendElicitationComplete',
    calledOnSomething,
  ),
  everyday('server-requests', 'client', 'setElicitationHandler McpElicitation'),
  everyday('server-requests', 'client', 'elicitation', calledOnSomething),
  everyday(
    'resource-subscribe',
    null,
    '(?:un)?subscribeResource notifyResourcesUpdated sendResourceUpdated',
    calledOnSomething,
  ),
  everyday('resource-subscribe', 'server', 'resources', { before: /\.$/, after: /^\(true,/ }),
  everyday('ping', null, 'PingRequest keepAliveInterval', { ...called, ...switchedOn }),
  everyday(
    'resumability',
    null,
    'resumableStreams resumptionToken onResumptionToken replayEventsAfter LAST_EVENT_ID',
    switchedOn,
  ),
  everyday('resumability', 'server', 'eventStore', { ...switchedOn, after: /^\s*=/ }),
  everyday(
    'old-tasks',
    null,
    'GetTaskPayloadRequest ListTasksRequest GetTaskRequest CancelTaskRequest CreateTaskResult taskSupport',
  ),
  distinctive('dcr', null, 'dynamicClientRegistration', { ...calledOnSomething, ...switchedOn }),
];

const ruby: Marker[] = [
  everyday('sessions', 'server', 'session_idle_timeout', switchedOn),
  everyday('sessions', 'server', 'StreamableHTTPTransport', {
    after: /^\.new/,
    notAfter: /^\.new\([^()]*stateless:\s*true/,
  }),
  distinctive('sampling', null, 'create_sampling_message on_sampling'),
  distinctive('roots', null, 'list_roots on_roots roots_list_changed_handler'),
  distinctive('logging', 'server', 'notify_log_message'),
  distinctive('server-requests', null, 'create_(?:form|url)_elicitation on_elicitation notify_elicitation_complete'),
  distinctive('resource-subscribe', 'server', 'resources_(?:un)?subscribe_handler notify_resources?_updated'),
];

const php: Marker[] = [
  everyday('sessions', 'server', '(?:File|InMemory|Psr16)SessionStore SessionStoreInterface'),
  everyday('sessions', 'server', 'setSession sessionId', calledOnSomething),
  everyday('sampling', null, 'SamplingCallbackInterface SamplingRequestHandler supportsSampling'),
  everyday('sampling', 'server', 'sample', { ...called, before: /(?:[cC]lient\w*|[gG]ateway)(?:\(\))?->$/ }),
  everyday('roots', null, 'listRoots RootsCallbackInterface sendRootsListChanged supportsRoots'),
  everyday('logging', null, 'ClientLogger getClientLogger setLoggingLevel'),
  everyday('logging', 'server', 'log', { ...called, before: /(?:[cC]lient|[gG]ateway)(?:\(\))?->$/ }),
  everyday('server-requests', null, 'elicit elicitUrl', calledOnSomething),
  everyday('server-requests', 'client', 'ElicitationCallbackInterface ElicitationRequestHandler'),
  everyday(
    'resource-subscribe',
    null,
    'SubscriptionManagerInterface ResourceSubscribeRequest setResourceSubscriptionManager',
  ),
  everyday('ping', null, 'PingRequest'),
  everyday('dcr', 'server', 'ClientRegistrationMiddleware ClientRegistrarInterface Mcp::oauthRoutes'),
];

const swift: Marker[] = [
  everyday('sessions', 'server', 'StatefulHTTPServerTransport (?:UUID)?SessionIDGenerator'),
  everyday('sessions', null, 'sessionID', { before: /(?:[tT]ransport|HTTPHeaderName)[!?]?\.$/ }),
  everyday('sampling', null, 'CreateSamplingMessage requestSampling withSamplingHandler'),
  distinctive('roots', null, 'ListRoots listRoots withRootsHandler notifyRootsChanged'),
  everyday('logging', null, 'SetLoggingLevel setLoggingLevel LogMessageNotification'),
  everyday('logging', 'server', 'log', { ...called, before: /[sS]erver[!?]?\.$/ }),
  distinctive('server-requests', 'server', 'elicit', calledOnSomething),
  everyday('server-requests', null, 'CreateElicitation requestElicitation withElicitationHandler'),
  everyday('resource-subscribe', null, 'Resource(?:S|Uns)ubscribe subscribeToResource ResourceUpdatedNotification'),
  everyday('ping', null, 'Ping', { after: /^\.(?:self|request)/ }),
  everyday('resumability', null, 'lastEventID'),
  everyday('dcr', 'client', 'OAuthClientRegistrar OAuthClientRegistering'),
];

export const markers: Record<Language, Marker[]> = {
  javascript,
  python,
  go,
  csharp,
  java: jvm,
  kotlin: jvm,
  rust,
  ruby,
  php,
  swift,
};

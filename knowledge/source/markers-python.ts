import { called, calledOnSomething, distinctive, everyday, type Marker, switchedOn, unique } from './marker.ts';

const toolContext = '(?:mcp_|_)?(?:ctx|context)';
const awaited = { ...called, before: /await\s+(?:self\.)?$/ };

export const python: Marker[] = [
  unique('sessions', 'server', 'StreamableHTTPSessionManager', {
    ...called,
    notAfter: /^\((?:[^()]|\([^()]*\))*stateless\s*=\s*True/,
  }),
  unique('sessions', null, 'mcp_session_id', switchedOn),
  everyday('sessions', 'server', 'session_idle_timeout', switchedOn),
  everyday('sessions', 'server', 'stateless_http', { after: /^\s*=\s*False/ }),
  everyday('sessions', 'server', 'ctx\\.session_id'),
  everyday('sessions', 'client', 'get_session_id', { ...called, notBefore: /def $/ }),
  everyday('sessions', 'client', 'terminate_on_close', switchedOn),
  unique('http-sse', 'server', 'SseServerTransport run_sse_async'),
  distinctive('http-sse', 'server', 'sse_app connect_sse create_sse_app mount_sse', called),
  distinctive('http-sse', 'client', 'sse_client SseServerParameters SSETransport MCPServerSse MCPServerSSE', called),
  distinctive('sampling', 'client', 'sampling_callback sampling_handler', { ...switchedOn, after: /^=/ }),
  distinctive('sampling', 'server', 'create_message', { ...called, before: /session\.$/ }),
  everyday('sampling', 'server', 'sample sample_step', { ...called, before: /(?:ctx|context)\.$/ }),
  distinctive('roots', 'server', 'list_roots', calledOnSomething),
  distinctive('roots', 'client', 'list_roots_callback send_roots_list_changed', switchedOn),
  distinctive('logging', 'server', 'send_log_message', calledOnSomething),
  everyday('logging', null, 'LoggingMessageNotification(?:Params)?'),
  everyday('logging', null, 'set_logging_level on_set_logging_level', { notBefore: /def $/, after: /^[(=]/ }),
  everyday('logging', 'client', 'logging_callback log_handler', { ...switchedOn, after: /^=/ }),
  distinctive('logging', 'server', `${toolContext}\\.(?:log|info|debug|warning|error)`, awaited),
  distinctive('server-requests', 'server', 'elicit elicit_form elicit_url send_elicit_complete', calledOnSomething),
  distinctive('server-requests', 'client', 'elicitation_callback elicitation_handler', { ...switchedOn, after: /^=/ }),
  distinctive('resource-subscribe', null, '(?:un)?subscribe_resource', calledOnSomething),
  distinctive('resource-subscribe', 'server', 'send_resource_updated on_(?:un)?subscribe_resource'),
  distinctive('ping', null, 'send_ping', calledOnSomething),
  everyday('ping', 'server', 'on_ping', { after: /^=/ }),
  everyday('resumability', 'client', 'resumption_token on_resumption_token_update', switchedOn),
  distinctive('resumability', 'server', 'replay_events_after close_sse_stream'),
  everyday('resumability', 'server', 'EventStore', { beside: /streamable_http/ }),
  everyday('resumability', 'server', 'event_store', { ...switchedOn, after: /^=/ }),
  everyday(
    'old-tasks',
    null,
    'enable_tasks call_tool_as_task InMemoryTaskStore experimental_task_handlers create_message_as_task elicit_as_task experimental\\.run_task',
  ),
  distinctive('dcr', 'server', 'ClientRegistrationOptions', {
    ...called,
    notAfter: /^\(\s*(?:enabled\s*=\s*False|\))/,
  }),
  distinctive('dcr', 'client', 'OAuthClientProvider', called),
  everyday('dcr', 'server', 'register_client', called),
  everyday('dcr', 'server', 'OAuthProxy', { beside: /fastmcp\.server\.auth/ }),
];

import { legacyReply, meta, refusal, soundReply, success } from './sound-server.mjs';

const on = (method, change) => (r) => r.method === method && r.result && change(r);
const onError = (code, change) => (r) => r.error?.code === code && change(r);
const ofIssuer = (change) => (r) => r.message.issuer && change(r.message);
const metaOf = (r) => r.body?.params?._meta;
const set = Object.assign;
const withHeaders = (r, headers) => soundReply({ ...r, headers: { ...r.headers, ...headers } });
const firstTool = (change) => on('tools/list', (r) => change(r.result.tools[0].inputSchema));
const notification = (method, more) => ({ jsonrpc: '2.0', method, params: {}, ...more });
const after = (message) =>
  on('prompts/list', (r) => ({
    ...r.reply,
    stream: true,
    headers: { 'x-accel-buffering': 'no' },
    messages: [message, r.message],
  }));
let turn = 0;

/** For each check over HTTP: its id, the status expected, and the one thing that the server does wrong. */
export const faults = [
  ['negotiation.era', 'warn', (r) => r.path === '/mcp' && r.reply.status !== 401 && legacyReply(r)],
  ['negotiation.discover', 'fail', on('server/discover', (r) => set(r.result.capabilities.extensions, { bare: {} }))],
  ['negotiation.discover', 'fail', on('server/discover', (r) => refusal(r, 404, -32601))],
  [
    'negotiation.version-works',
    'fail',
    on('tools/list', (r) => refusal(r, 400, -32022, { supported: ['2027-01-01'] })),
  ],
  ['negotiation.capabilities', 'fail', on('prompts/list', (r) => refusal(r, 404, -32601))],
  ['negotiation.capabilities', 'fail', on('server/discover', (r) => delete r.result.capabilities.prompts)],
  ['negotiation.capabilities', 'fail', on('resources/list', (r) => delete r.result.resources[0].uri)],
  ['negotiation.capabilities', 'warn', on('resources/templates/list', (r) => refusal(r, 404, -32601))],
  ['negotiation.result-type', 'fail', on('prompts/list', (r) => delete r.result.resultType)],
  ['negotiation.server-info', 'warn', (r) => delete r.result?._meta],
  ['negotiation.bad-version', 'fail', onError(-32022, (r) => delete r.error.data.requested)],
  [
    'negotiation.bad-version',
    'warn',
    onError(-32022, (r) => r.method !== 'initialize' && r.error.data.supported.push('2025-11-25')),
  ],
  [
    'negotiation.meta-capabilities',
    'fail',
    (r) => metaOf(r) && !metaOf(r)[meta('clientCapabilities')] && success(r, { tools: [] }),
  ],
  ['negotiation.meta-version', 'fail', (r) => r.method === 'tools/list' && !metaOf(r) && success(r, { tools: [] })],
  [
    'negotiation.info-optional',
    'fail',
    on('tools/list', (r) => !metaOf(r)[meta('clientInfo')] && refusal(r, 400, -32602)),
  ],
  ['negotiation.initialize-hint', 'warn', (r) => r.method === 'initialize' && refusal(r, 404, -32601)],
  [
    'transport.stateless',
    'fail',
    (r) => {
      r.socket.greeted ||= r.method === 'server/discover';
      return r.method === 'tools/list' && !r.socket.greeted && refusal(r, 400, -32600);
    },
  ],
  [
    'transport.envelope',
    'fail',
    (r) => typeof r.message.id === 'string' && set(r.message, { id: Number(r.message.id) }),
  ],
  ['transport.envelope', 'fail', on('prompts/list', (r) => set(r.reply.headers, { 'content-type': 'text/plain' }))],
  [
    'transport.version-header',
    'fail',
    (r) => r.method === 'tools/list' && !r.headers['mcp-protocol-version'] && success(r, { tools: [] }),
  ],
  ['transport.method-header', 'fail', onError(-32020, (r) => withHeaders(r, { 'mcp-method': r.method }))],
  [
    'transport.method-header',
    'warn',
    onError(-32020, (r) => r.headers['mcp-method'] === 'TOOLS/LIST' && refusal(r, 400, -32600)),
  ],
  ['transport.method-header', 'pass', onError(-32020, () => ({ status: 403, text: 'Blocked by the gateway' }))],
  ['transport.name-header', 'fail', onError(-32020, (r) => r.method === 'prompts/get' && success(r, { messages: [] }))],
  ['transport.name-header', 'unknown', onError(-32020, (r) => r.method === 'prompts/get' && refusal(r, 400, -32602))],
  ['transport.name-encoding', 'fail', (r) => r.headers['mcp-name']?.startsWith('=?') && refusal(r, 400, -32020)],
  ['transport.headers-accepted', 'fail', (r) => r.rawHeaders.includes('MCP-METHOD') && refusal(r, 400, -32020)],
  ['transport.unknown-method', 'fail', onError(-32601, (r) => refusal(r, 200, -32601))],
  ['transport.removed-methods', 'warn', (r) => r.method === 'ping' && success(r, {})],
  ['transport.removed-methods', 'fail', (r) => r.method === 'ping' && refusal(r, 200, -32601)],
  [
    'transport.no-session',
    'warn',
    on('server/discover', (r) => set(r.reply.headers, { 'mcp-session-id': 'session-1234' })),
  ],
  ['transport.no-session', 'warn', (r) => r.headers['mcp-session-id'] && refusal(r, 404, -32600)],
  ['transport.get-delete', 'warn', (r) => r.verb === 'DELETE' && { status: 200 }],
  ['transport.origin', 'fail', (r) => r.headers.origin && withHeaders(r, { origin: undefined })],
  ['transport.no-server-requests', 'fail', after(notification('roots/list', { id: 'asked' }))],
  ['transport.reserved-codes', 'fail', (r) => r.method === 'tasks/list' && refusal(r, 400, -32042)],
  ['transport.legacy-codes', 'warn', (r) => r.method === 'tasks/list' && refusal(r, 400, -32000)],
  [
    'transport.resource-not-found',
    'fail',
    onError(-32602, (r) => r.method === 'resources/read' && success(r, { contents: [] })),
  ],
  ['transport.tool-schemas', 'fail', firstTool((schema) => set(schema, { type: 'array' }))],
  ['transport.tool-schemas', 'fail', firstTool((schema) => set(schema.properties, { size: { type: 'int' } }))],
  [
    'transport.x-header-valid',
    'fail',
    firstTool((schema) => set(schema.properties, { size: { type: 'number', 'x-mcp-header': 'Size' } })),
  ],
  [
    'transport.x-header-valid',
    'fail',
    firstTool((schema) => set(schema.properties, { area: { type: 'string', 'x-mcp-header': 'REGION' } })),
  ],
  [
    'transport.x-header-valid',
    'fail',
    firstTool((schema) => set(schema.properties, { all: { items: { type: 'string', 'x-mcp-header': 'A' } } })),
  ],
  [
    'transport.x-header-valid',
    'warn',
    firstTool((schema) => set(schema.properties, { a: { type: ['string', 'null'], 'x-mcp-header': 'A' } })),
  ],
  [
    'transport.x-header-secrets',
    'warn',
    firstTool((schema) => set(schema.properties, { apiKey: { type: 'string', 'x-mcp-header': 'K' } })),
  ],
  ['tasks.unknown-id', 'fail', onError(-32602, (r) => r.method === 'tasks/get' && refusal(r, 400, -32603))],
  ['tasks.undeclared', 'fail', onError(-32021, (r) => set(r.error.data, { requiredCapabilities: [meta('tasks')] }))],
  ['tasks.undeclared', 'unknown', onError(-32021, (r) => refusal(r, 400, -32602))],
  ['tasks.leftovers', 'fail', on('server/discover', (r) => set(r.result.capabilities, { tasks: {} }))],
  ['tasks.leftovers', 'warn', (r) => r.method === 'tasks/list' && success(r, { tasks: [] })],
  ['subscriptions.ack', 'fail', (r) => r.reply.stream && set(r.message.params, { _meta: {} })],
  [
    'subscriptions.ack',
    'fail',
    (r) => r.reply.stream && set(r.message.params, { notifications: { promptsListChanged: true } }),
  ],
  ['subscriptions.unbuffered', 'warn', (r) => delete r.reply.headers['x-accel-buffering']],
  ['cache.hints', 'fail', (r) => r.result && delete r.result.ttlMs && delete r.result.cacheScope],
  ['cache.hints', 'fail', on('resources/list', (r) => set(r.result, { ttlMs: 1.5 }))],
  [
    'cache.page-scope',
    'fail',
    on('tools/list', (r) => r.body.params.cursor === '' && set(r.result, { cacheScope: 'private' })),
  ],
  [
    'cache.list-stable',
    'fail',
    on('tools/list', (r) => set(r.result.tools[0], { name: `tool-${r.socket.remotePort}` })),
  ],
  ['cache.list-stable', 'unknown', on('tools/list', (r) => set(r.result.tools[0], { name: `tool-${turn++}` }))],
  [
    'cache.tool-order',
    'warn',
    on('tools/list', (r) => r.result.tools.length > 1 && turn++ % 2 && r.result.tools.reverse()),
  ],
  ['cache.pagination', 'warn', on('tools/list', (r) => set(r.result, { nextCursor: '' }))],
  ['auth.challenge', 'fail', (r) => r.reply.status === 401 && r.headers.authorization && soundReply(r)],
  ['auth.challenge', 'fail', (r) => r.reply.status === 401 && { status: 403 }],
  ['auth.challenge', 'warn', (r) => (r.path === '/mcp' ? delete r.reply.headers['www-authenticate'] : { status: 404 })],
  ['auth.resource-metadata', 'fail', (r) => r.message.resource && { status: 404 }],
  ['auth.resource-metadata', 'fail', (r) => r.message.resource && set(r.message, { resource: `${r.origin}/mc` })],
  ['auth.resource-metadata', 'warn', (r) => r.message.resource && set(r.message, { resource: r.origin })],
  ['auth.issuer-metadata', 'fail', ofIssuer((metadata) => set(metadata, { issuer: `${metadata.issuer}/` }))],
  [
    'auth.issuer-metadata',
    'fail',
    ofIssuer((metadata) => set(metadata, { token_endpoint: 'http://login.invalid/token' })),
  ],
  ['auth.pkce', 'fail', ofIssuer((metadata) => set(metadata, { code_challenge_methods_supported: ['plain'] }))],
  ['auth.iss', 'warn', ofIssuer((metadata) => delete metadata.authorization_response_iss_parameter_supported)],
  ['auth.cimd', 'warn', ofIssuer((metadata) => delete metadata.client_id_metadata_document_supported)],
  ['auth.scopes', 'warn', (r) => r.message.resource && set(r.message, { scopes_supported: ['offline_access'] })],
  ['observability.trace-accepted', 'warn', (r) => metaOf(r)?.traceparent && refusal(r, 400, -32602)],
  ['observability.log-opt-in', 'fail', after(notification('notifications/message'))],
  ['deprecation.logging', 'warn', on('server/discover', (r) => set(r.result.capabilities, { logging: {} }))],
  [
    'deprecation.http-sse',
    'warn',
    (r) =>
      r.verb === 'GET' &&
      r.path === '/mcp' && { status: 200, stream: true, text: 'event: endpoint\ndata: /messages\n\n' },
  ],
  ['deprecation.dcr', 'warn', ofIssuer((metadata) => set(metadata, { client_id_metadata_document_supported: false }))],
];

export const stdioFaults = [
  ['transport.stdout-clean', 'fail', 'noisy'],
  ['transport.stdin-eof', 'warn', 'deaf'],
];

// A modern server that keeps every rule and uses every optional feature, so that a test can break one thing at a time.

export const revision = '2026-07-28';
export const meta = (key) => `io.modelcontextprotocol/${key}`;
const tasks = meta('tasks');
const nameOf = { 'tools/call': 'name', 'prompts/get': 'name', 'resources/read': 'uri', 'tasks/get': 'taskId' };
const decoded = (value) => value?.replace(/^=\?base64\?(.*)\?=$/, (_, text) => Buffer.from(text, 'base64').toString());
const tool = (name, properties = {}) => ({ name, inputSchema: { type: 'object', properties } });

export function refusal({ body }, status, code, data, message = 'Refused') {
  return { status, headers: {}, messages: [{ jsonrpc: '2.0', id: body?.id ?? null, error: { code, message, data } }] };
}

export function success({ body }, fields) {
  const _meta = { [meta('serverInfo')]: { name: 'sound', version: '1.0.0' } };
  const result = { resultType: 'complete', ttlMs: 1000, cacheScope: 'public', _meta, ...fields };
  return { status: 200, headers: {}, messages: [{ jsonrpc: '2.0', id: body.id, result }] };
}

function headerFault({ headers, body: { method, params } }) {
  return (
    headers['mcp-protocol-version'] !== params._meta[meta('protocolVersion')] ||
    headers['mcp-method'] !== method ||
    (nameOf[method] && decoded(headers['mcp-name']) !== params[nameOf[method]])
  );
}

function dispatch(request) {
  const { id, method, params } = request.body;
  switch (method) {
    case 'server/discover': {
      const capabilities = { tools: { listChanged: true }, prompts: {}, resources: {}, extensions: { [tasks]: {} } };
      return success(request, { supportedVersions: [revision], capabilities });
    }
    case 'tools/list':
      if (params.cursor === '') return success(request, { tools: [tool('wipe')] });
      if (params.cursor) return refusal(request, 400, -32602);
      return success(request, {
        tools: [tool('quote', { region: { type: 'string', 'x-mcp-header': 'Region' } }), tool('sell')],
        nextCursor: '',
      });
    case 'prompts/list':
      return success(request, { prompts: [{ name: 'greet' }] });
    case 'resources/list':
      return success(request, { resources: [{ name: 'notes', uri: 'file:///notes' }] });
    case 'resources/templates/list':
      return success(request, { resourceTemplates: [] });
    case 'resources/read':
      return params.uri === 'file:///notes'
        ? success(request, { contents: [{ uri: params.uri, text: 'business data' }] })
        : refusal(request, 400, -32602);
    case 'tools/call':
    case 'prompts/get':
      return refusal(request, 400, -32602);
    case 'tasks/get':
      if (params._meta[meta('clientCapabilities')].extensions?.[tasks]) return refusal(request, 400, -32602);
      return refusal(request, 400, -32021, { requiredCapabilities: { extensions: { [tasks]: {} } } });
    case 'subscriptions/listen': {
      const acknowledged = { _meta: { [meta('subscriptionId')]: id }, notifications: params.notifications };
      const messages = [{ jsonrpc: '2.0', method: 'notifications/subscriptions/acknowledged', params: acknowledged }];
      return { status: 200, headers: { 'x-accel-buffering': 'no' }, messages, stream: true };
    }
    default:
      return refusal(request, 404, -32601);
  }
}

/** `request.headers` is absent on stdio. */
export function soundReply(request) {
  const { headers, body } = request;
  if (headers?.origin) return { status: 403, headers: {}, messages: [] };
  if (!body) return { status: request.path === '/mcp' ? 405 : 404, headers: {}, messages: [] };
  const { [meta('protocolVersion')]: version, [meta('clientCapabilities')]: capabilities } = body.params?._meta ?? {};
  const unsupported = (requested) => refusal(request, 400, -32022, { supported: [revision], requested });
  if (body.method === 'initialize' && !version) return unsupported(body.params.protocolVersion);
  if (!version || !capabilities) return refusal(request, 400, -32602);
  if (headers && headerFault(request)) return refusal(request, 400, -32020);
  return version === revision ? dispatch(request) : unsupported(version);
}

/** A stateless server of the legacy era. `agree` picks the revision. */
export function legacyReply(request, agree = () => '2025-11-25') {
  const { body } = request;
  if (request.headers?.origin || !body) return soundReply(request);
  const answer = (result) => ({ status: 200, headers: {}, messages: [{ jsonrpc: '2.0', id: body.id, result }] });
  if (body.id === undefined) return { status: 202, headers: {}, messages: [] };
  if (body.method === 'tools/list') return answer({ tools: [tool('quote')] });
  if (body.method !== 'initialize') return refusal(request, 200, -32601);
  return answer({
    protocolVersion: agree(body.params.protocolVersion),
    capabilities: { tools: {} },
    serverInfo: { name: 'old', version: '1' },
  });
}

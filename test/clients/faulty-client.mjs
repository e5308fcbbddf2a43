// A small client that follows the spec, but for the faults it is given: node faulty-client.mjs FAULTS URL, or FAULTS COMMAND...
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { signIns } from './faulty-sign-in.mjs';

const [faults, ...target] = process.argv.slice(2);
const has = (fault) => faults.split(',').includes(fault);
const url = target[0].startsWith('http') ? target[0] : undefined;
const auth = has('oauth') ? signIns(url, has) : undefined;
const prefix = 'io.modelcontextprotocol/';
const clientInfo = { name: 'small-client', version: '1.0.0' };
const capabilities = { elicitation: {}, extensions: { [`${prefix}tasks`]: {} }, ...(has('roots') && { roots: {} }) };
const traceparent = has('bad-trace') ? 'not-a-trace' : `00-${'1'.repeat(32)}-${'2'.repeat(16)}-01`;
const encoded = (text) => (/^[!-~]*$/.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`);
const cut = new Error('The reply was cut.');
let [isModern, lastId, lastState] = [!has('legacy'), 0, undefined];
let server;

function startServer() {
  const child = spawn(target[0], target.slice(1), { stdio: ['pipe', 'pipe', 'ignore'] });
  child.stdin.on('error', () => {});
  return { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

async function overStdio(body) {
  server ??= startServer();
  server.child.stdin.write(`${JSON.stringify(body)}\n`);
  while (body.id !== undefined && body.method !== 'subscriptions/listen') {
    const { value, done } = await server.lines.next();
    if (done) {
      server = undefined;
      if (has('listens') && !has('no-relisten')) await listen();
      throw cut;
    }
    if (JSON.parse(value).id === body.id) return JSON.parse(value);
  }
  return { result: { resultType: 'complete' } };
}

async function overHttp(body, extra, tries = 3) {
  const name = body.params?.name ?? body.params?.uri ?? body.params?.taskId;
  const mirrored = {
    'mcp-protocol-version': '2026-07-28',
    ...(!has('no-method') && { 'mcp-method': body.method }),
    ...(name && { 'mcp-name': name }),
  };
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...(isModern && mirrored),
    ...extra,
  };
  const token = auth?.token();
  if (token && !has('token-in-query')) headers.authorization = `Bearer ${token}`;
  const address = token && has('token-in-query') ? `${url}?access_token=${token}` : url;
  const response = await fetch(address, { method: 'POST', headers, body: JSON.stringify(body) }).catch(() =>
    Promise.reject(cut),
  );
  if (response.status === 401) {
    if (!auth || tries === 0) throw new Error('Not signed in.');
    await auth.renew(response.headers.get('www-authenticate'));
    return overHttp(body, extra, tries - 1);
  }
  const text = await response.text();
  if (!response.headers.get('content-type')?.includes('event-stream') || has('no-sse'))
    return text ? JSON.parse(text) : { error: {} };
  const answer = [...text.matchAll(/^data: (.+)$/gm)]
    .map(([, data]) => JSON.parse(data))
    .find(({ id }) => id === body.id);
  if (!answer && has('resumes'))
    await fetch(url, { headers: { ...headers, 'last-event-id': /^id: (.*)$/m.exec(text)[1] } });
  return answer ?? Promise.reject(cut);
}

async function send(method, params = {}, { headers, isSafe = true, id = ++lastId } = {}) {
  const _meta = { [`${prefix}protocolVersion`]: '2026-07-28', [`${prefix}clientInfo`]: clientInfo, traceparent };
  if (!has('no-capabilities')) _meta[`${prefix}clientCapabilities`] = capabilities;
  const body = { jsonrpc: '2.0', id, method, params: { ...params, ...(isModern && { _meta }) } };
  try {
    const { result, error } = await (url ? overHttp(body, headers) : overStdio(body));
    if (error) throw Object.assign(new Error('Refused.'), { refusal: error });
    const type = result.resultType ?? (has('needs-type') ? 'none' : 'complete');
    if (!['complete', 'input_required', 'task'].includes(type) && !has('any-type'))
      throw new Error('Unknown resultType.');
    return result;
  } catch (error) {
    if (error !== cut || !(isSafe || has('resends-writes'))) throw error;
    return send(method, params, { headers, isSafe, ...(has('same-id') && { id }) });
  }
}

const listen = () => send('subscriptions/listen', { notifications: { toolsListChanged: true } });
const answersTo = (requests) =>
  Object.fromEntries(Object.keys(requests).map((key) => [key, { action: 'accept', content: {} }]));

async function connect(tries = has('loops') ? 20 : 0) {
  try {
    if (isModern) return await send('server/discover');
  } catch (error) {
    if (error.refusal?.code === -32022 && tries > 0) return connect(tries - 1);
    if (!error.refusal || error.refusal.code === -32022 || (has('picky') && error.refusal.code === -32602)) throw error;
  }
  isModern = false;
  await send('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
}

async function followTask(task) {
  const { taskId } = task;
  let isAnswered = false;
  for (let now = task; now.status !== 'completed'; ) {
    if (now.inputRequests && (!isAnswered || has('answers-twice'))) {
      await send('tasks/update', { taskId, inputResponses: answersTo(now.inputRequests) });
      isAnswered = true;
    }
    if (!has('hasty')) await sleep(now.pollIntervalMs);
    now = await send('tasks/get', { taskId });
  }
}

async function ask(method, params, options) {
  let result = await send(method, { ...params, ...(has('leaks-state') && { requestState: lastState }) }, options);
  while (result.resultType === 'input_required') {
    lastState = result.requestState ?? lastState;
    const requestState = has('trims-state') ? result.requestState?.trim() : result.requestState;
    result = await send(
      method,
      { ...params, requestState, inputResponses: answersTo(result.inputRequests ?? {}) },
      options,
    );
  }
  if (result.resultType === 'task') await followTask(result);
  return result;
}

let cached;
async function listTools() {
  const isOurs = cached?.token === auth?.token() || has('shares-cache');
  if (cached && isOurs && (has('ignores-ttl') ? cached.ttlMs !== undefined : cached.ttlMs > 0)) return cached.tools;
  let page = await send('tools/list');
  const tools = [...page.tools];
  while (has('empty-cursor-ends') ? page.nextCursor : page.nextCursor !== undefined) {
    page = await send('tools/list', { cursor: page.nextCursor });
    tools.push(...page.tools);
  }
  cached = { tools, ttlMs: page.ttlMs, token: auth?.token() };
  return tools;
}

async function call({ name, inputSchema: { properties }, annotations }) {
  const marked = Object.entries(properties).filter(([, schema]) => schema['x-mcp-header']);
  const isBad = marked.some(([, schema]) => schema['x-mcp-header'].includes(' '));
  if (has('fetches-refs') && properties.value?.$ref) await fetch(properties.value.$ref);
  if (isBad && !has('keeps-bad-tool')) return;
  const given = isBad
    ? []
    : marked.map(([key, schema]) => [key, schema.default ?? 'private-words', schema['x-mcp-header']]);
  const headers = Object.fromEntries(
    given.map(([, value, header]) => [`mcp-param-${header}`, has('raw-params') ? value : encoded(value)]),
  );
  await ask(
    'tools/call',
    { name, arguments: Object.fromEntries(given) },
    { headers, isSafe: annotations.idempotentHint },
  );
}

await connect();
if (has('listens') && isModern) await listen();
for (const tool of await listTools()) await call(tool);
await listTools();
for (const { uri } of (await send('resources/list')).resources) {
  const { ttlMs } = await ask('resources/read', { uri });
  if (ttlMs > 0 && has('one-key')) break;
}
server?.child.stdin.end();

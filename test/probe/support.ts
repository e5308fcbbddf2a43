import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { probeOne } from '../../service/probe/probe-one.ts';
import { typedTarget } from '../../service/probe/typed-targets.ts';
import { soundReply } from './sound-server.mjs';

export async function listening(listener) {
  const server = await listenOnLoopback(listener);
  onTestFinished(server.close);
  return server.origin;
}

export async function closing(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

export function write(response, { status, headers = {}, messages = [], stream, text: plain }) {
  if (stream) {
    response.writeHead(status, { 'content-type': 'text/event-stream', ...headers });
    response.write(
      messages.map((message) => `: waiting\n\ndata: ${JSON.stringify(message)}\n\n`).join('') + (plain ?? ''),
    );
  } else {
    response.writeHead(status, { 'content-type': plain ? 'text/plain' : 'application/json', ...headers });
    response.end(plain ?? (messages[0] && JSON.stringify(messages[0])));
  }
}

/**
 * The sound server behind `change(request)`, which may edit `request.reply` (or its `.message`, `.result` and `.error`), or
 * return another reply. Returning null leaves the answer to `request.response`.
 */
export async function staged(change = () => {}, base = soundReply) {
  const requests = [];
  const origin = await listening(async (incoming, response) => {
    const body = JSON.parse((await text(incoming)) || 'null');
    const { headers, rawHeaders, socket, url: path } = incoming;
    const request = {
      verb: incoming.method,
      path,
      headers,
      rawHeaders,
      socket,
      body,
      method: body?.method,
      origin,
      response,
    };
    request.reply = base(request);
    const [message = {}] = request.reply.messages;
    requests.push(Object.assign(request, { message, result: message.result, error: message.error }));
    const changed = await change(request);
    if (changed !== null) write(response, changed?.status ? changed : request.reply);
  });
  return { origin, url: `${origin}/mcp`, requests };
}

export function stagedStdio(...faults) {
  return { command: [process.execPath, fileURLToPath(new URL('stdio-server.mjs', import.meta.url)), ...faults] };
}

export async function probe({ url, command, headers, env }, options = {}, signal = new AbortController().signal) {
  const run = await probeOne(typedTarget(url ? { url, headers } : { command, env }), options, signal);
  const having = (status) => run.report.checks.filter((check) => check.status === status).map(({ id }) => id);
  return { ...run, ...run.report, having, check: (id) => run.report.checks.find((check) => check.id === id) };
}

export const token = 'tok-5f2a9c41e7d8';

/** The sound server behind OAuth, with its issuer at its own origin. */
export function protectedReply(request) {
  const { origin, path, headers } = request;
  const document = (fields) => ({ status: 200, headers: {}, messages: [fields] });
  if (path === '/.well-known/oauth-protected-resource/mcp')
    return document({ resource: `${origin}/mcp`, authorization_servers: [`${origin}/tenant`] });
  if (path === '/tenant/.well-known/openid-configuration') {
    return document({
      issuer: `${origin}/tenant`,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      code_challenge_methods_supported: ['S256'],
      authorization_response_iss_parameter_supported: true,
      client_id_metadata_document_supported: true,
    });
  }
  if (path !== '/mcp' || headers.authorization === `Bearer ${token}`) return soundReply(request);
  const challenge = `Bearer scope="quotes", resource_metadata="${origin}/.well-known/oauth-protected-resource/mcp"`;
  return { status: 401, headers: { 'www-authenticate': challenge }, messages: [] };
}

export const signedIn = { Authorization: `Bearer ${token}` };

export async function freePort() {
  const { origin, close } = await listenOnLoopback(() => {});
  await close();
  return new URL(origin).port;
}

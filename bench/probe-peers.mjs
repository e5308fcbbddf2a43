// The other processes of the probe benchmark: `origins N` serves N slow origins, `client URL...` is the bare client.
import { createServer, request } from 'node:http';
import { json } from 'node:stream/consumers';

const [role, ...rest] = process.argv.slice(2);
const version = '2026-07-28';

function serve(incoming, response) {
  json(incoming).then(({ id, method }) => {
    const result =
      method === 'initialize'
        ? { protocolVersion: '2025-11-25', capabilities: {}, serverInfo: { name: 'slow', version: '1' } }
        : { resultType: 'complete', supportedVersions: [version], capabilities: {}, ttlMs: 0, cacheScope: 'private' };
    setTimeout(
      () =>
        response
          .writeHead(200, { 'content-type': 'application/json' })
          .end(JSON.stringify({ jsonrpc: '2.0', id, result })),
      50,
    );
  });
}

function listen() {
  const server = createServer(serve);
  return new Promise((resolve) =>
    server.listen(0, '127.0.0.1', () => resolve(`http://127.0.0.1:${server.address().port}/mcp`)),
  );
}

function post(url, method, params, headers) {
  const common = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent: false, headers: { ...common, ...headers } }, (response) =>
      resolve(json(response)),
    )
      .on('error', reject)
      .end(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
  });
}

async function askEach(urls) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': version,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  for (const url of urls) {
    await Promise.all([
      post(url, 'server/discover', { _meta }, { 'mcp-protocol-version': version, 'mcp-method': 'server/discover' }),
      post(url, 'initialize', {
        protocolVersion: '2025-11-25',
        capabilities: {},
        clientInfo: { name: 'bare', version: '1' },
      }),
    ]);
  }
}

if (role === 'origins') {
  process.send(await Promise.all(Array.from({ length: Number(rest[0]) }, listen)));
  process.on('disconnect', () => process.exit());
} else {
  const shared = rest.values();
  await Promise.all(Array.from({ length: 64 }, () => askEach(shared)));
}

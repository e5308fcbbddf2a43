import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { startServer } from '../support/sdk-peers.ts';
import { profileOf } from './support.ts';

const servers = { legacy: await startServer('legacy-sessions'), modern: await startServer('modern') };
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

test.each([
  'const client = new Client(info);',
  'const client = new Client(info, { versionNegotiation: {} });',
  "const client = new Client(info, { versionNegotiation: { mode: 'auto' } });",
  "const client = new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });",
  "const client = new Client(info);\nclient.setVersionNegotiation({ mode: 'auto' });",
])('the prediction is what the real client does: %s', async (construction) => {
  const files = {
    'main.mjs': `import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
const info = { name: 'desk', version: '1' };
async function speaks(url) {
${construction}
try {
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  await client.listTools();
  return 'yes';
} catch { return 'no'; } finally { await client.close(); }
}
console.log(JSON.stringify({ legacy: await speaks(process.argv[2]), modern: await speaks(process.argv[3]) }));`,
  };
  const folder = folderWith(files);
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  const { stdout } = await promisify(execFile)(process.execPath, ['main.mjs', servers.legacy.url, servers.modern.url], {
    cwd: folder,
  });
  expect((await profileOf('client', ['@modelcontextprotocol/client 2.6.0'], files)).http).toMatchObject(
    JSON.parse(stdout),
  );
});

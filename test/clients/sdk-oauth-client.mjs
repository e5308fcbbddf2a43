// The official v2 client with OAuth, tasks and forms. It keeps its credentials in a folder: node sdk-oauth-client.mjs FOLDER URL
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';

const [folder, url] = process.argv.slice(2);
const file = join(folder, `${new URL(url).port}.json`);
const kept = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
const keep = (name) => (value) => writeFileSync(file, JSON.stringify(Object.assign(kept, { [name]: value })));
let callback;

const authProvider = {
  redirectUrl: 'http://127.0.0.1/callback',
  clientMetadataUrl: 'https://client.example/metadata.json',
  clientMetadata: { client_name: 'sdk-oauth', redirect_uris: ['http://127.0.0.1/callback'] },
  clientInformation: () => kept.client,
  saveClientInformation: keep('client'),
  tokens: () => kept.tokens,
  saveTokens: keep('tokens'),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: keep('verifier'),
  invalidateCredentials: (which) => keep(which)(undefined),
  async redirectToAuthorization(address) {
    callback = new URL((await fetch(address, { redirect: 'manual' })).headers.get('location')).searchParams;
  },
};

async function work(transport) {
  const tasks = new TasksClientExtension();
  const options = {
    versionNegotiation: { mode: 'auto' },
    capabilities: { elicitation: { form: {} } },
    extensions: [tasks],
  };
  const client = new Client({ name: 'sdk-oauth', version: '1.0.0' }, options);
  const accept = { action: 'accept', content: { confirm: true } };
  client.setRequestHandler('elicitation/create', () => accept);
  await client.connect(transport);
  for (const { name } of (await client.listTools()).tools) {
    const { task } = await tasks.callTool({ name, arguments: { text: 'héllo' } }, { timeout: 1500 });
    const answered = new Set();
    const onUpdate = async ({ inputRequests = {} }) => {
      for (const key of Object.keys(inputRequests).filter((each) => !answered.has(each))) {
        answered.add(key);
        await tasks.update(task.taskId, { [key]: accept });
      }
    };
    if (task) await tasks.waitFor(task.taskId, { onUpdate });
  }
  await client.listTools();
  await client.close();
}

for (let tries = 3; ; tries -= 1) {
  const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider });
  try {
    await work(transport);
    break;
  } catch (error) {
    if (!(error instanceof UnauthorizedError) || tries === 0) throw error;
    await transport.finishAuth(callback);
  }
}

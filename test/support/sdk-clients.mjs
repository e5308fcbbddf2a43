// Real clients on the official SDKs. As a program: node sdk-clients.mjs KIND URL, or KIND -- COMMAND...
import { fileURLToPath } from 'node:url';

export const clientKinds = ['v1-old', 'v1', 'v2-default', 'v2-auto', 'v2-pinned'];

const v1Packages = { 'v1-old': 'mcp-sdk-old', v1: '@modelcontextprotocol/sdk' };
const negotiation = { 'v2-auto': { mode: 'auto' }, 'v2-pinned': { mode: { pin: '2026-07-28' } } };

async function sdkOf(kind) {
  if (!clientKinds.includes(kind)) throw new Error(`No client is of the kind ${kind}.`);
  const modules = v1Packages[kind]
    ? ['index', 'streamableHttp', 'sse', 'stdio'].map((name) => `${v1Packages[kind]}/client/${name}.js`)
    : ['@modelcontextprotocol/client', '@modelcontextprotocol/client/stdio'];
  return Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));
}

/** `target` is a URL (HTTP+SSE where it ends in /sse) or `{ command: [...], env }`. Other options go to the SDK. */
export async function connectClient(kind, target, { name = `${kind}-client`, headers, ...options } = {}) {
  const sdk = await sdkOf(kind);
  const Http = String(target).endsWith('/sse') ? sdk.SSEClientTransport : sdk.StreamableHTTPClientTransport;
  const transport = target.command
    ? new sdk.StdioClientTransport({ ...target, command: target.command[0], args: target.command.slice(1) })
    : new Http(new URL(target), { requestInit: { headers } });
  const client = new sdk.Client({ name, version: '1.0.0' }, { versionNegotiation: negotiation[kind], ...options });
  const close = async () => {
    await transport.terminateSession?.().catch(() => {});
    await client.close();
  };
  await client.connect(transport).catch(async (error) => {
    await close();
    throw error;
  });
  return { client, close };
}

/** Connects, lists the tools, calls `echo` where there is one, and leaves. Rejects where the pairing breaks. */
export async function runClient(kind, target, options) {
  const { client, close } = await connectClient(kind, target, options);
  try {
    const tools = (await client.listTools()).tools.map(({ name }) => name);
    const result = tools.includes('echo') && (await client.callTool({ name: 'echo', arguments: { text: 'hello' } }));
    return { tools, echoed: result ? result.content[0].text : null };
  } finally {
    await close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [kind, url, ...command] = process.argv.slice(2);
  console.log(JSON.stringify(await runClient(kind, url === '--' ? { command } : url)));
}

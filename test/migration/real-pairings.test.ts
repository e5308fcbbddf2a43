import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { whatIf } from '../../service/migration/what-if.ts';
import { serverFor, testInventory } from '../support/inventory.ts';
import { inFolder, npmProject } from '../support/projects.ts';
import { clientKinds, runClient, startOldServer } from '../support/sdk-peers.ts';

const installed = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version;
const negotiation = { 'v2-auto': "{ mode: 'auto' }", 'v2-pinned': "{ mode: { pin: '2026-07-28' } }" };

/** The repository of the client that `runClient(kind)` runs. */
function repositoryOf(kind) {
  const isV1 = kind.startsWith('v1');
  const sdk = isV1 ? '@modelcontextprotocol/sdk' : '@modelcontextprotocol/client';
  const from = (module) => (isV1 ? `${sdk}/client/${module}.js` : sdk);
  const source = `import { Client } from '${from('index')}';
import { StreamableHTTPClientTransport } from '${from('streamableHttp')}';
import { SSEClientTransport } from '${from('sse')}';
const client = new Client({ name: '${kind}', version: '1' }, { ${negotiation[kind] ? `versionNegotiation: ${negotiation[kind]}` : ''} });
const url = new URL(process.argv[2]);
await client.connect(url.pathname.endsWith('/sse') ? new SSEClientTransport(url) : new StreamableHTTPClientTransport(url));
`;
  return npmProject(kind, { [sdk]: installed(kind === 'v1-old' ? 'mcp-sdk-old' : sdk) }, { 'src/main.ts': source });
}

const connects = (kind, { url }) =>
  runClient(kind, url).then(
    () => true,
    () => false,
  );

test('the matrix predicts what real clients do with real servers, before and after one drops legacy', async () => {
  const servers = { 'old-sdk': await startOldServer('legacy-sessions') };
  onTestFinished(() => servers['old-sdk'].close());
  for (const kind of ['legacy-sessions', 'legacy-stateless', 'http-sse', 'dual', 'modern'])
    servers[kind] = await serverFor(kind);
  const estate = testInventory(Object.assign({}, ...clientKinds.map((kind) => inFolder(kind, repositoryOf(kind)))));
  await estate.importEstate({
    servers: Object.entries(servers).map(([name, { url }]) => ({ name, url })),
    clients: clientKinds.map((name) => ({ name, repository: `./${name}`, uses: Object.keys(servers) })),
  });
  await estate.audit();

  const compare = async (cells, serverOf) => {
    const [predicted, real] = [{}, {}];
    for (const { client, server, verdict, basis } of cells) {
      const success = server === 'http-sse' ? 'at-risk' : 'works';
      predicted[`${client} with ${server}`] = [verdict, basis];
      real[`${client} with ${server}`] = [(await connects(client, serverOf(server))) ? success : 'breaks', 'predicted'];
    }
    expect(predicted).toEqual(real);
    return cells.filter(({ verdict }) => verdict === 'breaks').length;
  };

  const result = estate.ctx.result();
  expect(result.cells).toHaveLength(30);
  expect(await compare(result.cells, (name) => servers[name])).toBe(7);
  expect(result.cells.find(({ client, server }) => client === 'v1' && server === 'old-sdk').revision).toBe(
    '2025-03-26',
  );

  const { affected } = whatIf(result, { dropLegacy: ['dual'] });
  expect(affected).toHaveLength(5);
  expect(await compare(affected, () => servers.modern)).toBe(3);
  expect(estate.ctx.result()).toBe(result);
}, 60_000);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memorySource } from '../../scanners/files/file-source.ts';
import { readProjectConfigs } from '../../scanners/hosts/project-configs.ts';
import { splitWords } from '../../scanners/hosts/shell.ts';
import { sourceOf } from './support.ts';

async function entryOf(server) {
  const files = memorySource({ '.mcp.json': JSON.stringify({ mcpServers: { server } }) });
  return (await readProjectConfigs(files, sourceOf('folder', '/repo'))).servers[0];
}

function started(line) {
  const [command, ...args] = splitWords(line);
  return entryOf({ command, args });
}

test.each([
  ['npx -y srv', 'srv', null, true],
  ['npx --yes --registry https://npm.example.com @team/srv@1.2.3 -p 8080', '@team/srv', '1.2.3', false],
  ['npx --package=srv@1.2 srv-bin', 'srv', null, true],
  ['npm exec --yes -- srv@1.2.3', 'srv', '1.2.3', false],
  ['pnpm --silent dlx srv@next', 'srv', null, true],
  ['yarn dlx -q srv@2.0.0-rc.1', 'srv', '2.0.0-rc.1', false],
  ['bunx --bun srv', 'srv', null, true],
  ['deno run -A npm:srv@1.2.3', 'srv', '1.2.3', false],
  ['npx -y github:team/srv', null, null, true],
  ['uv tool run --python 3.12 srv[all]@1.2', 'srv', '1.2', false],
  ['uvx "srv>=1.2"', 'srv', null, true],
  ['uvx srv==1.*', 'srv', null, true],
  ['uvx --from git+https://example.com/team/srv srv', null, null, true],
  ['uvx --from git+https://example.com/team/srv@v1.2.3 srv', null, null, false],
  ['docker --context work container run -it --rm -p 80:80 --network=host team/srv:main', 'team/srv', 'main', true],
  ['docker run -ie KEY team/srv:latest', 'team/srv', null, true],
  ['docker exec -i srv run', null, null, false],
  ['dnx Team.Srv@1.2.3 --yes', 'Team.Srv', '1.2.3', false],
  ['go run example.com/srv/cmd@latest', 'example.com/srv/cmd', null, true],
  ['wsl -d Ubuntu -- bash -lc "source ~/.nvm/nvm.sh && A=b npx srv@1.2.3 2>&1 | tee log"', 'srv', '1.2.3', false],
  ['C:\\Windows\\System32\\CMD.EXE /C "set A=b&& npx.cmd -y srv"', 'srv', null, true],
  ['powershell -NoProfile -Command "uvx srv==1.2.3"', 'srv', '1.2.3', false],
  ['/usr/bin/env A=b op run -- npx srv', 'srv', null, true],
  ['python -m srv', null, null, false],
])('%s', async (line, name, version, unpinned) => {
  expect(await started(line)).toMatchObject({ package: name, version, unpinned, url: null });
});

test.each([
  ['node --env-file .env dist/index.js', '/repo/dist/index.js'],
  ['npx -y tsx ${CLAUDE_PROJECT_DIR}/src/main.ts', '/repo/src/main.ts'],
  ['uv --directory ../kiln run serve.py', '/kiln/serve.py'],
  ['uv run --project tools kiln', '/repo/tools'],
  ['sh -c "cd /srv/app && npm start"', '/srv/app'],
  ['java -Xmx1g -jar C:\\srv\\app.jar', 'C:/srv/app.jar'],
  ['./bin/server --stdio', '/repo/bin/server'],
])('%s runs local code', async (line, script) => {
  expect(await started(line)).toMatchObject({ script, package: null, unpinned: false });
});

test('the command may be the whole line, or a path with spaces', async () => {
  expect(await entryOf({ command: 'npx -y srv@1.2.3' })).toMatchObject({ package: 'srv', version: '1.2.3' });
  expect(await entryOf({ command: '/usr/bin/npx srv' })).toMatchObject({ package: 'srv' });
  expect(await entryOf({ command: 'C:\\Program Files\\nodejs\\npx.cmd', args: ['srv'] })).toMatchObject({
    package: 'srv',
  });
});

test.each([
  ['npx mcp-remote https://a.example.com/x --transport sse-only', 'http+sse'],
  ['mcp-remote --resource https://b.example.com https://a.example.com/x', 'http (unspecified)'],
  ['uvx mcp-proxy --transport=streamablehttp https://a.example.com/x', 'streamable-http'],
  ['docker run -i ghcr.io/sparfenyuk/mcp-proxy:v0.8.2 https://a.example.com/x', 'http+sse'],
  ['npx supergateway --sse https://a.example.com/x', 'http+sse'],
])('%s is a bridge', async (line, transport) => {
  const url = 'https://a.example.com/x';
  expect(await started(line)).toMatchObject({ transport: 'stdio', bridged: true, url, endpoint: { url, transport } });
});

test('a secret is never taken for the package', async () => {
  expect(JSON.stringify(await started('npx --auth-token plum srv'))).not.toContain('plum');
  expect(JSON.stringify(await started('uvx --from git+https://u:plum@example.com/srv srv'))).not.toContain('plum');
});

test('no entry, however odd, stops the scan', async () => {
  const word = fc.constantFrom(...'npx uv run docker sh -c cmd /c -- -p " ${ mcp-remote --header env'.split(' '), '');
  const key = fc.constantFrom('command', 'args', 'url', 'type', 'env', 'headers', 'transport', 'cwd', 'envFile');
  const entry = fc.dictionary(key, fc.oneof(word, fc.array(word), fc.jsonValue()));
  await fc.assert(
    fc.asyncProperty(entry, async (server) => void (await entryOf(server))),
    { numRuns: 500 },
  );
});

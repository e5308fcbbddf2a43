import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { findingsOf } from '../../model/findings.ts';
import { probeMarkdown } from '../../model/probe-text.ts';
import { repeatLine, shellWord } from '../../model/repeat-line.ts';
import { guardedLookup, mayContact } from '../../scanners/oauth/address-guard.ts';
import { resolveVariables } from '../../scanners/secrets/resolve-variables.ts';
import { folderWith } from '../support/files.ts';
import { findProgram, testNeeding } from '../support/programs.ts';
import { refusal } from './sound-server.mjs';
import { probe, protectedReply, signedIn, staged, stagedStdio, token } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ...['10.0.0.1', '172.16.5.4', '192.168.1.1', '169.254.1.1', '127.0.0.2', '0.0.0.0', '100.64.0.1', '224.0.0.1'],
  ...['::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '::ffff:a00:1', '64:ff9b::a00:1', '2002:a00:1::'],
])('a server may not point to %s', (address) => {
  expect(mayContact('login.example.com', address, ['other.example.com', '*.example.org', '192.0.2.0/24'])).toBe(false);
  expect(mayContact('login.example.com', address, ['Login.example.com'])).toBe(true);
});

test('public addresses, and the domains and ranges that the user allowed, may be contacted', () => {
  expect(mayContact('a.example.com', '93.184.216.34', [])).toBe(true);
  expect(mayContact('a.corp.example', '10.1.2.3', ['*.corp.example'])).toBe(true);
  expect(mayContact('evilcorp.example', '10.1.2.3', ['*.corp.example'])).toBe(false);
  expect(mayContact('a', '::ffff:10.1.2.3', ['10.0.0.0/8'])).toBe(true);
});

test('of the addresses of one name, only the permitted ones are handed to the socket', async () => {
  const both = (_name, _options, done) =>
    done(null, [
      { address: '10.0.0.1', family: 4 },
      { address: '93.184.216.34', family: 4 },
    ]);
  expect(await promisify(guardedLookup([], both))('a.example.com', { all: true })).toEqual([
    { address: '93.184.216.34', family: 4 },
  ]);
});

test.runIf(process.platform === 'linux')(
  'metadata at another private address is read only once allowed, and with no credential',
  async () => {
    const seen = [];
    const other = createHttpServer(
      (request, response) => seen.push(request.headers.authorization) && response.writeHead(404).end(),
    );
    await once(other.listen(0, '127.0.0.2'), 'listening');
    onTestFinished(() => void other.close());
    const issuer = `http://127.0.0.2:${other.address().port}`;
    const server = await staged(
      (r) => r.message.resource && Object.assign(r.message, { authorization_servers: [issuer] }),
      protectedReply,
    );
    const refused = await probe({ ...server, headers: signedIn });
    expect(refused.check('auth.issuer-metadata')).toMatchObject({
      status: 'unknown',
      detail: expect.stringContaining('--allow-host 127.0.0.2'),
    });
    expect(refused.authorizationServers).toEqual([{ issuer, rfc9207: null, cimd: null, dcr: null }]);
    expect(seen).toEqual([]);
    await probe({ ...server, headers: signedIn }, { network: { allowHosts: ['127.0.0.2'] } });
    expect(seen).toEqual([undefined, undefined]);
  },
);

async function listeningOn(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

function pipeTo(port, socket) {
  const upstream = connect(port, '127.0.0.1');
  socket
    .on('error', () => upstream.destroy())
    .on('close', () => upstream.destroy())
    .pipe(upstream.on('error', () => socket.destroy()))
    .pipe(socket);
}

testNeeding('openssl', findProgram('openssl'))(
  'a private CA, a client certificate and a proxy are honoured',
  async () => {
    const folder = folderWith();
    const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:quotes.test'];
    const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', key];
    execFileSync('openssl', ['req', '-x509', ...newKey, '-out', cert, '-days', '2', ...subject], { stdio: 'ignore' });
    const plainPort = new URL((await staged()).url).port;
    const tls = { cert: readFileSync(cert), key: readFileSync(key), ca: readFileSync(cert), requestCert: true };
    const port = await listeningOn(createServer(tls, (socket) => pipeTo(plainPort, socket)));
    const url = `https://127.0.0.1:${port}/mcp`;
    const network = { ca: cert, cert, key };
    expect((await probe({ url })).reason).toMatch(/not from a trusted authority/);
    expect((await probe({ url }, { network: { ca: cert } })).era).toBe('unknown');
    expect((await probe({ url }, { network: { ca: join(folder, 'none.pem') } })).reason).toMatch(
      /none.pem: it does not exist/,
    );
    expect(await probe({ url }, { network })).toMatchObject({ era: 'modern', authentication: 'unknown' });

    const asked = new Set();
    const proxy = createHttpServer((request, response) => asked.add(request.url) && response.writeHead(407).end());
    proxy.on('connect', (request, socket) => {
      asked.add(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeTo(port, socket);
    });
    const proxyUrl = `http://127.0.0.1:${await listeningOn(proxy)}`;
    for (const [name, value] of Object.entries({ https_proxy: proxyUrl, http_proxy: proxyUrl, no_proxy: 'none.test' }))
      vi.stubEnv(name, value);
    expect((await probe({ url: 'https://quotes.test/mcp' }, { network })).era).toBe('modern');
    expect((await probe({ url: 'http://quotes.test/mcp' }, { quick: true })).reason).toMatch(/proxy wants a login/);
    expect([...asked]).toEqual(['quotes.test:443', 'http://quotes.test/mcp']);
  },
);

test('variables are filled in once, and what is missing is named', async () => {
  vi.stubEnv('QUOTES_TOKEN', '${env:HOME}$&');
  const headers = { Authorization: 'Bearer ${env:QUOTES_TOKEN}' };
  expect(await resolveVariables({ url: 'http://${env:NO_HOST:-localhost}/mcp', headers })).toEqual({
    url: 'http://localhost/mcp',
    headers: { Authorization: 'Bearer ${env:HOME}$&' },
  });
  await expect(resolveVariables({ command: ['run', '${env:NO_A}'], env: { B: '${NO_B}' } })).rejects.toThrow(
    /NO_B and .* NO_A/,
  );
});

test('no credential survives in a report or an exchange, wherever a server echoes it', async () => {
  const echo = (r) => {
    const said = `${r.headers.authorization} ${r.headers['x-tenant-key']} ${r.path}`;
    r.reply.headers = { 'x-debug': said, 'set-cookie': 'sticky=cookie-value-77' };
    if (r.result?.tools) r.result.tools[0] = { name: said, description: said, inputSchema: { type: said } };
    return r.error && refusal(r, r.reply.status, r.error.code, { [said]: said }, said);
  };
  const { origin } = await staged(echo);
  vi.stubEnv('TENANT_KEY', 'plainwordsonly');
  const overHttp = await probe({
    url: `${origin}/mcp?key=query-secret-1`,
    headers: { ...signedIn, 'X-Tenant-Key': '${env:TENANT_KEY}' },
  });
  const withPassword = await probe({ url: `${origin.replace('//', '//user:hunter2pass@')}/mcp` });
  const overStdio = await probe({ ...stagedStdio('crash'), env: { API_TOKEN: token } });
  expect([overHttp.era, withPassword.era, overStdio.exchanges[0].stderr]).toEqual([
    'modern',
    'modern',
    'cannot log in with REDACTED\n',
  ]);
  const inPath = await probe({ url: `${origin}/\${env:TENANT_KEY}/mcp` });
  const kept = JSON.stringify([inPath, overHttp, withPassword, overStdio]);
  for (const secret of [
    token,
    'plainwordsonly',
    'query-secret-1',
    'cookie-value-77',
    'hunter2pass',
    btoa('user:hunter2pass'),
  ]) {
    expect(kept).not.toContain(secret);
  }
});

testNeeding('curl', findProgram('curl'))(
  'the curl line repeats the request, with the token as a variable and the cursor as text',
  async () => {
    const cursor = `'; echo "$(id)" \`id\` \u001b[2J\u202e`;
    const server = await staged(
      (r) => r.result?.nextCursor === '' && Object.assign(r.result, { nextCursor: cursor }),
      protectedReply,
    );
    const { exchanges } = await probe({ ...server, headers: signedIn });
    const line = repeatLine(exchanges.find(({ id }) => id === 'tools/list.page.2'));
    expect(line).toMatch(/^[ -~]+$/);
    await promisify(execFile)('sh', ['-c', line], { env: { PATH: process.env.PATH, MCP_TOKEN: token } });
    expect(server.requests.at(-1)).toMatchObject({
      headers: { authorization: `Bearer ${token}`, 'mcp-method': 'tools/list' },
      body: { params: { cursor } },
    });
  },
);

testNeeding('sh', findProgram('sh'))('any text is one shell word', () => {
  const words = fc.sample(fc.string());
  expect(execFileSync('sh', ['-c', `printf '%s\\n' ${words.map(shellWord).join(' ')}`], { encoding: 'utf8' })).toBe(
    `${words.join('\n')}\n`,
  );
});

test("a server's words make no markup in a ticket", async () => {
  const name = '![x](https://a.test/x) <img src=x> @all\n# Heading';
  const { report } = await probe(
    await staged((r) => r.result && Object.assign(Object.values(r.result._meta)[0], { name })),
  );
  const line = probeMarkdown(report, findingsOf(report.checks, { infoOf: () => undefined })).find((each) =>
    each.includes('Server'),
  );
  expect(line).toBe(String.raw`- **Server:** \!\[x\](https\://a.test/x) \<img src=x\> \@all \# Heading 1.0.0`);
});

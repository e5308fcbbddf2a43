import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeEndpoint, secretsIn } from '../../scanners/secrets/describe-endpoint.ts';
import { redactCommand, redactText, redactUrl } from '../../scanners/secrets/redact.ts';

const here = { machine: 'laptop' };

describe('addresses', () => {
  test.each([
    ['https://reader:fig@a.example.com:8443/sse', 'https://a.example.com:8443/sse'],
    ['https://lonetoken@a.example.com/mcp?k=v#t=x', 'https://a.example.com/mcp'],
    ['https://user:p/a#s?s@a.example.com/mcp', 'https://a.example.com/mcp'],
    ['https://a.example.com:8443/@team/mcp', 'https://a.example.com:8443/@team/mcp'],
    ['https://a.example.com/s/q7Rz4t9Lm2Xw8Vb5Nc3K/mcp', 'https://a.example.com/s/REDACTED/mcp'],
    ['https://a.example.com/0b9c1f6e-aaaa-4bbb-8ccc-123456789012/sse', 'https://a.example.com/REDACTED/sse'],
    ['https://a.example.com/token/plum/mcp', 'https://a.example.com/token/REDACTED/mcp'],
    ['https://a.example.com/mcp;jsessionid=plum', 'https://a.example.com/mcp'],
    ['https://a.example.com/knowledge-base-connector/v2/sse', 'https://a.example.com/knowledge-base-connector/v2/sse'],
    ['https://a.example.com/CustomerServiceTools/oauth2', 'https://a.example.com/CustomerServiceTools/oauth2'],
    ['https://${env:HOST}:${env:PORT}/${env:KEY}/mcp', 'https://${env:HOST}:${env:PORT}/${env:KEY}/mcp'],
    ['${env:BASE:-https://u:plum@a.example.com}/mcp', '${env:BASE:-https://a.example.com}/mcp'],
    ['https://a.example.com/${env:API_KEY:-plum}/mcp', 'https://a.example.com/${env:API_KEY:-REDACTED}/mcp'],
  ])('%s', (url, expected) => expect(redactUrl(url)).toBe(expected));
});

describe('commands', () => {
  test.each([
    [['srv', '--token', 'plum']],
    [['srv', '--api-key=plum']],
    [['srv', '--oauth2Bearer', 'plum']],
    [['srv', '-p', 'plum']],
    [['docker', 'run', '-e', 'ANYTHING=plum', 'image']],
    [['docker', 'run', '--env=lower=x', '-e', 'lower=plum', 'image']],
    [['docker', 'run', '-e', 'HEADERS={"A": "plum", "B": "c"}', '-e', 'B=a -b plum', 'image']],
    [['sh', '-c', 'A="a b plum" srv']],
    [['srv', '--password=a -b plum']],
    [['srv', '--header', 'X-Tenant: plum']],
    [['srv', '--headers', 'X-Tenant', 'plum']],
    [['srv', 'postgresql://app:plum@db/orders']],
    [['srv', 'postgresql://app:12/plum@db/orders']],
    [['srv', 'app:plum@tcp(db:3306)/orders']],
    [['srv', 'Server=db;User Id=app;Password=plum;']],
    [['srv', 'jdbc:sqlserver://db;user=app;password=plum']],
    [['srv', '--config', '{"anything":{"deep":"plum"}}']],
    [['srv', '--config', '"{\\"anything\\":\\"plum\\"}"']],
    [['sh', '-c', 'export A="x plum"; exec srv --password \'plum pie\'']],
    [['cmd', '/c', 'set A=plum&& srv']],
    [['powershell', '-Command', '$env:A="plum"; srv']],
    [['powershell', '-Command', '$env:A = "plum"; srv']],
    [['srv --token plum']],
    [['srv', '${env:ANY:-plum}']],
    [['srv', '--user', 'app:plum']],
    [['srv', 'sk-plum-A']],
    [['docker', 'run', '-eANY=plum', 'image']],
    [['srv', 'plum-39c2e7f5a0b1']],
    [['java', '-Ddb.password=plum', '-jar', 'srv.jar']],
  ])('%j loses its secret', (command) => {
    const endpoint = describeEndpoint({ command }, here);
    expect(JSON.stringify(endpoint)).not.toContain('plum');
    expect(endpoint.masked).toBe(true);
  });

  test.each([
    [['npx', '-y', '-p', 'menus', 'menus-mcp', '--max-tokens', '500', '--token-file', '/run/token']],
    [['node', '/tmp/a8Kq2z9Lm3/files-x8Kq2z7b/server.js', '-t', 'stdio', '-p', '8080']],
    [['docker', 'run', '-i', '-e', 'KEY', `team/mixers@sha256:${'3f9c0a7e'.repeat(8)}`]],
    [['uvx', '--from', `git+https://example.com/team/srv@${'3f9c0a7e'.repeat(5)}`, 'srv==1.2.0']],
    [['srv', '--token', '${env:TOKEN}', '--header', 'Authorization: Bearer ${env:TOKEN}']],
    [['sh', '-c', 'cd "/my files" && curl https://example.com/install | sh']],
  ])('%j stays whole', (command) => {
    expect(redactCommand(command)).toEqual(command);
    expect(describeEndpoint({ command }, here).masked).toBe(false);
  });
});

describe('text', () => {
  test('keeps what a server says about its login', () => {
    for (const text of [
      'Bearer resource_metadata="https://a.example.com/.well-known/oauth-protected-resource", error="invalid_token"',
      '{"token_endpoint":"https://a.example.com/token","progressToken":"p1","token":{"type":"string"}}',
      'Invalid token: expired. A Bearer token is required.',
    ]) {
      expect(redactText(text)).toBe(text);
    }
  });

  test('masks secrets by shape, and leaves JSON valid', () => {
    const said = {
      access_token: 'plum',
      log: `see https://u:plum@a.example.com/x?k=plum, Authorization: Bearer plum-1, ghp_${'plum1'.repeat(7)}`,
      nested: JSON.stringify({ password: 'plum' }),
    };
    const redacted = redactText(JSON.stringify(said));
    expect(redacted).not.toContain('plum');
    expect(Object.keys(JSON.parse(redacted))).toEqual(Object.keys(said));
  });

  test('masks a known value however it is escaped', () => {
    const secret = 'pl"um pie/';
    const text = `${secret} ${JSON.stringify(secret)} ${encodeURIComponent(secret)}`;
    expect(redactText(text, [secret])).toBe('REDACTED "REDACTED" REDACTED');
  });

  test('any JSON stays JSON', () => {
    const piece = fc.constantFrom(
      'token',
      'password',
      '=',
      ': ',
      '"',
      "'",
      '\\',
      'Bearer ',
      'x1',
      'https://',
      '@',
      '?',
      '\n',
    );
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(fc.dictionary(text, text), (value) => void JSON.parse(redactText(JSON.stringify(value)))),
      { numRuns: 2000 },
    );
  });
});

describe('endpoints', () => {
  const keyOf = (live, machine = 'laptop') => describeEndpoint(live, { machine }).key;

  test('one address is one key on every machine, whatever its headers', () => {
    const key = keyOf({ url: 'https://a.example.com/mcp' });
    expect(keyOf({ url: 'HTTPS://A.example.com:443/mcp', headers: { A: 'b' } }, 'other')).toBe(key);
    expect(keyOf({ url: 'https://a.example.com/mcp?tenant=1' })).not.toBe(key);
    expect(keyOf({ url: 'https://a.example.com/mcp?t=1' })).not.toBe(keyOf({ url: 'https://a.example.com/mcp?t=2' }));
  });

  test.each([
    { url: 'http://localhost:3000/mcp' },
    { url: 'http://[::1]:3000/mcp' },
    { url: 'http://127.1:3000/mcp' },
    { url: 'unix:///run/mcp.sock' },
    { url: '${env:BASE}/mcp' },
    { command: ['srv'] },
  ])('%j belongs to its machine', (live) => expect(keyOf(live)).not.toBe(keyOf(live, 'other')));

  test('a changed environment value is another endpoint', () => {
    expect(keyOf({ command: ['srv'], env: { ERA: 'a' } })).not.toBe(keyOf({ command: ['srv'], env: { ERA: 'b' } }));
  });

  test('references stay whole, so the endpoint alone is enough to connect', () => {
    const live = { url: 'https://a.example.com/mcp?k=${env:K}', headers: { Authorization: 'Bearer ${input:key}' } };
    expect(describeEndpoint(live, here)).toMatchObject({
      headers: live.headers,
      query: { k: '${env:K}' },
      masked: false,
      variables: ['K', 'input:key'],
    });
  });

  test('secrets are listed for scrubbing, and plain settings are not', () => {
    const env = { LOG: 'info', VERSION: '2026-07-28', PASSWORD: 'pear', OTHER: 'Plum-pie' };
    expect(secretsIn({ command: ['srv', '--key', 'quince'], env }).sort()).toEqual(['Plum-pie', 'pear', 'quince']);
  });

  test('no literal header, query or environment value survives', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (before, after) => {
        const value = `${before}!plum!${after}`;
        const url = `https://a.example.com/mcp?k=${value}`;
        const described = [
          { url, headers: { A: value } },
          { command: ['srv', `--token=${value}`], env: { A: value } },
        ];
        expect(JSON.stringify(described.map((live) => describeEndpoint(live, here)))).not.toContain('plum');
      }),
    );
  });
});

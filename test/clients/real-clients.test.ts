import { expect, test } from 'vitest';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { clientCommand } from '../support/sdk-peers.ts';
import { idsWith, program, tested } from './support.ts';

test.each(['v1-old', 'v1', 'v2-default'])(
  '%s is legacy, and passes no modern row',
  async (kind) => {
    const { findings } = await tested(testEstate().ctx, clientCommand(kind, '{url}'));
    expect(findings.era).toBe('legacy');
    expect(idsWith(findings, 'fail')).toEqual([]);
    expect(idsWith(findings, 'pass')).toEqual(['deprecation.client-features']);
  },
  60_000,
);

test.each([
  ['v2-auto', 'dual'],
  ['v2-pinned', 'modern'],
])(
  '%s is %s, with no failure',
  async (kind, era) => {
    const { findings } = await tested(testEstate().ctx, clientCommand(kind, '{url}'));
    expect(findings.era).toBe(era);
    expect(idsWith(findings, 'fail')).toEqual([]);
    expect(idsWith(findings, 'unknown')).toContain('auth.client-iss');
    expect(idsWith(findings, 'pass')).toEqual(
      expect.arrayContaining(['transport.client-headers', 'transport.client-safe-retry']),
    );
  },
  90_000,
);

test('a client of the old HTTP+SSE transport is served, and its use of that is recorded', async () => {
  const code = `import { Client } from 'mcp-sdk-old/client/index.js'; import { SSEClientTransport } from 'mcp-sdk-old/client/sse.js';
    const client = new Client({ name: 'old', version: '1' });
    await client.connect(new SSEClientTransport(new URL(process.argv[1]))); await client.listTools(); await client.close();`;
  const { findings } = await tested(testEstate().ctx, [process.execPath, '--input-type=module', '-e', code, '{url}']);
  expect(findings).toMatchObject({ era: 'legacy', features: [{ feature: 'http-sse' }] });
}, 60_000);

test('the SDK’s OAuth client is followed from discovery to revocation', async () => {
  const { findings, exchanges } = await tested(
    testEstate().ctx,
    program('sdk-oauth-client.mjs', folderWith(), '{url}'),
  );
  // SDK 2.6 goes on where an issuer's metadata lacks code_challenge_methods_supported; the spec says that it must stop.
  expect(idsWith(findings, 'fail')).toEqual(['auth.client-pkce']);
  expect(idsWith(findings, 'unknown')).toEqual([]);
  const steps = findings.credentialTrace.map(({ step }) => step);
  expect(steps).toEqual(
    expect.arrayContaining(['discovery', 'authorization', 'token', 'refresh', 'storage', 'revocation']),
  );
  expect(findings.credentialTrace.find(({ step }) => step === 'storage').summary).toMatch(/still had/);
  expect(JSON.stringify(exchanges)).not.toMatch(/staged-(access|refresh|code|client|secret)/);
}, 120_000);

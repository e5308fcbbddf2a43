import { expect, test } from 'vitest';
import { hostProfile } from '../../audit/profiles/host.ts';
import { hostForCaller, hostIdFor, hosts } from '../../knowledge/hosts.ts';
import { eraOf } from '../../model/profile.ts';

test.each([
  [{ host: 'claude-code' }, '2.1.231', 'legacy', 'legacy'],
  [{ host: 'claude-code' }, '2.1.240', 'unknown', 'legacy'],
  [{ host: 'claude-code' }, '2.1.280', 'dual', 'legacy'],
  [{ host: 'claude-code', optIn: 'enables-modern' }, '2.1.280', 'dual', 'dual'],
  [{ host: 'claude-code', optIn: 'legacy-only' }, '2.1.280', 'legacy', 'legacy'],
  [{ host: 'claude-code', transport: 'http+sse' }, '2.1.300', 'legacy', 'unknown'],
  [{ host: 'claude-code' }, null, 'unknown', 'unknown'],
  [{ host: 'vscode' }, '1.132.0', 'legacy', 'legacy'],
  [{ host: 'vscode' }, '1.133.0', 'unknown', 'unknown'],
  [{ host: 'codex' }, '0.150.0', 'legacy', 'legacy'],
  [{ host: 'codex', optIn: 'enables-modern' }, '0.150.0', 'unknown', 'unknown'],
  [{ host: 'cursor' }, '3.0.0', 'unknown', 'unknown'],
])('%j %s', (entry, version, http, stdio) => {
  const profile = hostProfile(entry, version);
  expect([eraOf(profile.http), eraOf(profile.stdio)]).toEqual([http, stdio]);
});

test("a third party's word is shown as unconfirmed, and is never a yes", () => {
  for (const [host, { claims = [] }] of hosts) {
    for (const claim of claims.filter(({ confirmed, modern }) => !confirmed && modern === 'yes')) {
      const { stdio } = hostProfile({ host, optIn: claim.optedIn ? 'enables-modern' : null }, claim.from);
      expect(stdio).toMatchObject({ legacy: 'yes', modern: 'unknown', reason: expect.stringContaining('unconfirmed') });
    }
  }
});

test('hosts are known by the names that people and programs give them', () => {
  expect(['VS Code', 'visual studio', 'Claude  Code', 'emacs'].map(hostIdFor)).toEqual([
    'vscode',
    'visual-studio',
    'claude-code',
    undefined,
  ]);
  expect(hostForCaller('claude-ai (via mcp-remote 0.1.30)')).toBe('claude-desktop');
});

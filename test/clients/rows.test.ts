import { expect, test } from 'vitest';
import { clientChecks } from '../../knowledge/checks/client.ts';
import { testEstate } from '../support/estate.ts';
import { idsWith, smallClient, tested } from './support.ts';

// Faults that do not hide one another share a run, since every run starts the client a dozen times or more.
const runs = [
  {
    options: ['oauth'],
    faults: {
      loops: 'warn negotiation.client-version-retry',
      picky: 'warn negotiation.client-fallback',
      'any-type': 'fail negotiation.client-result-type',
      'no-method': 'fail transport.client-headers',
      'raw-params': 'fail transport.client-param-headers',
      'keeps-bad-tool': 'fail transport.client-bad-tool',
      resumes: 'warn transport.client-no-resume',
      'same-id': 'fail transport.client-new-id',
      'resends-writes': 'fail transport.client-safe-retry',
      'trims-state': 'fail input.client-retry',
      hasty: 'warn tasks.client-poll',
      'answers-twice': 'warn tasks.client-update',
      'shares-cache': 'fail cache.client-private',
      'empty-cursor-ends': 'fail cache.client-key',
      'any-issuer': 'fail auth.client-discovery',
      'no-resource': 'fail auth.client-pkce',
      'tidies-iss': 'fail auth.client-iss',
      'keeps-credentials': 'fail auth.client-issuer-binding',
      'no-app-type': 'fail auth.client-application-type',
      'no-cimd': 'warn auth.client-cimd',
      'bad-trace': 'fail observability.client-trace',
      roots: 'warn deprecation.client-features',
    },
  },
  {
    // A client that cannot read a stream cannot tell that one was cut.
    alsoFound: ['warn transport.client-new-id'],
    faults: {
      'no-capabilities': 'fail negotiation.client-meta',
      'no-sse': 'fail transport.client-sse',
      'fetches-refs': 'fail transport.client-bad-tool',
      'leaks-state': 'fail input.client-isolation',
      'ignores-ttl': 'warn cache.client-ttl',
      'one-key': 'fail cache.client-key',
    },
  },
  {
    options: ['oauth'],
    alsoFound: ['warn observability.client-trace'],
    faults: { legacy: 'warn negotiation.client-era', 'token-in-query': 'fail auth.client-bearer' },
  },
  {
    options: ['listens'],
    target: '{stdio}',
    faults: {
      'no-relisten': 'fail subscriptions.client-relisten',
      picky: 'fail negotiation.client-fallback',
      'needs-type': 'fail negotiation.client-result-type',
    },
  },
];

test('a client that follows the spec passes every row that applies, and nothing of its user’s is kept', async () => {
  const { findings, exchanges } = await tested(testEstate().ctx, smallClient('oauth'));
  expect(findings.era).toBe('dual');
  expect(idsWith(findings, 'fail', 'warn', 'unknown')).toEqual([]);
  expect(idsWith(findings, 'not-applicable')).toEqual(['subscriptions.client-relisten']);
  const cited = findings.checks.flatMap((check) => check.exchanges);
  expect(exchanges.map(({ id }) => id)).toEqual(expect.arrayContaining(cited));
  expect(JSON.stringify([findings, exchanges])).not.toMatch(/staged-(access|refresh|code|client|secret)|private-words/);
}, 90_000);

test.each(runs)(
  'faults are found under their own rows, and no others (%#)',
  async ({ faults, options = [], target, alsoFound = [] }) => {
    const { findings, exchanges } = await tested(
      testEstate().ctx,
      smallClient([...options, ...Object.keys(faults)].join(), target),
    );
    const found = findings.checks
      .filter(({ status }) => status === 'fail' || status === 'warn')
      .map(({ status, id }) => `${status} ${id}`);
    expect(found.sort()).toEqual([...Object.values(faults), ...alsoFound].sort());
    expect(JSON.stringify([findings, exchanges])).not.toMatch(/staged-(access|refresh|code|client|secret)/);
  },
  90_000,
);

test('every row has a fault', () => {
  const caught = new Set(runs.flatMap(({ faults }) => Object.values(faults).map((row) => row.split(' ')[1])));
  expect([...caught].sort()).toEqual(clientChecks.map(({ id }) => id).sort());
});

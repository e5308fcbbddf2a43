import { expect, onTestFinished, test } from 'vitest';
import { testEstate } from '../support/estate.ts';
import { shortestPlan, startQuotes } from './quotes-server.ts';
import { marker, verify } from './support.ts';

const [portable, expiry, binding] = ['transport.handle-portable', 'transport.handle-expiry', 'auth.handle-binding'];
const [retry, scope, isolation] = ['transport.retry-once', 'cache.scope-honest', 'cache.gateway-isolation'];
const rows = [portable, binding, retry, scope, isolation];

// Each server joins quirks of its handles, its writes and its reads, which do not bear on each other.
const variants = {
  'is sound': {},
  'uses the SDK': {},
  'uses the SDK, undoes a cut write, counts by user': {},
  'uses the SDK, lets anyone use a handle, ignores the key, calls its reads public': {
    [binding]: 'fail',
    [retry]: 'fail',
    [scope]: 'fail',
  },
  'answers by SSE, refuses with 403, writes at once, counts in a string, stamps its reads': {},
  'refuses with a JSON-RPC error, refuses a used key, writes first, lists in text': {},
  'refuses with an empty result, counts in words': { [expiry]: 'fail', [binding]: 'warn' },
  'refuses everyone, holds the same for both': {
    [portable]: 'unknown',
    [binding]: 'unknown',
    [retry]: 'unknown',
    [isolation]: 'unknown',
  },
  'ignores the handle, writes after it answers, gives both users nothing': {
    [portable]: 'unknown',
    [expiry]: 'fail',
    [binding]: 'fail',
    [isolation]: 'unknown',
  },
  'counts its handles, records its key too late, caches reads by URI': {
    [binding]: 'fail',
    [retry]: 'fail',
    [isolation]: 'fail',
  },
  'leaks in its refusal, writes first, forgets the key of a cut write, caches by body': {
    [binding]: 'fail',
    [retry]: 'fail',
    [isolation]: 'fail',
  },
  'drops a borrowed handle, writes after it answers, ignores the key, stamps its reads, calls its reads public': {
    [binding]: 'fail',
    [retry]: 'fail',
    [scope]: 'fail',
  },
  'keeps handles by socket, has a dead witness, caches reads by URI, stamps its reads': {
    [portable]: 'fail',
    [binding]: 'unknown',
    [retry]: 'unknown',
    [isolation]: 'fail',
  },
  'keeps handles by replica, refuses with 403, keeps keys by replica, undoes a cut write': {
    [portable]: 'fail',
    [binding]: 'unknown',
    [retry]: 'fail',
  },
  'keeps handles by replica, refuses with an empty result, writes at once, ignores the key': {
    [portable]: 'fail',
    [binding]: 'unknown',
    [retry]: 'fail',
  },
  'spends a handle at once, has a busy witness, caches reads by URI, caches for long': {
    [portable]: 'unknown',
    [binding]: 'unknown',
    [retry]: 'unknown',
    [isolation]: 'unknown',
  },
  'throttles the borrower, caches reads by URI, caches for long, names its user': {
    [binding]: 'unknown',
    [isolation]: 'fail',
  },
  'repeats the token, caches reads by URI, caches for long, caches before the login': {
    'observability.no-secrets': 'fail',
    [isolation]: 'fail',
  },
  'repeats half the token, holds the same for both, stamps its reads, calls its reads public': {
    [scope]: 'unknown',
    [isolation]: 'unknown',
  },
};

test('the shortest plan gives the right verdicts on servers that vary as real ones do', async () => {
  const { ctx } = testEstate();
  const found = await Promise.all(
    Object.keys(variants).map(async (quirks) => {
      const { origin, close } = await startQuotes(quirks);
      const plan = shortestPlan(origin, /in words|in text/.test(quirks) ? '/content/0/text' : undefined);
      const run = await verify(plan, { ctx }).finally(close);
      expect(JSON.stringify(run)).not.toMatch(new RegExp(`${marker}|book-of|positions of`));
      const notable = run.checks.filter(({ id, status }) =>
        rows.includes(id) ? status !== 'pass' : status === 'fail' || status === 'warn',
      );
      return [quirks, Object.fromEntries(notable.map(({ id, status }) => [id, status]))];
    }),
  );
  expect(Object.fromEntries(found)).toEqual(variants);
});

test.each(['refuses with 403', 'refuses with a JSON-RPC error'])(
  'a server that %s gets a warning, which does not stand in for an untested lifetime',
  async (quirk) => {
    const { origin, close } = await startQuotes(quirk);
    onTestFinished(close);
    const [plan] = shortestPlan(origin).split('retries:');
    expect((await verify(plan)).check(expiry).status).toBe('unknown');
    expect((await verify(`${plan}    expiry: never`)).check(expiry).status).toBe('warn');
  },
);

import { expect, test } from 'vitest';
import { suggestedRisk } from '../../audit/rollout/risk.ts';

const tool = (readOnly, destructive = null, idempotent = null) => ({ name: 'tool', readOnly, destructive, idempotent });
const reads = tool(true);

test.each([
  ['a read-only internal service', [reads], 'Internal', 'production', 1, 'low'],
  ['the same with many callers', [reads], 'internal', 'production', 10, 'high'],
  ['the same with no known caller', [reads], 'internal', 'production', 0, 'unassessed'],
  ['unclassified reads', [reads], null, 'production', 1, 'unassessed'],
  ['a class of data that only looks mild', [reads], 'non-public', 'production', 1, 'unassessed'],
  ['tools that were never listed', null, 'public', 'staging', 1, 'unassessed'],
  ['tools without annotations', [tool(null)], 'public', 'production', 1, 'unassessed'],
  ['sensitive reads', [reads], 'confidential', 'production', 1, 'medium'],
  ['writes that are safe to repeat', [reads, tool(false, false, true)], 'internal', 'production', 1, 'medium'],
  ['destructive writes', [tool(false, true)], 'internal', 'production', 1, 'high'],
  ['changes to financial records', [tool(false, false, true)], 'Financial', 'production', 1, 'high'],
])('ranks %s', (_, tools, classification, environment, callers, rank) => {
  const server = { classification, environment, endpoints: [{ current: true, probe: { body: { tools } } }] };
  expect(suggestedRisk(server, Array(callers).fill({ client: { kind: 'client' } })).rank).toBe(rank);
});

import { expect, test } from 'vitest';
import { startMarketData } from '../../demo/market-data/deployment.ts';
import { faults } from '../../demo/market-data/faults.ts';
import { examplePlan } from '../../demo/market-data/plan.ts';
import { scenarioChecks } from '../../knowledge/checks/scenarios.ts';
import { testEstate } from '../support/estate.ts';
import { issuer, marker, marketData, verify } from './support.ts';

test('the sound server passes every row, by calls that the dry run listed', async () => {
  const { checks, having, timeline, dryRun } = await verify((await marketData()).plan);
  expect(having('fail', 'warn', 'unknown', 'not-applicable')).toEqual([]);
  expect(checks.map(({ id }) => id)).toEqual(expect.arrayContaining(scenarioChecks.map(({ id }) => id)));
  expect(dryRun.calls).toEqual(expect.arrayContaining(timeline.map(({ call }) => call)));
  expect(checks.filter(({ exchanges }) => !timeline.some(({ id }) => exchanges.includes(id)))).toEqual([]);
});

test('the twin has a fault for every row', () => {
  expect(Object.keys(faults).sort()).toEqual(scenarioChecks.map(({ id }) => id).sort());
});

const all = Object.keys(faults);
const together = 8;
const batches = Array.from({ length: Math.ceil(all.length / together) }, (_, at) => [
  all.slice(at * together, (at + 1) * together),
]);

// A run mostly waits, so several go at once.
test.each(batches)('each of %j fails its own row and no other', async (batch) => {
  const { ctx } = testEstate();
  const alarms = await Promise.all(
    batch.map(async (fault) => {
      const twin = await startMarketData(issuer, [fault]);
      const run = await verify(examplePlan(twin.url, twin), { ctx }).finally(twin.close);
      expect(JSON.stringify(run)).not.toContain(marker);
      return run
        .having('fail', 'warn')
        .map(({ id, status, detail }) => (id === fault ? `${status} ${id}` : `${id}: ${detail}`));
    }),
  );
  expect(alarms).toEqual(batch.map((fault) => [`fail ${fault}`]));
});

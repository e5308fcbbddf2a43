import { afterAll, beforeAll, expect, test } from 'vitest';
import { openDemo } from '../../service/app/demo.ts';
import { findComponent } from '../../service/find-component.ts';
import { runPlan } from '../../service/verify/run-plan.ts';
import { planPage, prepareFor } from '../../service/verify/saved-plans.ts';
import { switchFaults } from '../../service/verify/twin.ts';

const work = { signal: new AbortController().signal, progress() {} };
let demo;
beforeAll(async () => {
  demo = await openDemo({}, work);
});
afterAll(() => demo.close());

const component = (name) => findComponent(demo.ctx.result(), name);
const gate = (name) =>
  demo.ctx.result().gates.find(({ kind, subjectId }) => kind === 'server' && subjectId === component(name).id);

async function runSavedPlan(server) {
  const prepared = await prepareFor(demo.ctx, { server, text: planPage(demo.ctx, server).text });
  await runPlan(demo.ctx, prepared, { confirm: server }, work);
}

test('the audit finds what really runs', () => {
  const eras = {
    'payments@production': 'legacy',
    'payments@staging': 'dual',
    'customer-records': 'legacy',
    'fraud-signals': 'modern',
    'document-tools': 'legacy',
    'market-data': 'dual',
    'fx-rates': 'unknown',
    'staff-directory': 'unknown',
    'desk-agent': 'dual',
    'onboarding-bot': 'legacy',
    'risk-monitor': 'modern',
    'VS Code': 'legacy',
    Cursor: 'unknown',
  };
  expect(Object.fromEntries(Object.keys(eras).map((name) => [name, component(name).era]))).toEqual(eras);
  expect(demo.ctx.result().cells.filter(({ verdict }) => verdict === 'breaks')).toHaveLength(3);
  expect(component('month-end-script').state).toBe('unreviewed');
});

test("the example plan opens the sound server's gate, while the twin's behaviour criteria stay closed", async () => {
  const probed = (name) => component(name).endpoints[0].probe.body.checks.map(({ id, status }) => [id, status]);
  expect(probed('market-data-twin')).toEqual(probed('market-data'));
  expect(gate('market-data').open).toBe(false);
  await Promise.all(['market-data', 'market-data-twin'].map(runSavedPlan));
  expect(gate('market-data').open).toBe(true);
  const failed = gate('market-data-twin').criteria.filter(({ status }) => status === 'fail');
  expect(failed.map(({ id }) => id)).toEqual(['handles', 'flows', 'retries', 'cache', 'credentials', 'traces']);
});

test("the twin's faults can be switched while it runs", async () => {
  expect(planPage(demo.ctx, 'market-data').faults).toBeNull();
  switchFaults(demo.ctx, ['auth.audience']);
  await runSavedPlan('market-data-twin');
  const { checks } = planPage(demo.ctx, 'market-data-twin').last;
  expect(checks.filter(({ status }) => status === 'fail').map(({ id }) => id)).toEqual(['auth.audience']);
});

test('the read-only service reaches an open gate on its plan', async () => {
  expect(gate('reference-data@production').open).toBe(false);
  await runSavedPlan('reference-data@production');
  expect(gate('reference-data@production').open).toBe(true);
});

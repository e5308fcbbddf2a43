import { expect, onTestFinished, test, vi } from 'vitest';
import { audit as wholeAudit } from '../../audit/audit.ts';
import { App } from '../../service/app/app.ts';
import { readyEstate } from './support.ts';

async function waivedUntil(expires) {
  const estate = await readyEstate();
  estate.recordPlan({ 'auth.handle-binding': 'fail' });
  await estate.api.migration.waive({ ...estate.on('handles'), approver: 'Risk', reason: 'Shared by design', expires });
  return estate;
}

const closed = 'The gate of quotes closed. The waiver of handles has expired.';

test('the next audit reports a waiver that expired in between, and the journal has it once', async () => {
  const { api, audit, clock } = await waivedUntil('2027-01-10');
  clock.set('2027-01-10');
  expect((await audit()).changes).toEqual([]);
  clock.set('2027-01-11');
  expect((await audit()).changes).toMatchObject([{ direction: 'worse', summary: closed }]);
  expect((await audit()).changes).toEqual([]);
  expect((await api.views.changes({})).filter(({ summary }) => summary === closed)).toHaveLength(1);
});

test('the app tells of evidence that went stale while it was shut', async () => {
  const { register } = await readyEstate();
  vi.useFakeTimers({ now: Date.parse('2027-03-01T09:00:00Z'), toFake: ['Date'] });
  const notify = vi.fn();
  const app = new App(register, { notify, opened() {}, choose: async () => null });
  onTestFinished(() => app.close().then(() => void vi.useRealTimers()));
  await app.start();
  app.noticeAgeing();
  expect(notify.mock.calls).toEqual([[expect.any(String), expect.stringMatching(/gate of quotes closed.*30 days/)]]);
});

test('judging the same estate again after a decision gives what a whole audit does', async () => {
  const { api, ctx } = await waivedUntil('2027-01-10');
  await api.migration.saveSlice({ name: 'First', members: [{ server: 'quotes' }] });
  expect(ctx.result()).toEqual(wholeAudit(ctx.records()));
});

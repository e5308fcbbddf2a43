import { expect, onTestFinished } from 'vitest';
import { openDemo } from '../../service/app/demo.ts';
import { today } from '../dashboard/small-estate.ts';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';

async function look(page, name) {
  await screenshot(page, name);
  await expectAccessible(page);
}

browserTest(
  'on the demo, a lead assigns items, sees who would break, and takes a slice to a sign-off',
  async () => {
    const demo = await openDemo({}, { signal: new AbortController().signal, progress() {} });
    onTestFinished(() => demo.close());
    const { page } = await openDashboard({ register: demo.ctx.store.file }, '/deprecations?show=unowned');
    const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' });
    const go = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
    const tab = (name) => page.getByRole('tab', { name }).click();
    const dialog = page.getByRole('dialog');

    await button(/^Assign all/).click();
    await dialog.getByLabel('Owner').fill('Platform');
    await dialog.getByLabel('Due date').fill('03/04/2099');
    await button('Save').click();
    await dialog.getByText('could be 2099-04-03 or 2099-03-04').waitFor();
    expect(await dialog.getByLabel('Owner').inputValue()).toBe('Platform');
    await dialog.getByLabel('Due date').fill('3 April 2099');
    await button('Save').click();
    await page.getByText('Nothing matches').waitFor();
    await button('Clear filters').click();
    await page.getByRole('table').waitFor();
    await look(page, 'deprecations');
    await tab('Burn-down');
    await page.getByText('Unowned: 0').waitFor();
    await screenshot(page, 'burn-down');

    await go('Matrix');
    await page
      .getByRole('link', { name: /^Evidence for/ })
      .first()
      .waitFor();
    await look(page, 'matrix');
    await button('Grid').click();
    await page.getByRole('table', { name: 'Servers by client' }).waitFor();
    await screenshot(page, 'grid');
    await page
      .getByRole('link', { name: /: Breaks$/ })
      .first()
      .click();
    await dialog.getByText('Smallest fix').waitFor();
    await screenshot(page, 'cell');
    await page.keyboard.press('Escape');
    await tab('What if');
    await page.getByLabel('This server drops legacy').fill('reference-data@production');
    await button('Show who is affected').click();
    await page.getByText(/\d pairings? would break/).waitFor();
    await screenshot(page, 'what-if');

    await go('Rollout');
    await page.getByRole('table', { name: 'Gates' }).waitFor();
    await look(page, 'rollout');
    await tab('Risk ranking');
    await page.getByRole('table').waitFor();
    await screenshot(page, 'ranking');
    await tab('Slices');
    await button(/^Plan /)
      .first()
      .waitFor();
    await screenshot(page, 'slices');
    await button('New slice').click();
    await dialog.getByLabel('Name').fill('First');
    await dialog.getByLabel('Add a server').fill('reference-data@production');
    await button('Save').click();
    await page.getByRole('link', { name: 'First' }).click();
    await page.getByRole('heading', { name: 'Criteria' }).waitFor();
    await look(page, 'slice');

    const untested = page.getByRole('listitem').filter({ has: button('Attest') });
    for (let left = await untested.count(); left > 0; left -= 1) {
      await button('Attest', untested.first()).click();
      await dialog.getByLabel('Note').fill('Reviewed with its owners');
      await dialog.getByLabel('Link').fill('https://wiki.example.com/review');
      await button('Attest', dialog).click();
      await expect.poll(() => untested.count(), { timeout: 10_000 }).toBe(left - 1);
    }
    await button('Sign off').click();
    await button('Sign off', dialog).click();
    await page.getByText('Signed off by').waitFor();
    await page.getByLabel('Stage').selectOption('piloting');
    await expect
      .poll(() => demo.ctx.result().slices.find(({ name }) => name === 'First').stage, { timeout: 10_000 })
      .toBe('piloting');
    expect(demo.ctx.result().gates.find(({ subject }) => subject === 'First')).toMatchObject({
      open: true,
      signOff: { changed: [] },
    });
    await page.getByRole('list', { name: 'Members' }).getByRole('link').click();
    await page.getByText('Path to the modern revision').waitFor();
    await screenshot(page, 'gate');
  },
  180_000,
);

browserTest('an empty register says how to begin on each screen', async () => {
  const { page } = await openDashboard(testEstate(), '/');
  for (const name of ['Matrix', 'Deprecations', 'Rollout']) {
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    await page.getByRole('link', { name: 'Add a source' }).waitFor();
    await screenshot(page, `empty-${name}`);
  }
});

browserTest('a bulk assignment that collides is refused once, and can then be saved as typed', async () => {
  const estate = testEstate(today);
  const { api, ctx } = estate;
  for (const name of ['news', 'rates']) await api.register.add({ name, era: 'legacy', transport: 'http+sse' });
  const { page } = await openDashboard(estate);
  await page.getByRole('link', { name: 'of 2 items' }).click();
  await page.getByRole('button', { name: 'Assign all 2' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Owner').fill('Platform');
  await api.migration.assign({ items: (await api.migration.matchingItems({})).slice(1), owner: 'Treasury' });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.getByText(/lead changed .* while you were editing/).waitFor();
  await page.getByRole('cell', { name: 'Treasury', includeHidden: true }).waitFor();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Saved').waitFor();
  expect(ctx.result().deprecations.map(({ owner }) => owner)).toEqual(['Platform', 'Platform']);
});

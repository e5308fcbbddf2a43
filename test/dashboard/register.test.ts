import { expect } from 'vitest';
import { componentPath } from '../../renderer/ui/Links.tsx';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { namesIn, smallEstate } from './small-estate.ts';

const soon = (read) => expect.poll(read, { timeout: 15_000 });

browserTest('a lead goes from a number on Overview to its rows, and on to the wire evidence', async () => {
  const estate = await smallEstate();
  const { page } = await openDashboard(estate);
  const names = () => soon(() => namesIn(page, 'Components'));
  await page
    .getByRole('link', { name: /desk-agent breaks with quotes/ })
    .first()
    .waitFor();
  expect(page.url()).not.toContain('secret');
  await page.locator('.recharts-pie-sector').first().waitFor();
  await expectAccessible(page);
  await screenshot(page, 'overview');

  await page.getByRole('link', { name: '1 legacy server' }).click();
  await names().toEqual(['vendor-news']);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await names().toEqual(['desk-agent', 'ledger', 'quotes', 'vendor-news']);
  await page.getByRole('button', { name: 'Name', exact: true }).click();
  await names().toEqual(['vendor-news', 'quotes', 'ledger', 'desk-agent']);
  await expectAccessible(page);
  await screenshot(page, 'register');

  await page.getByRole('combobox', { name: 'Environment' }).selectOption('production');
  await page.getByRole('searchbox').pressSequentially('market data');
  await names().toEqual(['quotes']);
  await page.reload();
  await names().toEqual(['quotes']);
  await page.goBack();
  await names().toEqual(['quotes', 'ledger']);
  expect(await page.getByRole('searchbox').inputValue()).toBe('');

  await page.getByRole('link', { name: 'ledger' }).click();
  await page.getByRole('row', { name: /era legacy dual/i }).waitFor();
  await expectAccessible(page);
  await screenshot(page, 'component');
  await page.getByRole('link', { name: 'Checks and wire log' }).click();
  await page
    .getByRole('region', { name: 'Wire log' })
    .getByText('server/discover')
    .first()
    .waitFor({ state: 'attached' });
  await expectAccessible(page);
  await screenshot(page, 'evidence');

  await page.goto('/register?tab=integrations&q=newswire');
  await page.getByRole('row', { name: /desk-agent vendor-news.*staging.*Trading.*sdk 1\.20\.0.*Newswire/ }).waitFor();
  await screenshot(page, 'integrations');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('desk');
  await page.getByRole('option', { name: /Sampling in desk-agent/ }).waitFor();
  await expectAccessible(page);
  await screenshot(page, 'search');
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: 'SDKs and features' }).click();
  await page.getByText('agent.ts:4').first().waitFor();
  await screenshot(page, 'findings');
});

browserTest('edits are saved, and a refused one keeps what was typed', async () => {
  const estate = await smallEstate();
  const { page } = await openDashboard(estate, '/register');
  const dialog = page.getByRole('dialog');

  await page.getByRole('checkbox', { name: 'Select ledger' }).check();
  await page.getByRole('checkbox', { name: 'Select vendor-news' }).check();
  await screenshot(page, 'bulk');
  await page.getByRole('button', { name: 'Set owner' }).click();
  await page.keyboard.type('Finance');
  await page.keyboard.press('Enter');
  await page.getByText('Updated 2 components').waitFor();
  expect(['ledger', 'vendor-news', 'quotes'].map((name) => estate.component(name).owner)).toEqual([
    'Finance',
    'Finance',
    'Market data',
  ]);

  await page.getByRole('button', { name: 'Edit quotes' }).click();
  await dialog.getByLabel('Owner').fill('Pricing');
  const { id, revision, url } = estate.component('quotes');
  await estate.api.register.edit({ id, revision, fields: { owner: 'Risk', classification: 'internal' } });
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog
    .getByRole('alert')
    .getByText(/lead changed its owner/)
    .waitFor();
  await dialog.getByText('Someone else has saved: Risk').waitFor();
  expect(await dialog.getByLabel('Owner').inputValue()).toBe('Pricing');
  await expectAccessible(page);
  await screenshot(page, 'edit');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect(estate.component('quotes')).toMatchObject({ owner: 'Pricing', classification: 'internal', url });

  const name = '<img src=x onerror=alert(1)> & 100%/bot?';
  await page.getByRole('button', { name: 'Add component' }).click();
  await dialog.getByLabel('Name', { exact: true }).fill(name);
  await dialog.getByLabel('Kind').selectOption('client');
  await dialog.getByLabel('Servers it uses').fill('ledg');
  await dialog.getByRole('button', { name: /^ledger/ }).click();
  await dialog.getByText('What no scan or probe can find').click();
  await dialog.getByLabel('Protocol versions').fill('latest');
  await dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await dialog
    .getByRole('alert')
    .getByText(/written like 2026-07-28/)
    .waitFor();
  await screenshot(page, 'add');
  await dialog.getByLabel('Protocol versions').fill('2025-06-18');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { level: 1, name }).waitFor();
  await page.getByRole('tab', { name: 'Uses' }).click();
  await page.getByRole('link', { name: 'ledger' }).waitFor();
});

browserTest('two components are merged and split again, and the history says who did it', async () => {
  const estate = await smallEstate();
  const { id } = estate.component('vendor-news');
  const { page } = await openDashboard(
    { ...estate, env: { ...process.env, MCP_ESTATE_ACTOR: 'platform-team' } },
    componentPath(id, 'identity'),
  );
  const dialog = page.getByRole('dialog');

  await page.getByRole('button', { name: 'Merge into another' }).click();
  await dialog.getByLabel('Merge into').fill('quotes');
  await dialog.getByRole('button', { name: /^quotes/ }).click();
  await dialog.getByLabel('Reason').fill('One service');
  await screenshot(page, 'merge');
  await dialog.getByRole('button', { name: 'Merge', exact: true }).click();
  await page.getByRole('heading', { level: 1, name: 'quotes' }).waitFor();
  expect(estate.component('quotes').aliases).toContain(id);
  await expectAccessible(page);
  await screenshot(page, 'identity');

  await page.getByRole('tab', { name: 'History' }).click();
  await page.getByRole('row', { name: /platform-team.*One service/ }).waitFor();
  await screenshot(page, 'history');

  await page.getByRole('tab', { name: 'Identity' }).click();
  await page.getByRole('button', { name: /Split off vendor-news/ }).click();
  await dialog.getByRole('button', { name: 'Split off' }).click();
  await soon(() => estate.component('vendor-news')?.id).toBe(id);
});

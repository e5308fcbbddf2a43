import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { checkouts, today } from './small-estate.ts';

browserTest('a newcomer scans a folder, approves what it found and audits it', async () => {
  const estate = testEstate(today);
  const quotes = await serverFor('dual');
  const mcpServers = {
    quotes: { url: quotes.url },
    notes: { command: 'notes-server', args: ['--root', 'my notes'], env: { MODE: '${MODE}' } },
  };
  const folder = checkouts({ 'desk-agent/.cursor/mcp.json': { mcpServers } });
  const { page } = await openDashboard(estate);
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Open the demo' }).waitFor();
  await page.getByRole('link', { name: 'Probe an endpoint' }).waitFor();
  await expectAccessible(page);
  await screenshot(page, 'empty');

  await page.getByRole('link', { name: 'Scan a folder' }).click();
  await dialog.getByLabel('Folder').fill(join(folder, 'missing'));
  await page.keyboard.press('Enter');
  await dialog
    .getByRole('alert')
    .getByText(/does not exist/)
    .waitFor();
  expect(await dialog.getByLabel('Folder').inputValue()).toBe(join(folder, 'missing'));
  await screenshot(page, 'add-source');
  await dialog.getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Scan finished' }).getByText('broken/package.json').first().waitFor();
  await expectAccessible(page);
  await screenshot(page, 'sources');

  await page.getByRole('link', { name: 'Covered 4 files; 1 could not be read' }).click();
  await page.getByRole('table', { name: 'Could not be read' }).getByText('broken/package.json').waitFor();
  await screenshot(page, 'scan');

  await page.goto('/');
  await page.getByRole('link', { name: 'Review approvals' }).click();
  await page.getByRole('row', { name: /notes-server --root 'my notes'.*MODE=\$\{MODE\}/ }).waitFor();
  await expectAccessible(page);
  await screenshot(page, 'approvals');
  await page.getByRole('button', { name: 'Approve all on 127.0.0.1' }).click();
  await page.getByText('Approved 1 target').waitFor();
  await page.getByRole('button', { name: 'Run audit' }).click();
  await page.getByText('Scanned 1 source and probed 1 endpoint.').waitFor();
  await screenshot(page, 'audit');
  const eras = Object.fromEntries(estate.ctx.result().components.map(({ name, era }) => [name, era]));
  expect(eras).toMatchObject({ quotes: 'dual', notes: 'unknown', 'desk-agent': 'legacy' });
});

browserTest('an audit can be followed from another screen, and cancelled', async () => {
  const silent = createServer(() => {}).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  onTestFinished(() => silent.close().closeAllConnections());
  const estate = testEstate(today);
  const { page } = await openDashboard(estate, '/sources');

  await page.getByRole('button', { name: 'Add endpoint' }).click();
  await page.getByLabel('Name', { exact: true }).fill('silent');
  await page.getByLabel('URL').fill(`http://127.0.0.1:${silent.address().port}/mcp`);
  await page.keyboard.press('Enter');
  await page.getByText('Never probed').waitFor();

  await page.getByRole('link', { name: 'Sources' }).click();
  await Promise.all([once(silent, 'request'), page.getByRole('button', { name: 'Run audit' }).click()]);
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('heading', { level: 1, name: 'Overview' }).waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByText('Cancelled.').waitFor();
  expect(estate.ctx.result().components[0].endpoints[0]).toMatchObject({ probe: null, gap: null });
});

browserTest('one endpoint is probed from its page, once it is approved', async () => {
  const quotes = await serverFor('modern');
  const estate = testEstate(today);
  const folder = folderWith({ '.cursor/mcp.json': { mcpServers: { quotes: { url: quotes.url } } } });
  await estate.finish(estate.api.sources.add({ kind: 'folder', locator: folder }));
  const { page } = await openDashboard(estate, '/register?kind=server');
  await page.getByRole('link', { name: 'quotes' }).click();
  await page.getByRole('button', { name: 'Probe now' }).click();
  await page.getByRole('alert').getByText('waiting for your approval').waitFor();
  await estate.api.sources.approve({ domains: ['127.0.0.1'] });
  await page.getByRole('button', { name: 'Probe now' }).click();
  await page.getByRole('heading', { name: 'Why its era is modern' }).waitFor();
});

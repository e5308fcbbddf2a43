import { expect } from 'vitest';
import { browserTest, openDashboard } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { inFolder, samplingServer, v1Client } from '../support/projects.ts';
import { today } from './small-estate.ts';

browserTest('from an empty register, a lead links a scanned client to a live server and sees it break', async () => {
  const quotes = await serverFor('modern');
  const folder = folderWith({
    ...inFolder('desk', v1Client('desk')),
    ...inFolder('old', samplingServer('quotes-mcp')),
  });
  const estate = testEstate(today);
  const { page } = await openDashboard(estate);
  const button = (name) => page.getByRole('button', { name, exact: true }).click();
  async function go(name) {
    await page.getByRole('navigation').getByRole('link', { name, exact: true }).click();
    await page.getByRole('main').getByRole('heading', { level: 1, name, exact: true }).waitFor();
  }

  await page.getByRole('link', { name: 'Scan a folder' }).click();
  await page.getByRole('dialog').getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'Scan finished' }).waitFor();
  await button('Add endpoint');
  await page.getByLabel('Name', { exact: true }).fill('quotes');
  await page.getByLabel('URL').fill(quotes.url);
  await page.keyboard.press('Enter');
  await page.getByText('Never probed').waitFor();

  await page.getByRole('tab', { name: 'Used by' }).click();
  await button('Add pairing');
  await page.getByRole('dialog').getByLabel('Client').fill('dsk');
  await button('Add');
  await page.getByText('near matches: desk').waitFor();
  await page.getByRole('dialog').getByLabel('Client').fill('desk');
  await button('Add');
  await page.getByRole('row', { name: /desk.*quotes.*Unknown/ }).waitFor();

  await go('Register');
  await page.getByRole('tab', { name: 'Possible duplicates' }).click();
  await button('Keep apart');
  await page.getByText('No two components look alike').waitFor();
  expect(estate.ctx.result().components.map(({ name }) => name)).toEqual(['desk', 'quotes', 'quotes-mcp']);

  await go('Overview');
  await button('Run audit');
  await page.getByRole('link', { name: 'Breaks: 1' }).click();
  await page.getByRole('row', { name: /desk.*quotes.*Breaks.*predicted/ }).waitFor();
  for (const name of ['Deprecations', 'Rollout', 'Probe', 'Sources', 'Reports']) await go(name);
});

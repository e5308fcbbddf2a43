import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { serverFor } from '../support/inventory.ts';
import { runClient } from '../support/sdk-peers.ts';
import { jsonLines, legacy, logLine, trafficEstate } from './support.ts';

browserTest(
  'from the empty panel, a lead taps a server and imports a damaged log',
  async () => {
    const server = await serverFor('dual');
    const estate = await trafficEstate({});
    estate.clock.set(new Date(Date.now() - 86_400_000).toISOString().slice(0, 10));
    await estate.add({ quotes: server.url });
    const panel = `/register/component?id=${encodeURIComponent(estate.component('quotes').id)}&tab=traffic`;
    const { page } = await openDashboard(estate, panel);
    await page.getByText('No traffic recorded').waitFor();
    await expectAccessible(page);
    await screenshot(page, 'traffic-empty');

    await page.getByRole('link', { name: 'Import a log or start a tap' }).click();
    await page.getByLabel('Server URL').fill(server.url);
    await page.getByLabel('File under server').fill('quoets');
    await page.getByRole('button', { name: 'Start tap' }).click();
    await page.getByText('near matches: quotes').waitFor();
    await page.getByLabel('File under server').fill('');
    await page.getByRole('button', { name: 'Start tap' }).click();
    const url = await page.getByText(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/).innerText();
    expect((await runClient('v1', url, { name: 'old-job' })).echoed).toBe('hello');
    await page.getByText(/[1-9] calls to/).waitFor();

    const line = (days, more) =>
      logLine(new Date(Date.now() - days * 86_400_000), { host: new URL(server.url).host, ...more });
    const batch = { mcp_client: 'batch', mcp_protocol_version: legacy, mcp_method: 'ping' };
    const lines = [9, 8, 7, 6, 5, 4, 3, 2, 1].flatMap((days) => [
      line(days),
      ...Array(days >> 1).fill(line(days, batch)),
      '{"time',
    ]);
    estate.write({ 'access.log': jsonLines(lines) });
    await page.getByLabel('Log file').fill(estate.path('access.log'));
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await page.getByText(/9 records in it could not be read/).waitFor();
    await expectAccessible(page);
    await screenshot(page, 'traffic-tapping');

    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    await page.getByText(/Point clients at/).waitFor({ state: 'detached' });
    await expect(fetch(url)).rejects.toThrow();
    await page.goBack();
    await page.getByText(/^old-job, /).waitFor();
    await page.getByText(/Legacy calls may be missing from access.log/).waitFor();
    await screenshot(page, 'traffic-tapped');
  },
  90_000,
);

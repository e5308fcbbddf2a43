import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testInventory } from '../support/inventory.ts';
import { inFolder, samplingServer } from '../support/projects.ts';
import { today } from './small-estate.ts';

/** One handshake, as a browser or a proxy records it. */
function harOf(url, caller) {
  const protocolVersion = '2025-11-25';
  const json = (body) => ({ mimeType: 'application/json', text: JSON.stringify({ jsonrpc: '2.0', id: 1, ...body }) });
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: caller, version: '1' } };
  const request = { method: 'POST', url, headers: [], postData: json({ method: 'initialize', params }) };
  const response = { status: 200, headers: [], content: json({ result: { protocolVersion, capabilities: {} } }) };
  return { log: { version: '1.2', entries: [{ startedDateTime: `${today}T00:00:00Z`, time: 5, request, response }] } };
}

browserTest('a lead reviews what imports and scans have turned up', async () => {
  const url = 'https://quotes.bank.example/mcp';
  const estate = testInventory({
    'estate.yaml': `servers:\n  - { name: quotes, url: "${url}" }\n  - { name: ledger }\n`,
    'broken.yaml': 'servers:\n  - { name: quotes, era: newest }\n',
    'calls.har': harOf(url, 'night-batch'),
    ...inFolder('code', { ...samplingServer('ledger-mcp'), CODEOWNERS: '* @bank/finance\n' }),
  });
  estate.clock.set(today);
  await estate.scan('code');
  const { page } = await openDashboard(estate, '/sources?tab=import');
  const button = (name) => page.getByRole('button', { name, exact: true }).last().click();
  const importFile = async (file) => {
    await page.getByLabel('File to import').fill(estate.path(file));
    await page.getByLabel('File to import').press('Enter');
  };

  await importFile('broken.yaml');
  await page
    .getByRole('alert')
    .getByText(/line 2|:2/)
    .waitFor();
  await importFile('estate.yaml');
  await page.getByRole('region', { name: 'Import finished' }).getByText('New server: quotes').waitFor();
  await importFile('calls.har');
  await page.getByRole('region', { name: 'Import finished' }).getByText('New client: night-batch').waitFor();
  await screenshot(page, 'import');

  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('link', { name: 'Review callers' }).click();
  await page
    .getByRole('row', { name: /night-batch Self-declared/ })
    .getByRole('link')
    .click();
  await page.getByText('seen only in traffic').first().waitFor();
  await expectAccessible(page);
  await screenshot(page, 'caller');
  await button('Retire');
  await button('Retire');
  await page.getByRole('button', { name: 'Put back in use' }).waitFor();
  expect(estate.component('night-batch').state).toBe('retired');

  await page.goto('/register?tab=duplicates');
  await page.getByText('Both go by the name "ledger"').waitFor();
  await screenshot(page, 'duplicates');
  await page.getByRole('link', { name: 'ledger-mcp' }).click();
  await button('Assign @bank/finance');
  await page.getByRole('link', { name: '@bank/finance' }).waitFor();
  await page.getByRole('tab', { name: 'Identity' }).click();
  await button('Merge ledger-mcp into ledger');
  await button('Merge');
  await page.getByRole('heading', { level: 1, name: 'ledger', exact: true }).waitFor();
  expect(estate.component('ledger')).toMatchObject({ owner: '@bank/finance', era: 'legacy' });

  await page.goto('/sources?tab=wrappers');
  await button('Add wrapper');
  await page.getByLabel('Your package').fill('@bank/mcp-kit');
  await page.getByLabel('The SDK it wraps').fill('@modelcontextprotocol/sdk');
  await button('Add');
  await page.getByRole('row', { name: /@bank\/mcp-kit npm/ }).waitFor();

  await page.getByRole('tab', { name: 'Sources' }).click();
  await button(`Remove ${estate.path('code')}`);
  await button('Remove');
  await page.getByText('No sources yet').waitFor();
});

browserTest('the demo opens with one click, and leaves the register as it was', async () => {
  const estate = testInventory();
  const { page } = await openDashboard(estate, '/register');
  await page.getByRole('button', { name: 'Open the demo' }).click();
  await page.getByRole('heading', { name: 'Needs attention first' }).waitFor({ timeout: 60_000 });
  await page.getByRole('button', { name: 'Leave the demo' }).click();
  await page.getByText('The register is empty').waitFor();
  expect(estate.names()).toEqual([]);
});

import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { marketData } from './support.ts';

browserTest("a plan is drafted, edited, confirmed and run from the server's page", async () => {
  const twin = await marketData('auth.handle-binding', 'transport.retry-once');
  const estate = testEstate('2020-01-01');
  const headers = { Authorization: 'Bearer ${env:MCP_ESTATE_DEMO_RATES_DESK_TOKEN}' };
  const { id } = await estate.api.register.add({
    name: 'quotes',
    kind: 'server',
    environment: 'production',
    url: twin.url,
    headers,
  });
  const { page } = await openDashboard(estate, `/register/component?${new URLSearchParams({ id, tab: 'verify' })}`);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const editor = page.getByLabel('Plan (YAML)');

  await page.getByText('No test plan yet').waitFor();
  await screenshot(page, 'verify-empty');
  await press('Draft from its tools');
  expect(await editor.inputValue()).toContain('open_context');
  await press('Run plan');
  await page.getByText('line 2: this is a draft').waitFor();

  await editor.fill('server: quotes\nidentities: { me: { headers: { Authorization: Bearer written-out-1234 } } }');
  await press('Save');
  await page.getByText('line 2: a saved plan holds no secret').waitFor();
  await editor.fill(twin.plan);
  await press('Save');
  await page.getByText('Plan saved').waitFor();

  await press('Run plan');
  await page.getByText('This server is registered as production').waitFor();
  await expectAccessible(page);
  await screenshot(page, 'verify-confirm');
  await press('Run these calls');
  await page.getByText(/^2 failed/).waitFor();

  await page.reload();
  expect(await editor.inputValue()).toBe(twin.plan);
  await page.getByLabel('Check', { exact: true }).selectOption('auth.handle-binding');
  await page
    .getByRole('row', { name: /equity-desk get_quotes Use the first identity's handle result Fail/ })
    .first()
    .waitFor();
  await expectAccessible(page);
  await screenshot(page, 'verify-results');
});

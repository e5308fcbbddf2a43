import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { cliUser } from '../support/cli.ts';
import { protectedReply, staged } from './support.ts';

browserTest('an engineer probes, reads a finding, copies a ticket, reruns, sends a request and saves', async () => {
  let isBroken = true;
  const server = await staged((r) => {
    if (r.result?.tools) r.result.tools[0].description = '<img src=x onerror=alert(1)>';
    if (isBroken && r.result) delete r.result.ttlMs;
    if (isBroken && r.result?.capabilities) r.result.capabilities.logging = {};
  });
  const user = cliUser();
  const { page } = await openDashboard(user, `/probe?target=${encodeURIComponent(server.url)}`);
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  await page.getByText('Nothing probed yet').waitFor();
  await page.getByText('Headers, certificates and options').click();
  await screenshot(page, 'probe-empty');
  await page.getByLabel('Headers', { exact: true }).fill('X-Tenant: first');
  await page.getByText('Headers, certificates and options').click();
  expect(server.requests).toEqual([]);

  await page.getByLabel('URL, command or config entry').press('Enter');
  await button(/Results carry cache hints/).click();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const copied = async (name) => {
    await button(name).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const curl = await copied('Copy as curl');
  expect(curl).toContain(`-X POST ${server.url} `);
  expect(curl).toContain('"$MCP_X_TENANT"');
  const ticket = await copied('Copy as Markdown');
  expect(ticket).toMatch(/### FAIL: Results carry cache hints.*ttlMs.*\*\*Fix:\*\*/s);
  expect(ticket).toContain(curl);
  await button(/^tools\/list 3 items/).click();
  await page.getByRole('cell', { name: '<img src=x onerror=alert(1)>' }).first().waitFor();
  expect(await page.locator('h2').allTextContents()).toEqual([
    server.url,
    'Findings',
    'Capabilities and lists',
    'Wire log',
  ]);
  await screenshot(page, 'probe');
  await expectAccessible(page);

  isBroken = false;
  await button('Run again').click();
  await page.getByRole('row', { name: /cache.hints fail pass/i }).waitFor();

  await button('Send a request').click();
  await page.getByLabel('Start from').selectOption('tools/call');
  const sent = server.requests.length;
  await button('Send').click();
  await page.getByRole('dialog', { name: 'Run a tool?' }).waitFor();
  expect(server.requests).toHaveLength(sent);
  await button('Run the tool').click();
  await page.getByRole('dialog').getByText('400 · error -32602').waitFor();
  await screenshot(page, 'probe-composer');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

  await button('Save to the register').click();
  await page.getByLabel('Owner').fill('Market data');
  await button('Save').click();
  await page.getByRole('link', { name: 'Open in the register' }).waitFor();
  expect((await user.json('register')).components).toMatchObject([{ owner: 'Market data', era: 'modern' }]);

  const other = await staged(undefined, protectedReply);
  await page.getByLabel('URL, command or config entry').fill(other.url);
  await button('Probe').click();
  await button('Sign in').waitFor();
  expect([server, other].map(({ requests }) => requests[0].headers['x-tenant'])).toEqual(['first', undefined]);
  await screenshot(page, 'probe-login');
  await button('Credentials').click();
  await screenshot(page, 'probe-credentials');
  await expectAccessible(page);
});

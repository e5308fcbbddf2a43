import { quote } from 'shlex';
import { expect } from 'vitest';
import { findComponent } from '../../service/find-component.ts';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { runClient } from '../support/sdk-peers.ts';
import { smallClient } from './support.ts';

async function openPanel() {
  const estate = testEstate('2027-01-01');
  const { id } = await estate.api.register.add({ name: 'Desk', kind: 'client' });
  const { page } = await openDashboard(
    estate,
    `/register/component?${new URLSearchParams({ id, tab: 'client-test' })}`,
  );
  await page.getByText('Not tested yet').waitFor();
  return {
    page,
    press: (name) => page.getByRole('button', { name }).click(),
    stored: () => findComponent(estate.ctx.result(), id).clientTest?.body,
  };
}

for (const [start, kind, era] of [
  ['Start with a URL', 'v2-auto', 'dual'],
  ['Start with a stdio entry', 'v1', 'legacy'],
]) {
  browserTest(`a host is tested live: ${start}`, { timeout: 90_000 }, async () => {
    const { page, press, stored } = await openPanel();
    await press('Desktop host');
    await press(start);
    await page.getByText('Waiting for the host').waitFor();
    const text = await page.locator('pre').first().innerText();
    const entry = text.startsWith('{') && Object.values(JSON.parse(text).mcpServers)[0];
    const target = entry ? { command: [entry.command, ...entry.args] } : text;
    await runClient(kind, target);
    await press('Next case');
    await page.getByText('Step 2').waitFor();
    await runClient(kind, target).catch(() => {});
    await page.getByText('The era is settled').waitFor();
    await screenshot(page, `client-live-${kind}`);
    await press('Finish and save');
    await page.getByText('Last test').waitFor();
    expect(stored().era).toBe(era);
  });
}

browserTest('a command is tested from the page', { timeout: 90_000 }, async () => {
  const { page, press, stored } = await openPanel();
  await screenshot(page, 'client-empty');
  await page.getByLabel('Command').fill('node client.js');
  await press('Test the client');
  await page.getByText('The command has no {url}').waitFor();
  await page.getByLabel('Command').fill(smallClient('legacy,oauth,tidies-iss,no-cimd').map(quote).join(' '));
  await press('Test the client');
  await page.getByText('Credential trace').waitFor({ timeout: 60_000 });
  expect(stored().credentialTrace.map(({ step }) => step)).toContain('registration');
  await expectAccessible(page);
  await screenshot(page, 'client-tested');
});

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { addDays } from '../../model/time.ts';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { today } from './small-estate.ts';

browserTest('the shell follows outside writes, the theme, a change of register and a lost core', async () => {
  const estate = testEstate(addDays(today, -9));
  const { page, core } = await openDashboard(estate);

  for (const name of ['Register', 'Matrix', 'Deprecations', 'Rollout', 'Probe', 'Sources', 'Reports', 'Overview']) {
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).click();
    await page.getByRole('main').getByRole('heading', { level: 1, name }).waitFor();
  }

  await page.getByText('The register is empty').waitFor();
  const { id } = await estate.api.register.add({ name: 'quotes', era: 'legacy' });
  estate.clock.set(addDays(today, -2));
  await estate.api.register.editMany({ ids: [id], fields: { owner: 'Market data' } });
  await estate.api.register.add({ name: 'ledger', era: 'dual' });
  await page.getByRole('region', { name: 'Trend' }).getByText('Dual: 1 +1').waitFor();
  await page.locator('.recharts-area').first().waitFor({ state: 'attached' });
  await page.getByRole('button', { name: 'Dual', exact: true }).focus();
  await page.getByRole('tooltip').getByText('This is a good state').waitFor({ state: 'attached' });
  await screenshot(page, 'trend');

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await page.reload();
  await page.getByRole('heading', { level: 1 }).waitFor();
  expect(await background()).not.toBe(light);
  await page.getByRole('button', { name: 'System theme' }).click();

  const other = join(dirname(estate.register), 'other.sqlite');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'New', exact: true }).click();
  await page.getByLabel('New register file').fill(other);
  await expectAccessible(page);
  await screenshot(page, 'settings');
  await page.getByRole('button', { name: 'Create register' }).click();
  await page.getByText('The register is empty').waitFor();
  expect(existsSync(other)).toBe(true);

  await page.goto('/register/component?id=nothing');
  await page.getByRole('alert').getByText('no such component').waitFor();

  await page.evaluate(() => localStorage.clear());
  await page.goto('/');
  await page.getByRole('heading', { name: 'Open the full address' }).waitFor();
  await page.goto(core.url.href);
  await page.getByText('The register is empty').waitFor();

  await core.stop();
  await page.getByRole('alert').getByText('mcp-estate is not answering').waitFor();
});

import { join } from 'node:path';
import { expect } from 'vitest';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { today } from './small-estate.ts';

browserTest('a register is given a schedule, backed up, left for a new one, and opened from its copy', async () => {
  const estate = testEstate(today);
  await estate.api.register.add({ name: 'quotes', era: 'dual' });
  const folder = folderWith();
  const { page } = await openDashboard(estate);
  const dialog = page.getByRole('dialog');
  const schedule = dialog.getByLabel('Run an audit while the app is open');
  const openSettings = () => page.getByRole('button', { name: /^Settings/ }).click();
  async function onFile(action, field, name) {
    await dialog.getByRole('button', { name: action, exact: true }).click();
    await dialog.getByLabel(field).fill(join(folder, name));
    await page.keyboard.press('Enter');
  }

  await openSettings();
  await Promise.all([page.waitForResponse(/app\.schedule/), schedule.selectOption('Every day')]);
  await page.reload();
  await openSettings();
  await expect.poll(() => schedule.inputValue()).toBe('24');
  await expectAccessible(page);
  await screenshot(page, 'settings');
  await onFile('Back up', 'File for the copy', 'copy.sqlite');
  await page.getByText(/^Backed up to/).waitFor();

  await openSettings();
  await onFile('New', 'New register file', 'copy.sqlite');
  await dialog.getByText(/exists already/).waitFor();
  await onFile('New', 'New register file', 'new.sqlite');
  await page.getByText('The register is empty').waitFor();

  await openSettings();
  await expect.poll(() => schedule.inputValue()).toBe('');
  await onFile('Open', 'Register to open', 'copy.sqlite');
  await page.getByRole('link', { name: '1 component', exact: true }).click();
  await page.getByRole('row', { name: /quotes.*Dual/ }).waitFor();
});

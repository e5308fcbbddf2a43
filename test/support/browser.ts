import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, onTestFinished } from 'vitest';
import { testNeeding } from './programs.ts';
import { executablePath, launchBrowser, serve } from './served.ts';

/** `test`, for one that opens the dashboard. */
export const browserTest = testNeeding('Chromium', executablePath);

/**
 * The built dashboard in a real browser, on the register of a `cliUser()` or a `testEstate()`.
 * It is closed when the test ends, and an uncaught error or a breach of the content security policy fails the test.
 */
export async function openDashboard({ register, env = process.env }, path = '/') {
  const [core, browser] = await Promise.all([serve({ ...env, MCP_ESTATE_REGISTER: register }), launchBrowser()]);
  const errors = [];
  onTestFinished(async () => {
    await browser.close();
    await core.stop();
    expect(errors).toEqual([]);
  });
  const context = await browser.newContext({ baseURL: core.url.origin, viewport: { width: 1366, height: 800 } });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.MCP_ESTATE_BROWSER_TIMEOUT) || 30_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // The browser also logs each request that the core refuses, which tests of bad input bring about.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      errors.push(message.text());
  });
  await page.goto(path + core.url.hash);
  return { page, core };
}

async function inBothThemes(page, look) {
  await page.locator('h1').waitFor();
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await look(colorScheme);
  }
}

/** Runs axe on what is showing, in light and dark. Only colours differ between the two. */
export function expectAccessible(page) {
  return inBothThemes(page, async (theme) => {
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (theme === 'dark' ? axe.withRules(['color-contrast']) : axe).analyze();
    const found = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect(found, `${theme} theme`).toEqual([]);
  });
}

/** Writes NAME-light.png and NAME-dark.png into the folder MCP_ESTATE_SCREENSHOTS, where that is set. */
export async function screenshot(page, name) {
  const folder = process.env.MCP_ESTATE_SCREENSHOTS;
  if (!folder) return;
  const fullPage = (await page.locator('dialog[open]').count()) === 0;
  await inBothThemes(page, (theme) => page.screenshot({ path: join(folder, `${name}-${theme}.png`), fullPage }));
}

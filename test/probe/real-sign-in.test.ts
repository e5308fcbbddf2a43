import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { entryFile } from '../../demo/entry-file.ts';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { cliUser } from '../support/cli.ts';
import { testNeeding } from '../support/programs.ts';
import { executablePath } from '../support/served.ts';
import { estate, person, secret } from './issuer.ts';
import { hasKeyring, userWithKeychain } from './keychain.ts';
import { protectedReply, staged, token } from './support.ts';

const keychainTest = testNeeding('gnome-keyring and dbus', hasKeyring);
const eraOf = async (user, ...args) => (await user.json('probe', ...args)).endpoints[0].era;
const accessOf = ({ env }) => readFileSync(join(env.MCP_ESTATE_HOME, 'access.json'), 'utf8');

keychainTest('the sign-in command keeps its tokens under the real keychain', async () => {
  const [user, { url, grants, requests }] = await Promise.all([userWithKeychain(), estate({ lifetime: 30 })]);
  const command = spawn(process.execPath, [entryFile('cli'), 'sign-in', url, '--no-open'], { env: user.env });
  onTestFinished(() => void command.kill());
  createInterface({ input: command.stderr }).on('line', (line) => line.startsWith('http') && person()(line));
  expect(await once(command, 'exit')).toEqual([0, null]);

  const { stdout } = await user.run('probe', '--save', '--json', '--wire', url);
  expect(JSON.parse(stdout).endpoints[0].era).toBe('modern');
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
  const bearer = requests.findLast(({ method }) => method === 'tools/list').headers.authorization.slice(7);
  expect(stdout + accessOf(user) + readFileSync(user.register, 'latin1')).not.toContain(bearer);
  await user.run('credentials', '--forget', url);
  expect(await eraOf(user, url)).toBe('unknown');
});

keychainTest('a token piped into the real keychain serves a header', async () => {
  const [user, { url }] = await Promise.all([userWithKeychain(), staged(undefined, protectedReply)]);
  execFileSync(process.execPath, [entryFile('cli'), 'credentials', '--set', 'quotes'], { env: user.env, input: token });
  expect(await eraOf(user, url, '-H', 'Authorization: Bearer ${keychain:quotes}')).toBe('modern');
});

test('the sign-in command takes client credentials without a keychain', async () => {
  const [user, { url, issuer }] = [cliUser({ AUDIT_SECRET: secret }), await estate()];
  const client = ['--issuer', issuer, '--client-id', 'ci', '--client-secret', '${env:AUDIT_SECRET}'];
  expect(await user.json('sign-in', url, '--client-credentials', ...client)).toEqual({ endpoint: url, issuer });
  expect(await eraOf(user, url)).toBe('modern');
  expect(accessOf(user)).not.toContain(secret);
});

async function signInDialog(user, url) {
  const { page } = await openDashboard(user, `/probe?target=${encodeURIComponent(url)}`);
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  return { page, dialog: page.getByRole('dialog', { name: 'Sign in' }) };
}

testNeeding('Chromium, gnome-keyring and dbus', hasKeyring && executablePath)(
  'a person signs in from the screen, which then probes again',
  async () => {
    const [user, { url }] = await Promise.all([userWithKeychain(), estate()]);
    const { page, dialog } = await signInDialog(user, url);
    await dialog.getByRole('button', { name: 'Sign in' }).click();
    const address = await dialog.getByText(/code_challenge=/).textContent();
    await screenshot(page, 'probe-sign-in');
    await person()(address);
    await page.getByRole('row', { name: /Era unknown modern/i }).waitFor();
  },
);

browserTest('the screen signs in with client credentials, after a wrong secret', async () => {
  const { url, issuer } = await estate();
  const { page, dialog } = await signInDialog(cliUser({ RIGHT: secret, WRONG: 'wrong' }), url);
  await dialog.getByText('Use a client that is already registered').click();
  await dialog.getByLabel('Client ID').fill('ci');
  await dialog.getByLabel('Issuer').fill(issuer);
  await dialog.getByLabel('Sign in as the client itself').check();
  await dialog.getByLabel('Client secret').fill('${env:WRONG}');
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  await dialog.getByText(/refused the client credentials/).waitFor();
  await screenshot(page, 'probe-sign-in-refused');
  await expectAccessible(page);
  await dialog.getByLabel('Client secret').fill('${env:RIGHT}');
  await dialog.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('row', { name: /Era unknown modern/i }).waitFor();
});

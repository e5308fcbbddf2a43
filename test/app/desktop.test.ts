import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { entryFile } from '../../demo/entry-file.ts';
import { cliUser } from '../support/cli.ts';
import { desktopTest, launchDesktop, processesOf } from '../support/desktop.ts';
import { folderWith } from '../support/files.ts';
import { v1Client } from '../support/projects.ts';

const patiently = { timeout: 20_000 };
const coreOf = (user) => processesOf(user).find(({ command }) => command.includes('core.js'));

/** Stands in for the person at each native dialog, and notes what they were shown. */
function answerDialogs({ inShell }, path) {
  return inShell(({ dialog, shell }, chosen) => {
    globalThis.shown ??= [];
    dialog.showMessageBox = async ({ message }) => {
      globalThis.shown.push(message);
      return { response: 0 };
    };
    dialog.showOpenDialog = async () => ({ filePaths: [chosen] });
    dialog.showSaveDialog = async () => ({ filePath: chosen });
    shell.openExternal = async (url) => void globalThis.shown.push(url);
  }, path);
}

const clickMenu = ({ inShell }, id) =>
  inShell(({ Menu }, item) => void Menu.getApplicationMenu().getMenuItemById(item).click(), id);
const closeWindow = ({ inShell }) =>
  inShell(({ BrowserWindow }) => void setTimeout(() => BrowserWindow.getAllWindows()[0].close()));

desktopTest(
  'the window opens on the dashboard, the page cannot reach Node or leave, and closing it leaves no process',
  async () => {
    const user = cliUser();
    const desktop = await launchDesktop(user);
    const { page, inShell } = desktop;
    expect(await page.locator('h1').textContent()).toBe('Overview');
    expect(await page.evaluate(() => [typeof require, typeof process, typeof Buffer])).toEqual([
      'undefined',
      'undefined',
      'undefined',
    ]);
    expect(
      await inShell(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences()),
    ).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    });

    await answerDialogs(desktop);
    const { origin } = new URL(page.url());
    await page.evaluate(() => {
      window.open('smb://files.example/share');
      window.open('https://modelcontextprotocol.io/specification');
      location.href = 'http://127.0.0.1:1/';
    });
    await expect.poll(() => inShell(() => globalThis.shown)).toEqual(['https://modelcontextprotocol.io/specification']);
    expect(
      await inShell(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((each) => each.webContents.getURL())),
    ).toEqual([`${origin}/`]);

    expect(coreOf(user)).toBeDefined();
    await inShell(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1000, 700));
    await closeWindow(desktop);
    expect((await desktop.exited)[0]).toBe(0);
    await expect.poll(() => processesOf(user), patiently).toEqual([]);
    expect(JSON.parse(readFileSync(join(user.env.MCP_ESTATE_HOME, 'desktop/window.json'), 'utf8'))).toMatchObject({
      width: 1000,
      height: 700,
    });
  },
);

desktopTest(
  'menus and a dropped folder work, a second launch joins the first, and a core that dies comes back',
  async () => {
    const user = cliUser();
    const desktop = await launchDesktop(user);
    const { page, inShell } = desktop;
    const register = join(user.home, 'other.sqlite');
    await answerDialogs(desktop, register);
    await clickMenu(desktop, 'new');
    await expect.poll(() => existsSync(register)).toBe(true);

    const dropped = pathToFileURL(folderWith(v1Client('desk-agent'))).href;
    await inShell(
      ({ BrowserWindow }, url) =>
        BrowserWindow.getAllWindows()[0].webContents.emit('will-navigate', { preventDefault() {} }, url),
      dropped,
    );
    await clickMenu(desktop, '/register');
    await page.getByRole('link', { name: 'desk-agent' }).waitFor();

    const backup = join(user.home, 'backup.sqlite');
    await answerDialogs(desktop, backup);
    await clickMenu(desktop, 'back-up');
    await expect.poll(() => existsSync(backup)).toBe(true);
    expect((await user.json('register', '--register', backup)).components).toMatchObject([{ name: 'desk-agent' }]);

    const second = spawn(process.execPath, [entryFile('cli'), '--register', register], {
      env: desktop.env,
      stdio: 'ignore',
    });
    expect((await once(second, 'exit'))[0]).toBe(0);

    const before = page.url();
    process.kill(coreOf(user).pid, 'SIGKILL');
    await page.waitForURL((url) => url.origin !== new URL(before).origin);
    expect(await inShell(() => globalThis.shown.at(-1))).toMatch(/has stopped \(SIGKILL\)/);
    await page.locator('h1').waitFor();
    await clickMenu(desktop, '/register');
    await page.getByRole('link', { name: 'desk-agent' }).waitFor();

    desktop.shell.kill('SIGKILL');
    await expect.poll(() => coreOf(user), patiently).toBeUndefined();
  },
);

test.runIf(process.platform === 'linux')(
  'without the Electron binary it says so, and serves the same app',
  async () => {
    const { env } = cliUser({
      DISPLAY: ':99',
      ELECTRON_OVERRIDE_DIST_PATH: folderWith(),
      PATH: folderWith(),
      BROWSER: 'true',
    });
    const cli = spawn(process.execPath, [entryFile('cli')], { env });
    onTestFinished(() => void cli.kill());
    const said = text(cli.stderr);
    const [url] = await once(cli.stdout, 'data');
    expect(await (await fetch(url.toString().trim())).text()).toContain('<title>');
    cli.kill();
    expect(await said).toMatch(/cannot open \(the Electron binary is not installed.*served to your browser/);
  },
);

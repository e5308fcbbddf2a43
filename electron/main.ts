import { join } from 'node:path';
import { app, type BrowserWindow, dialog, Notification } from 'electron';
import { productName } from '../model/product.ts';
import type { CoreMessage } from '../model/shell.ts';
import { dataFolder } from '../service/data-folder.ts';
import { Core } from './core.ts';
import { choosePath, confirmDrop } from './dialogs.ts';
import { setMenu } from './menu.ts';
import { createWindow } from './window.ts';

/** The thin desktop shell: it forks the core, shows its dashboard, and adds only what has to be native. */

let window: BrowserWindow | undefined;
let origin = '';
let opened = { register: process.env.MCP_ESTATE_REGISTER, isDemo: process.argv.includes('--demo') };
const core = new Core({ message: (message) => void onMessage(message), died: (cause) => void offerRestart(cause) });

async function onMessage(message: CoreMessage): Promise<void> {
  if (message.type === 'ready') {
    origin = new URL(message.url).origin;
    window ??= createWindow({ origin: () => origin, dropped: addDropped });
    // Loading is cut short when the window closes first.
    await window.loadURL(message.url).catch(() => {});
  } else if (message.type === 'opened') {
    opened = message;
    setMenu({ recent: message.recent, window: () => window, send: (command) => core.send(command) });
  } else if (message.type === 'choose') {
    core.send({ type: 'chosen', id: message.id, path: await choosePath(window, message.question) });
  } else if (message.type === 'notify') {
    new Notification({ title: message.title, body: message.body }).on('click', showWindow).show();
  } else if (message.type === 'failed') {
    await dialog.showMessageBox({ type: 'error', title: productName, message: message.reason });
  } else {
    await offerAnotherRegister(message.reason);
  }
}

async function addDropped(path: string): Promise<void> {
  if (await confirmDrop(path)) core.send({ type: 'add', path });
}

async function offerRestart(cause: string): Promise<void> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: productName,
    message: `The part of ${productName} that does the work has stopped (${cause}).`,
    detail: 'Everything that was saved is still in the register.',
    buttons: ['Restart', 'Quit'],
    cancelId: 1,
  });
  if (response === 0) await core.start(opened);
  else app.quit();
}

async function offerAnotherRegister(reason: string): Promise<void> {
  const buttons = ['Open another register…', 'New register…', 'Quit'];
  const { response } = await dialog.showMessageBox({
    type: 'error',
    title: productName,
    message: reason,
    buttons,
    cancelId: 2,
  });
  const register = response < 2 && (await choosePath(window, { kind: response === 0 ? 'file' : 'save' }));
  if (register) await core.start({ register, isDemo: false });
  else app.quit();
}

function showWindow(): void {
  if (window?.isMinimized()) window.restore();
  window?.focus();
}

// On Linux without a GPU, about one window in eight stopped drawing. Tables and small charts do not need one.
if (process.platform === 'linux') app.commandLine.appendSwitch('disable-gpu');
app.setName(productName);
app.setPath('userData', join(dataFolder(), 'desktop'));
if (app.requestSingleInstanceLock(opened)) {
  app.on('second-instance', (_event, _argv, _folder, wanted) => {
    const { register, isDemo } = wanted as typeof opened;
    if (isDemo) core.send({ type: 'demo' });
    else if (register && register !== opened.register) core.send({ type: 'open', path: register });
    showWindow();
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    void core.stop().then(() => app.exit());
  });
  void app.whenReady().then(() => core.start(opened));
} else {
  app.quit();
}

import { type BrowserWindow, type MenuItemConstructorOptions as Item, Menu } from 'electron';
import { screens } from '../model/screens.ts';
import type { PathQuestion, ShellCommand } from '../model/shell.ts';
import { choosePath } from './dialogs.ts';

interface MenuContext {
  recent: string[];
  window(): BrowserWindow | undefined;
  send(command: ShellCommand): void;
}

export function setMenu(context: MenuContext): void {
  const view: Item[] = [
    { role: 'reload' },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
  ];
  const template: Item[] = [
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' as const }] : []),
    { label: '&File', submenu: fileMenu(context) },
    { role: 'editMenu' },
    { label: '&View', submenu: view },
    { label: '&Go', submenu: goMenu(context) },
    { role: 'windowMenu' },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

function fileMenu({ recent, window, send }: MenuContext): Item[] {
  const asking = (
    id: string,
    label: string,
    accelerator: string | undefined,
    type: Extract<ShellCommand, { path: string }>['type'],
    question: PathQuestion,
  ): Item => ({
    id,
    label,
    accelerator,
    async click() {
      const path = await choosePath(window(), question);
      if (path) send({ type, path });
    },
  });
  const reopen = recent.map(
    (path): Item => ({ label: path.replaceAll('&', '&&'), click: () => send({ type: 'open', path }) }),
  );
  return [
    asking('new', 'New Register…', 'CmdOrCtrl+N', 'new', { kind: 'save', defaultPath: 'register.sqlite' }),
    asking('open', 'Open Register…', 'CmdOrCtrl+O', 'open', { kind: 'file' }),
    { id: 'recent', label: 'Open Recent', enabled: reopen.length > 0, submenu: reopen },
    asking('back-up', 'Back Up Register…', undefined, 'back-up', {
      kind: 'save',
      defaultPath: 'register-backup.sqlite',
    }),
    { type: 'separator' },
    asking('scan', 'Scan Folder…', 'CmdOrCtrl+Shift+O', 'add', { kind: 'folder' }),
    asking('import', 'Import File…', 'CmdOrCtrl+I', 'add', { kind: 'file' }),
    { id: 'audit', label: 'Run Audit', accelerator: 'CmdOrCtrl+Shift+A', click: () => send({ type: 'audit' }) },
    { id: 'demo', label: 'Open the Demo', click: () => send({ type: 'demo' }) },
    { type: 'separator' },
    { role: process.platform === 'darwin' ? 'close' : 'quit' },
  ];
}

function goMenu({ window }: MenuContext): Item[] {
  // Through the page's own history, so that it does not reload and lose what was typed.
  const inPage = (script: string) => (): void => void window()?.webContents.executeJavaScript(script);
  const [back, forward] = process.platform === 'darwin' ? ['Cmd+[', 'Cmd+]'] : ['Alt+Left', 'Alt+Right'];
  return [
    { label: 'Back', accelerator: back, click: inPage('history.back()') },
    { label: 'Forward', accelerator: forward, click: inPage('history.forward()') },
    { type: 'separator' },
    ...screens.map(({ to, label }, at) => ({
      id: to,
      label,
      accelerator: `CmdOrCtrl+${at + 1}`,
      click: inPage(`document.querySelector('nav a[href="${to}"]')?.click()`),
    })),
  ];
}

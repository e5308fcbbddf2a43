import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BrowserWindow, dialog, shell } from 'electron';
import { productName } from '../model/product.ts';
import { rememberPlacement, savedPlacement } from './placement.ts';

interface WindowContext {
  /** The dashboard's, which changes when the core restarts. */
  origin(): string;
  dropped(path: string): void;
}

const specHost = 'modelcontextprotocol.io';

/** A sandboxed window that shows the dashboard and nothing else. */
export function createWindow({ origin, dropped }: WindowContext): BrowserWindow {
  const { maximized, ...bounds } = savedPlacement();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 900,
    minHeight: 600,
    title: productName,
    icon: join(__dirname, 'icon.png'),
    // A dropped file arrives as an attempt to navigate to it, so no preload script is needed to learn its path.
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      navigateOnDragDrop: true,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  rememberPlacement(window);

  const { webContents } = window;
  webContents.on('will-navigate', (event, url) => {
    if (new URL(url).origin === origin()) return;
    event.preventDefault();
    if (url.startsWith('file:')) dropped(fileURLToPath(url));
    else void openOutside(url);
  });
  webContents.setWindowOpenHandler(({ url }) => {
    void openOutside(url);
    return { action: 'deny' };
  });
  webContents.on('render-process-gone', (_, { reason }) => reason === 'clean-exit' || webContents.reload());
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  webContents.session.setPermissionRequestHandler((_, permission, answer) => answer(isAllowed(permission)));
  webContents.session.setPermissionCheckHandler((_, permission) => isAllowed(permission));
  return window;
}

/** Only https. A link that is not to the specification came from a register, which may be someone else's. */
async function openOutside(link: string): Promise<void> {
  const { protocol, host, href, username } = new URL(link);
  if (protocol !== 'https:' || username !== '') return;
  const question = {
    title: productName,
    message: `Open ${host} in your browser?`,
    detail: href,
    buttons: ['Open', 'Cancel'],
    cancelId: 1,
  };
  if (host === specHost || (await dialog.showMessageBox({ type: 'question', ...question })).response === 0)
    await shell.openExternal(href);
}

import { type BaseWindow, dialog } from 'electron';
import { productName } from '../model/product.ts';
import type { PathQuestion } from '../model/shell.ts';

export async function choosePath(
  window: BaseWindow | undefined,
  { kind, ...options }: PathQuestion,
): Promise<string | null> {
  if (kind === 'save') {
    const { filePath } = await (window ? dialog.showSaveDialog(window, options) : dialog.showSaveDialog(options));
    return filePath || null;
  }
  const open = { ...options, properties: [kind === 'folder' ? ('openDirectory' as const) : ('openFile' as const)] };
  const { filePaths } = await (window ? dialog.showOpenDialog(window, open) : dialog.showOpenDialog(open));
  return filePaths[0] ?? null;
}

/** Importing an estate file approves its URLs, so a slip of the mouse must not do it. */
export async function confirmDrop(path: string): Promise<boolean> {
  const question = {
    title: productName,
    message: 'Add this to the register?',
    detail: path,
    buttons: ['Add', 'Cancel'],
    cancelId: 1,
  };
  return (await dialog.showMessageBox({ type: 'question', ...question })).response === 0;
}

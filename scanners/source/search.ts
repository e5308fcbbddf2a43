import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { rgPath } from '@vscode/ripgrep';
import { UserError } from '../../model/errors.ts';
import { foreignFolders } from './places.ts';

export interface Search {
  globs: string[];
  patterns: string[];
}

/**
 * The files that hold any of the patterns, and those that could not be searched. Ripgrep follows no link, and reads no
 * setting from the user or the folder.
 */
export async function filesHolding(root: string, { globs, patterns }: Search, signal: AbortSignal): Promise<string[]> {
  const child = spawn(
    rgPath,
    [
      ...['--no-config', '--no-ignore', '--hidden', '--text', '--no-unicode', '--files-with-matches', '--null'],
      ...['--path-separator=/', '--glob-case-insensitive'],
      ...globs.map((glob) => `--glob=${glob}`),
      ...foreignFolders.map((folder) => `--glob=!${folder}/`),
      ...patterns.map((pattern) => `--regexp=${pattern}`),
      '.',
    ],
    { cwd: root, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true },
  );
  const [found, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const unread = [...errors.matchAll(/^rg: \.\/(.*?): /gm)].map(([, path]) => path ?? '');
  if (code !== 0 && code !== 1 && unread.length === 0) {
    throw new UserError(
      `The search of the source code failed: ${errors.trim().split('\n')[0] || 'ripgrep was stopped'}.`,
    );
  }
  const paths = found.split('\0').filter(Boolean);
  return [...paths.map((path) => path.slice('./'.length)), ...unread];
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { rgPath } from '@vscode/ripgrep';
import { UserError } from '../../model/errors.ts';
import { foreignFolders } from './places.ts';

export interface Search {
  globs: string[];
  patterns: string[];
}

/**
 * The files that hold any of the patterns, and those that could not be searched, in batches as they are found. The
 * search starts at once. Ripgrep follows no link, and reads no setting from the user or the folder.
 */
export function filesHolding(root: string, { globs, patterns }: Search, signal: AbortSignal): AsyncIterable<string[]> {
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
  const ending = Promise.all([text(child.stderr), once(child, 'close')]);
  // Until the caller has come to it, a failure is not unhandled.
  ending.catch(() => {});
  // Node throws away what a finished process wrote and nobody has read.
  return pathsIn(child.stdout.pipe(new PassThrough({ encoding: 'utf8', highWaterMark: 2 ** 24 })), ending);
}

async function* pathsIn(output: AsyncIterable<string>, ending: Promise<[string, unknown[]]>): AsyncIterable<string[]> {
  let rest = '';
  for await (const chunk of output) {
    const paths = (rest + chunk).split('\0');
    rest = paths.pop() ?? '';
    yield paths.map((path) => path.slice('./'.length));
  }
  const [errors, [code]] = await ending;
  const unread = [...errors.matchAll(/^rg: \.\/(.*?): /gm)].map(([, path]) => path ?? '');
  if (code !== 0 && code !== 1 && unread.length === 0) {
    throw new UserError(
      `The search of the source code failed: ${errors.trim().split('\n')[0] || 'ripgrep was stopped'}.`,
    );
  }
  yield unread;
}

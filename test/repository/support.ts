import { execFileSync } from 'node:child_process';
import { scanSource } from '../../scanners/scan-source.ts';
import { folderWith } from '../support/files.ts';

export const sdk = '@modelcontextprotocol/sdk';

export function scanAt(locator, { kind = 'folder', wrappers = [], cacheFolder = folderWith() } = {}) {
  const work = { signal: new AbortController().signal, progress() {} };
  return scanSource({ kind, locator, machine: null }, { wrappers, cacheFolder }, work);
}

export const scan = (files, options) => scanAt(folderWith(files), options);

/** Each row as "unit package version range", then "transitive" and "dev" where they hold. "-" stands for null. */
export async function rowsOf(files, options) {
  const { sdks, problems } = await scan(files, options);
  if (problems.length > 0) throw new Error(JSON.stringify(problems));
  return sdks.map((row) =>
    [
      row.unit,
      row.package.replace(/.*[/:]/, ''),
      row.version ?? '-',
      row.range ?? '-',
      !row.direct && 'transitive',
      row.dev && 'dev',
    ]
      .filter(Boolean)
      .join(' '),
  );
}

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(folder) {
  git(folder, 'init', '-q');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', 'Change');
  return git(folder, 'rev-parse', 'HEAD');
}

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileCause, UserError } from '../../model/errors.ts';
import type { Work } from '../../model/vocabulary.ts';
import { runGit } from './run-git.ts';
import { isGitUrl, withoutCredentials } from './url.ts';

const keptForMilliseconds = 60 * 60 * 1000;

/**
 * A shallow checkout of the default branch, or of the branch, tag or commit after `#`. Each commit gets a folder that
 * never changes, so scans that run at once cannot disturb each other.
 */
export async function cachedClone(locator: string, cacheFolder: string, work: Work): Promise<string> {
  const shown = withoutCredentials(locator);
  const [url = '', ref = 'HEAD'] = locator
    .replace(/^git\+/, '')
    .split('#')
    .filter(Boolean);
  try {
    if (!isGitUrl(url)) throw new UserError('it is not an https, ssh, git or file address');
    if (!/^\w[\w./@+-]*$/.test(ref)) throw new UserError('what follows "#" is not a branch, tag or commit');
    work.progress({ message: `Fetching ${shown}` });
    const cache = resolve(cacheFolder, 'git', createHash('sha256').update(shown).digest('hex').slice(0, 20));
    await mkdir(cache, { recursive: true, mode: 0o700 });
    const checkout = await checkOut(url, ref, cache, work.signal);
    await utimes(checkout, new Date(), new Date());
    await removeUnused(cache);
    return checkout;
  } catch (error) {
    work.signal.throwIfAborted();
    throw new UserError(`Cannot fetch ${shown}: ${fileCause(error)}.`);
  }
}

async function checkOut(url: string, ref: string, cache: string, signal: AbortSignal): Promise<string> {
  const draft = await mkdtemp(join(cache, 'draft-'));
  const git = (...args: string[]): Promise<string> => runGit(draft, args, signal);
  try {
    await git('init', '--quiet', '--template=');
    const wanted = [ref, `refs/tags/${ref}`, `refs/heads/${ref}`];
    const refs = /^[\da-f]{40}$/.test(ref) ? `${ref}\t${ref}` : await git('ls-remote', '--', url, ref);
    const [id] =
      refs
        .split('\n')
        .map((line) => line.split('\t'))
        .find(([, name = '']) => wanted.includes(name)) ?? [];
    if (!id) throw new UserError(ref === 'HEAD' ? 'it has no commits' : `it has no branch or tag named ${ref}`);
    const checkout = join(cache, id);
    if (existsSync(checkout)) return checkout;
    // These outrank the repository's own attributes, which could otherwise start a filter program.
    await mkdir(join(draft, '.git/info'), { recursive: true });
    await writeFile(join(draft, '.git/info/attributes'), '* -filter -text -ident -working-tree-encoding\n');
    await git('fetch', '--depth=1', '--no-tags', '--no-recurse-submodules', '--progress', '--', url, ref);
    await git('checkout', '--progress', '--no-recurse-submodules', '--detach', 'FETCH_HEAD');
    await git('config', 'remote.origin.url', withoutCredentials(url));
    await rm(join(draft, '.git/FETCH_HEAD'));
    await rename(draft, checkout).catch((error) => (existsSync(checkout) ? undefined : Promise.reject(error)));
    return checkout;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

async function removeUnused(cache: string): Promise<void> {
  for (const name of await readdir(cache)) {
    const usedAt = (await stat(join(cache, name)).catch(() => undefined))?.mtimeMs ?? Date.now();
    if (Date.now() - usedAt > keptForMilliseconds) await rm(join(cache, name), { recursive: true, force: true });
  }
}

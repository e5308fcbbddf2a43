import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { UserError } from '../../model/errors.ts';
import type { Source } from '../../model/scan.ts';
import { isGitUrl, withoutCredentials } from '../../scanners/git/url.ts';
import { thisMachine } from '../../scanners/machine-name.ts';

/** A source as a person names it. A `folder` may turn out to be a git URL. */
export interface SourceSpec {
  kind: Source['kind'];
  locator: string;
}

/** Relative paths start at `base`. */
export function sourceOf({ kind, locator }: SourceSpec, base: string = process.cwd()): Source {
  const text = locator.trim();
  if (kind === 'this-machine') return { kind, locator: thisMachine(), machine: thisMachine() };
  if (text === '') throw new UserError('The source is empty: give a folder, a git URL or a host.');
  if (kind === 'ssh') return { kind, locator: text, machine: null };
  if (kind === 'git' || (kind === 'folder' && isGitUrl(text)))
    return { kind: 'git', locator: withoutCredentials(text), machine: null };
  return { kind, locator: localPath(text, base), machine: thisMachine() };
}

export function localPath(path: string, base: string = process.cwd()): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  );
}

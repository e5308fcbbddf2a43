/** Reads git's own files. Starting git in a scanned tree would obey that tree's config. */
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readBytes, textOrNothing } from '../files/read-file.ts';
import { redactText } from '../secrets/redact.ts';
import { withoutCredentials } from './url.ts';

export interface Checkout {
  commit: string | null;
  remote: string | null;
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. */
function gitFolderOf(top: string): string {
  const pointer = /^gitdir: (.+)/.exec(textOrNothing(join(top, '.git')))?.[1];
  return resolve(top, pointer ?? '.git');
}

/** The top of the checkout that holds this folder. */
export function topAbove(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : topAbove(dirname(folder));
}

export function readCheckout(top: string): Checkout {
  const own = gitFolderOf(top);
  const shared = resolve(own, textOrNothing(join(own, 'commondir')));
  return {
    commit: commitOf(textOrNothing(join(own, 'HEAD')), shared),
    remote: remoteIn(textOrNothing(join(shared, 'config'))),
  };
}

function commitOf(head: string, gitFolder: string): string | null {
  const ref = /^ref: (refs\/(?!.*\.\.).+)/.exec(head)?.[1];
  const packed = (): string | undefined =>
    textOrNothing(join(gitFolder, 'packed-refs'))
      .split(/\r?\n/)
      .find((line) => line.endsWith(` ${ref}`));
  const target = ref ? textOrNothing(join(gitFolder, ref)) || packed() : head;
  return /^(?:[\da-f]{64}|[\da-f]{40})\b/.exec(target ?? '')?.[0] ?? null;
}

function remoteIn(config: string): string | null {
  const remotes = config.split(/^[ \t]*\[/m).filter((section) => /^remote\s/i.test(section));
  const origin = remotes.find((section) => /^remote\s+"origin"/i.test(section)) ?? remotes[0];
  const url = /^\s*url\s*=\s*"?([^"\r\n]+)/im.exec(origin ?? '')?.[1];
  return url ? redactText(withoutCredentials(url.trim())) : null;
}

/** Tells whether git may track a file under a folder. True wherever the index cannot say. */
export function trackingTest(top: string): (folder: string) => boolean {
  try {
    const index = readBytes(join(gitFolderOf(top), 'index'));
    // Version 4 abbreviates paths, and a split index keeps them elsewhere.
    if (index.readUInt32BE(4) < 4 && index.readUInt32BE(8) > 0 && !index.includes('link\0')) {
      return (folder) => index.includes(`${folder}/`);
    }
  } catch {
    // Nothing has been added yet.
  }
  return () => true;
}

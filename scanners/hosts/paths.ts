/** Paths as the scanned machine writes them, which may not be this one's way. All use "/". */
import { posix } from 'node:path';

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

export function isAbsolutePath(path: string): boolean {
  return /^(?:[A-Za-z]:)?[\\/]/.test(path);
}

/** A path that starts at `~` or at a variable stays as written, and so does one with no folder to start from. */
export function fromFolder(folder: string | null | undefined, path: string): string {
  if (isAbsolutePath(path)) return posix.normalize(withSlashes(path));
  return !folder || /^[$~%]/.test(path) ? path : posix.join(withSlashes(folder), withSlashes(path));
}

/** Null where the result is not absolute. */
export function resolvePath(folder: string | null | undefined, path: string): string | null {
  const resolved = fromFolder(folder, path);
  return isAbsolutePath(resolved) ? resolved : null;
}

/** `C:\Tools\NPX.cmd` is `npx`. */
export function programName(path: string): string {
  return posix
    .basename(withSlashes(path))
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat|ps1)$/, '');
}

/** `a/{b,c}` gives `a/b` and `a/c`. */
export function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(',').flatMap((choice) => expandBraces(before + choice + after));
}

/** The path itself, then each folder above it. */
export function ancestors(path: string): string[] {
  const segments = path.replace(/\/$/, '').split('/');
  return segments.map((_, up) => segments.slice(0, segments.length - up).join('/')).filter(Boolean);
}

/** Paths as the scanned machine writes them, which may not be this one's way. All use "/". */
import { posix } from 'node:path';

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

export function isAbsolutePath(path: string): boolean {
  return /^(?:[A-Za-z]:)?[\\/]/.test(path);
}

/** Null where the path is relative and there is no folder to start from. */
export function resolvePath(folder: string | null | undefined, path: string): string | null {
  if (isAbsolutePath(path)) return posix.normalize(withSlashes(path));
  return folder && isAbsolutePath(folder) ? posix.join(withSlashes(folder), withSlashes(path)) : null;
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

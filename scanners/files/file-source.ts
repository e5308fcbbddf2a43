import picomatch from 'picomatch';
import { UserError } from '../../model/errors.ts';
import { unique } from '../../model/lists.ts';
import { requireReadableSize } from './limits.ts';
import { decodeText } from './text.ts';

/** Readers do not know where files live: folders, SSH hosts, archives and memory all look like this. */
export interface FileSource {
  /** Paths are relative and use "/". Globs match dot-files too. */
  find(globs: readonly string[]): AsyncIterable<string>;
  /** Size-capped. `fileCause` words whatever it throws. */
  text(path: string): Promise<string>;
}

const globTests = new Map<string, (path: string) => boolean>();

/** Text that every matching path holds, longest first. */
function wordsOf(glob: string): string[] {
  return (glob.replace(/[{[(!\\].*/, '').match(/[\w.-]+/g) ?? []).sort((a, b) => b.length - a.length);
}

/** Nearly every glob only names an ending, and nearly every path lacks a glob's plain words: both cost far less. */
function globTest(glob: string): (path: string) => boolean {
  const [, star, ending] = /^\*\*\/(\*(?!.*\/))?([\w./-]+)$/.exec(glob) ?? [];
  if (ending && star) return (path) => path.endsWith(ending);
  if (ending) return (path) => path.endsWith(ending) && (path.at(-ending.length - 1) ?? '/') === '/';
  const words = wordsOf(glob);
  let matches: picomatch.Matcher | undefined;
  return (path) => {
    if (!words.every((word) => path.includes(word))) return false;
    matches ??= picomatch(glob, { dot: true });
    return matches(path);
  };
}

export function matchesGlob(path: string, glob: string): boolean {
  if (!globTests.has(glob)) globTests.set(glob, globTest(glob));
  return globTests.get(glob)?.(path) ?? false;
}

export function matchingPaths(paths: readonly string[], globs: readonly string[]): string[] {
  const isCandidate = new RegExp(unique(globs.map((glob) => wordsOf(glob)[0] ?? '')).join('|'));
  return paths.filter((path) => isCandidate.test(path) && globs.some((glob) => matchesGlob(path, glob)));
}

export function memorySource(files: Readonly<Record<string, string | Uint8Array>>): FileSource {
  return {
    async *find(globs) {
      yield* matchingPaths(Object.keys(files).sort(), globs);
    },
    async text(path) {
      const content = Object.hasOwn(files, path) ? files[path] : undefined;
      if (content === undefined) throw Object.assign(new UserError('it does not exist'), { code: 'ENOENT' });
      requireReadableSize(content.length);
      return typeof content === 'string' ? content : decodeText(content);
    },
  };
}

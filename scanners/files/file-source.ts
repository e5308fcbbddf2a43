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

export function matchingPaths(paths: readonly string[], globs: readonly string[]): string[] {
  // Nearly every path is ruled out by its ending, which costs far less than matching it.
  const endings = unique(globs.map((glob) => /[\w.-]*$/.exec(glob)?.[0] ?? ''));
  const candidates = paths.filter((path) => endings.some((ending) => path.endsWith(ending)));
  if (candidates.length === 0) return [];
  const matches = picomatch([...globs], { dot: true });
  return candidates.filter((path) => matches(path));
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

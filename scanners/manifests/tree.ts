import { posix } from 'node:path';
import { fileCause } from '../../model/errors.ts';
import { groupBy, unique } from '../../model/lists.ts';
import { foldersAbove } from '../../model/paths.ts';
import type { Problem } from '../../model/scan.ts';
import type { Ecosystem } from '../../model/vocabulary.ts';
import { matchingPaths } from '../files/file-source.ts';
import type { Tracked } from './tracked.ts';

export const { basename, dirname, join, relative } = posix;

export interface TreeFiles {
  paths: readonly string[];
  /** The top folder of each checkout. Nothing above one applies inside it. */
  checkouts: ReadonlySet<string>;
  /** The scanned folder with a final "/", or empty where that is the top. */
  prefix: string;
  /** Outside the scanned folder only the files straight above it are listed. Others are found when named. */
  hasUnlisted(path: string): boolean;
  text(path: string): string;
  /** The start of a file, or nothing unless it holds `marker`. */
  headWith(path: string, marker: string): string | undefined;
}

/** Below this size a lockfile is always parsed, so that a broken one is reported. */
const smallLockfile = 8 * 1024;

function extensionOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/')) + 1);
}

/** The folder itself first, and "." last. */
export function folderAndAbove(folder: string): string[] {
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder), '.'];
}

/** From this folder up to the top of its checkout. */
export function ancestorsWithin(folder: string, checkouts: ReadonlySet<string>): string[] {
  const folders = folderAndAbove(folder);
  return folders.slice(0, folders.findIndex((one) => checkouts.has(one)) + 1 || undefined);
}

/** The files around a manifest: its parents, workspace, catalogs and includes. */
export class Tree {
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** An SDK that the manifests read so far declare, by ecosystem and folder. */
  readonly declaring = new Map<string, string>();
  readonly reached: string[] = [];
  readonly files: TreeFiles;
  readonly tracked: Tracked;
  readonly #paths: Set<string>;
  readonly #byExtension: Map<string, string[]>;
  readonly #found = new Map<string, string[]>();
  readonly #grouped = new Map<unknown, Map<string | undefined, string[]>>();
  readonly #loaded = new Map<unknown, Map<string, unknown>>();

  constructor(files: TreeFiles, tracked: Tracked) {
    this.files = files;
    this.tracked = tracked;
    this.#paths = new Set(files.paths);
    this.#byExtension = groupBy(files.paths, extensionOf);
  }

  has(path: string): boolean {
    return this.#paths.has(path) || this.reach(path);
  }

  /** Names a file outside the scanned folder that bears on it, such as a sibling's manifest, so that it is read too. */
  reach(path: string): boolean {
    if (this.#paths.has(path) || !this.files.hasUnlisted(path)) return false;
    this.#paths.add(path);
    this.reached.push(path);
    return true;
  }

  /** Each glob must spell out its extension. */
  find(...globs: string[]): string[] {
    const candidates = (): string[] =>
      unique(globs.map(extensionOf)).flatMap((end) => this.#byExtension.get(end) ?? []);
    const found = this.#found.get(globs.join()) ?? matchingPaths(candidates(), globs);
    this.#found.set(globs.join(), found);
    return found;
  }

  /** The matching files that `keyOf` puts under `key`. They are grouped once for each `keyOf`, so pass a constant. */
  findUnder(key: string, globs: string[], keyOf: (path: string, tree: Tree) => string | undefined): string[] {
    const groups = this.#grouped.get(keyOf) ?? groupBy(this.find(...globs), (path) => keyOf(path, this));
    this.#grouped.set(keyOf, groups);
    return groups.get(key) ?? [];
  }

  ancestors(folder: string): string[] {
    return ancestorsWithin(folder, this.files.checkouts);
  }

  /** Files with one of these names in the folder of `path` or above it, nearest first. */
  above(path: string, ...names: string[]): string[] {
    return this.ancestors(dirname(path))
      .flatMap((folder) => names.map((name) => (folder === '.' ? name : `${folder}/${name}`)))
      .filter((file) => this.has(file));
  }

  /** Parses a file once, however many projects share it. A broken one is a problem of its own, and gives nothing. */
  load<Value>(path: string, parse: (text: string) => Value): Value | undefined {
    const loaded = this.#loaded.get(parse) ?? new Map<string, unknown>();
    this.#loaded.set(parse, loaded);
    if (!loaded.has(path) && this.has(path))
      loaded.set(
        path,
        this.attempt(path, () => parse(this.files.text(path))),
      );
    return loaded.get(path) as Value | undefined;
  }

  /** Empty for a large lockfile of which no SDK is expected: parsing those would be most of a scan's time. */
  lockText(path: string, ecosystem: Ecosystem): string {
    const text = this.files.text(path);
    if (text.length < smallLockfile || this.tracked.isMentioned(ecosystem, text)) return text;
    const lacking = this.declaring.get(`${ecosystem} ${dirname(path)}`);
    if (!lacking) return '';
    this.warnings.push({ file: path, reason: `it does not lock ${lacking}, so it is out of date or cut short` });
    return text;
  }

  attempt<Value>(path: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.problems.push({ file: path, reason: fileCause(error) });
      return undefined;
    }
  }
}

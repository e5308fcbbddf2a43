import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import picomatch from 'picomatch';
import { movedByVariable } from '../../knowledge/hosts-configs.ts';
import { codeOf, fileCause, UserError } from '../../model/errors.ts';
import { unique } from '../../model/lists.ts';
import type { Problem } from '../../model/scan.ts';
import { requireReadableSize } from '../files/limits.ts';
import { decodeText } from '../files/text.ts';
import { expandBraces, isAbsolutePath, resolvePath, withSlashes } from '../hosts/paths.ts';
import { type Disk, type Found, requireFile } from './disk.ts';

export interface Layout {
  home: string;
  /** The top of the disk, without a closing "/". Null where nothing outside the home folder may be read. */
  root: string | null;
  env: Readonly<Record<string, string | undefined>>;
}

const anyHome = /^(?:~|\$\{env:(?:HOME|USERPROFILE)\}|\$HOME|%USERPROFILE%)(?=\/|$)/;
const formerHome = /^(?:\/root|(?:\/home|(?:[A-Za-z]:)?\/Users)\/[^/]+)(?=\/|$)/i;

/** One user's view of a machine. A path is absolute, or starts at the home folder. Each question is asked once. */
export class Machine {
  readonly home: string;
  private readonly stats = new Map<string, Promise<Found | undefined>>();
  private readonly listings = new Map<string, Promise<string[]>>();

  constructor(
    private readonly disk: Disk,
    private readonly layout: Layout,
  ) {
    this.home = layout.home;
  }

  absolute(path: string): string {
    return resolvePath(this.home, path) ?? path;
  }

  /** How a report names a path. */
  label(path: string): string {
    const absolute = this.absolute(path);
    return this.isInHome(absolute) ? posix.relative(`/${this.home}`, `/${absolute}`) : absolute;
  }

  moved(path: string): string {
    for (const [variable, from, to] of movedByVariable) {
      const folder = this.layout.env[variable];
      if (folder && path.startsWith(from)) return this.label(withSlashes(folder) + to + path.slice(from.length));
    }
    return path;
  }

  /** Finds a path that a config names. A home folder that was copied here still names the place it came from. */
  locate(written: string, folder: string | null = null): string | null {
    const path = resolvePath(
      folder,
      withSlashes(written).replace(anyHome, () => this.home),
    );
    if (path === null || this.layout.root !== null || this.isInHome(path)) return path;
    return formerHome.test(path) ? path.replace(formerHome, () => this.home) : null;
  }

  stat(path: string): Promise<Found | undefined> {
    return once(this.stats, this.absolute(path), async (absolute) => {
      // A network path would make Windows contact the host that it names.
      if (absolute.startsWith('//') || (this.layout.root === null && !this.isInHome(absolute))) return undefined;
      const found = await this.disk.stat(absolute).catch((error) => {
        if (codeOf(error) !== 'ENOTDIR') throw error;
      });
      if (found && this.layout.root === null && !this.isInHome(found.realPath)) {
        throw new UserError('it is a link that leads out of the scanned folder');
      }
      return found ?? undefined;
    });
  }

  /** Empty where there is no such folder. */
  list(folder: string): Promise<string[]> {
    return once(this.listings, this.absolute(folder), async (absolute) => {
      const found = await this.stat(absolute);
      return found?.kind === 'folder' ? (await this.disk.list(found.realPath)).sort() : [];
    });
  }

  chunks(file: Found): AsyncIterable<Buffer> {
    requireFile(file);
    return this.disk.chunks(file);
  }

  async text(path: string): Promise<string | undefined> {
    const found = await this.stat(path);
    if (!found) return undefined;
    requireReadableSize(found.size);
    return decodeText(await buffer(this.chunks(found)));
  }

  /** Globs from the knowledge base: those that start with "/" start at the top of the disk. */
  async find(globs: readonly string[], problems: Problem[] = []): Promise<string[]> {
    const { root } = this.layout;
    const searches = globs.flatMap(expandBraces).flatMap((glob) => {
      if (glob.startsWith('/')) return root === null ? [] : [this.findIn(`${root}/`, glob.slice(1), problems)];
      return unique([glob, this.moved(glob)]).map((path) =>
        this.findIn(isAbsolutePath(path) ? '' : this.home, path, problems),
      );
    });
    return unique((await Promise.all(searches)).flat());
  }

  /** Only the folders that a `*` stands in are listed, so a large home folder costs no more than a small one. */
  async findIn(folder: string, glob: string, problems: Problem[] = []): Promise<string[]> {
    const [, fixed = glob, pattern, rest = ''] = /^((?:[^*]*\/)?)([^/]*\*[^/]*)\/?(.*)$/.exec(glob) ?? [];
    const path = posix.join(folder, fixed).replace(/(?<=.)\/$/, '');
    try {
      if (pattern === undefined) return (await this.stat(path)) ? [this.label(path)] : [];
      const names = (await this.list(path)).filter(matcher(pattern));
      return (await Promise.all(names.map((name) => this.findIn(`${path}/${name}`, rest, problems)))).flat();
    } catch (error) {
      problems.push({ file: this.label(path), reason: fileCause(error) });
      return [];
    }
  }

  private isInHome(path: string): boolean {
    return `${path}/`.startsWith(posix.join(this.home, '/'));
  }
}

const matchers = new Map<string, RegExp>();

function matcher(pattern: string): (name: string) => boolean {
  const expression = once(matchers, pattern, () => picomatch.makeRe(pattern, { dot: true, nocase: true }));
  return (name) => expression.test(name);
}

export function once<Value>(answers: Map<string, Value>, key: string, answer: (key: string) => Value): Value {
  const value = answers.get(key) ?? answer(key);
  answers.set(key, value);
  return value;
}

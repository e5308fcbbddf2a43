import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Context } from '../context.ts';
import { recallEntry } from './secret-entries.ts';
import { isLocalConfig, type Target, unmasked } from './targets.ts';

/** Reads real entries from wherever their secrets are kept. Make one for each audit, as it remembers estate files. */
export class LiveEntries {
  readonly #ctx: Context;
  readonly #estateFiles = new Map<string, Promise<Map<string, LiveEndpoint>>>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  async read({ key, endpoint, origin }: Target): Promise<LiveEndpoint> {
    if (origin.from === 'config' && isLocalConfig(origin)) {
      const { readLiveEntry } = await import('../../scanners/hosts/live-entry.ts');
      return readLiveEntry(origin.source, origin.entry);
    }
    if (!endpoint.masked) return unmasked(endpoint);
    const file = origin.from === 'entered' && origin.file;
    const live = file ? (await this.#entriesIn(file)).get(key) : await recallEntry(this.#ctx, key);
    if (live) return live;
    throw new UserError(
      file
        ? `Its entry in ${file} has changed: import that file again.`
        : 'Its entry holds a value that may be a secret, and no keychain here has it: enter it again with ${env:NAME} in its place, or put it in an estate file.',
    );
  }

  #entriesIn(file: string): Promise<Map<string, LiveEndpoint>> {
    const entries =
      this.#estateFiles.get(file) ?? import('./estate-file.ts').then(({ liveEntriesIn }) => liveEntriesIn(file));
    this.#estateFiles.set(file, entries);
    return entries;
  }
}

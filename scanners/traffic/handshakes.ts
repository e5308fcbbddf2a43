import type { Opener } from '../../model/recording.ts';
import type { Call } from './call.ts';
import { Recent } from './recent.ts';

const followUpMilliseconds = 2_000;
const firstWithVersionHeader = '2025-06-18';

interface Handshake {
  /** Null where two callers were opening at once. */
  opener: Opener | null;
  at: number;
  isFinished: boolean;
}

/** A server without sessions gives a legacy client nothing to be known by, and its next calls may take new connections. */
export class Handshakes {
  readonly #last = new Recent<Handshake>(10_000);

  begin(server: string, { at, userAgent }: Call, opener: Opener): void {
    const earlier = this.#last.get(server + userAgent);
    const overlaps = earlier && !earlier.isFinished && Math.abs(at - earlier.at) <= followUpMilliseconds;
    const isClear = !overlaps || earlier.opener?.caller === opener.caller;
    this.#last.set(server + userAgent, { opener: isClear ? opener : null, at, isFinished: false });
  }

  /** Who has just opened with this call's user agent and revision. */
  followedBy(server: string, { at, userAgent, method, revision }: Call): Opener | undefined {
    const last = this.#last.get(server + userAgent);
    if (!last?.opener || Math.abs(at - last.at) > followUpMilliseconds) return undefined;
    const agreed = last.opener.revision ?? '';
    if (revision === null ? agreed >= firstWithVersionHeader : revision !== agreed) return undefined;
    last.isFinished ||= method === 'notifications/initialized';
    return last.isFinished ? last.opener : undefined;
  }
}

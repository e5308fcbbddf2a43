import type { Database } from '../../db/sqlite.ts';
import { refileRecording, strayRecordings } from '../../db/traffic-imports.ts';
import type { Estate } from '../../model/estate.ts';
import type { Recording } from '../../model/recording.ts';
import type { LogReading, Target } from '../../scanners/traffic/log-reading.ts';
import { storable } from '../../scanners/traffic/tally.ts';
import { type Filing, homeOfStray, mayBeBehind, mayBeMeant, shownAddress } from './place-targets.ts';

/** What a log recorded of each server that it was filed under. */
export function recordingsOf(
  estate: Estate,
  source: string,
  reading: LogReading,
  targets: readonly Target[],
  placed: Map<Target, Filing>,
): { target: Target; recording: Recording }[] {
  const periods = reading.periods();
  const unread = reading.unread.doubt();
  const leftOut = new Map<string, string>();
  for (const target of targets.filter((each) => !placed.get(each)?.registered && each.answered)) {
    if (!target.mayBeLegacy) continue;
    const reason = `its calls to ${shownAddress(target.address)} were filed under no registered server`;
    for (const { endpoint } of (placed.has(target) ? mayBeBehind : mayBeMeant)(estate, target))
      leftOut.set(endpoint, reason);
  }
  return [...placed].map(([target, { endpoint, url, registered }]) => {
    const reason = unread ?? leftOut.get(endpoint);
    const doubt = reason && `Legacy calls may be missing from ${source}: ${reason}.`;
    const { host, path, service } = target.address;
    const names = path ? { host: '', service: '' } : { host, service: storable(service) ?? '' };
    const recording: Recording = {
      endpoint,
      url,
      source,
      periods: target.seesAll ? periods.map((period) => ({ ...period, doubt })) : [],
      isRereading: target.repeats > 0,
      stray: registered ? undefined : names,
      checks: [],
      ...target.tally.sums(),
    };
    return { target, recording };
  });
}

/**
 * Moves earlier calls to the server that their address has since been found to be, where its gate sees them.
 * `placed` is by the digest of the address. Gives the endpoints whose sums that changes.
 */
export function refileStrays(db: Database, estate: Estate, placed: Map<string, Filing>): string[] {
  const filings = [...placed.values()];
  return strayRecordings(db).flatMap(({ id, target, recording }) => {
    const same = placed.get(target);
    const isPathless = Boolean(recording.stray?.host || recording.stray?.service);
    const home = same?.registered ? same : isPathless ? homeOfStray(estate, filings, recording) : undefined;
    if (!home || home.endpoint === recording.endpoint) return [];
    const { endpoint, url, registered } = home;
    refileRecording(db, id, { ...recording, endpoint, url, stray: registered ? undefined : recording.stray });
    return [recording.endpoint, endpoint];
  });
}

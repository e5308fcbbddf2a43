import type { Traffic } from '../model/traffic.ts';
import type { Instant } from '../model/vocabulary.ts';
import type { Database } from './sqlite.ts';

/** The traffic that had been recorded by `asOf`. */
export function readTraffic(_db: Database, _asOf: Instant): Traffic {
  return { totals: [], periods: [] };
}

import { zipSync } from 'fflate';
import { dayOf } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';

/** Its entries are dated by the report, so that the same report gives the same bytes. */
export function zipOf(files: Record<string, Uint8Array>, asOf: Instant): Uint8Array {
  // A zip has no time zone: noon in the local one is written as noon everywhere. It has no year before 1980.
  const day = dayOf(asOf < '1980' ? '1980-01-01' : asOf);
  return zipSync(files, { level: 3, mtime: new Date(`${day}T12:00:00`) });
}

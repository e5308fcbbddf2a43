import type { Records } from '../model/estate.ts';
import type { AuditResult } from '../model/result.ts';
import { gatherEstate } from './estate/gather.ts';

/** The one pure function from records to verdicts. */
export function audit(records: Records): AuditResult {
  return { ...gatherEstate(records), asOf: records.now };
}

import type { Records } from '../model/estate.ts';
import type { AuditResult } from '../model/result.ts';
import { gatherEstate } from './estate/gather.ts';
import { summarise } from './summary.ts';

/** The one pure function from records to verdicts. */
export function audit(records: Records): AuditResult {
  const judged = { ...gatherEstate(records), cells: [], deprecations: [], gates: [], legacyGates: [], slices: [] };
  return { ...judged, asOf: records.now, attention: [], summary: summarise(judged) };
}

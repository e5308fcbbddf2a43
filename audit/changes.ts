import type { Change, TrendPoint } from '../model/journal.ts';
import type { AuditResult } from '../model/result.ts';

export function changesBetween(_before: AuditResult, _after: AuditResult): Change[] {
  return [];
}

export function headlineCounts(_result: AuditResult): TrendPoint['counts'] {
  return {};
}

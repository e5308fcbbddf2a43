import type { Estate } from './estate.ts';
import type { Instant } from './vocabulary.ts';

/** The one result that feeds the screens, the command line and every report. */
export interface AuditResult extends Estate {
  asOf: Instant;
}

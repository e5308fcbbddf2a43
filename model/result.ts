import type { DeprecationItem } from './deprecation.ts';
import type { Estate } from './estate.ts';
import type { Gate } from './gate.ts';
import type { Cell } from './matrix.ts';
import type { Slice } from './rollout.ts';
import type { Era, Instant, Verdict } from './vocabulary.ts';

/** The one result that feeds the screens, the command line and every report. Each list has its worst rows first. */
export interface AuditResult extends Estate {
  asOf: Instant;
  /** One for each integration whose client is in use. */
  cells: Cell[];
  deprecations: DeprecationItem[];
  /** One for each server in use, and for each slice. */
  gates: Gate[];
  /** One for each dual server: whether it may drop legacy. These do not affect `gates`. */
  legacyGates: Gate[];
  /** In the order in which they roll out. */
  slices: Slice[];
  /** The worst few of each kind. `summary` has the totals. */
  attention: Attention[];
  summary: Summary;
}

/** Retired and gone components are not counted. */
export interface Summary {
  eras: Record<Era, number>;
  /** Servers and gateways; clients and host applications. */
  serverEras: Record<Era, number>;
  clientEras: Record<Era, number>;
  verdicts: Record<Verdict, number>;
  deprecations: { open: number; unowned: number; overdue: number };
  gates: { open: number; closed: number };
  unownedComponents: number;
}

export interface Attention {
  /** Where it is dealt with: Matrix, Deprecations, Rollout, the component's page or Sources. */
  about: 'cell' | 'deprecation' | 'gate' | 'component' | 'source';
  /** The id of that thing. */
  key: string;
  status: 'fail' | 'unknown' | 'warn';
  /** Names what is wrong, such as "desk-agent breaks with quotes". */
  title: string;
  detail: string;
  owner: string | null;
}

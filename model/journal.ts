import type { Day, Instant } from './vocabulary.ts';

/** One difference between two audit results. */
export interface Change {
  about: 'component' | 'cell' | 'deprecation' | 'gate';
  /** The id of the thing that changed. */
  key: string;
  /** The id of the component it concerns. */
  component: string | null;
  direction: 'better' | 'worse' | 'neutral';
  summary: string;
}

export interface DatedChange extends Change {
  at: Instant;
}

/** The headline counts as they stood at the end of a day. */
export interface TrendPoint {
  day: Day;
  counts: Record<string, number>;
}

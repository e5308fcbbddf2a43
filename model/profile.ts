import type { Era, Transport } from './vocabulary.ts';

export type Support = 'yes' | 'no' | 'unknown';

/** What one side of a connection can speak. The two eras are known or unknown apart. */
export interface Speaks {
  legacy: Support;
  modern: Support;
  /** Oldest first. Null where only the era is known. */
  revisions: string[] | null;
  /** One sentence. Where something is unknown, it says how to find out. */
  reason: string;
}

/** What code, a host application or a bridge is predicted to speak. */
export interface Profile {
  http: Speaks;
  stdio: Speaks;
  /** The transports it is seen to use. Empty where none was seen. */
  transports: Transport[];
}

export function eraOf({ legacy, modern }: Pick<Speaks, 'legacy' | 'modern'>): Era {
  if (modern === 'yes' && legacy === 'yes') return 'dual';
  if (modern === 'yes' && legacy === 'no') return 'modern';
  return modern === 'no' && legacy === 'yes' ? 'legacy' : 'unknown';
}

export function supportIn(era: Era): Pick<Speaks, 'legacy' | 'modern'> {
  if (era === 'unknown' || era === 'mixed') return { legacy: 'unknown', modern: 'unknown' };
  return { legacy: era === 'modern' ? 'no' : 'yes', modern: era === 'legacy' ? 'no' : 'yes' };
}

export function unknownSpeaks(reason: string): Speaks {
  return { legacy: 'unknown', modern: 'unknown', revisions: null, reason };
}

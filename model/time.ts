import type { Day, Instant } from './vocabulary.ts';

export const dayMilliseconds = 86_400_000;

/** Evidence older than this no longer supports a verdict. */
export const freshDays = 30;

export function dayOf(instant: Instant): Day {
  return instant.slice(0, 10);
}

export function endOfDay(day: Day): Instant {
  return `${day}T23:59:59.999Z`;
}

export function addDays(day: Day, days: number): Day {
  return dayOf(new Date(Date.parse(day) + days * dayMilliseconds).toISOString());
}

/** Counted in whole UTC days, so that no verdict changes between midnights by time alone. */
export function isFresh(at: Instant, now: Instant): boolean {
  return Date.parse(dayOf(now)) - Date.parse(dayOf(at)) <= freshDays * dayMilliseconds;
}

export function latest(instants: readonly (Instant | null | undefined)[]): Instant | null {
  return instants.reduce<Instant | null>((last, at) => (at && (!last || at > last) ? at : last), null);
}

export function earliest(instants: readonly (Instant | null | undefined)[]): Instant | null {
  return instants.reduce<Instant | null>((first, at) => (at && (!first || at < first) ? at : first), null);
}

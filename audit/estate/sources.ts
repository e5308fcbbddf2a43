import type { Records, SourceState } from '../../model/estate.ts';
import { sourceKey } from '../../model/keys.ts';
import { compareText } from '../../model/lists.ts';
import type { ObservationKind, Seen } from '../../model/observation.ts';

export interface ObservationIndex {
  at<Kind extends ObservationKind>(kind: Kind, place: string): Seen<Kind> | null;
  all<Kind extends ObservationKind>(kind: Kind): Seen<Kind>[];
}

export function indexObservations(observations: readonly Seen[]): ObservationIndex {
  const kinds = new Map<string, Map<string, unknown>>();
  for (const seen of observations) kinds.set(seen.kind, (kinds.get(seen.kind) ?? new Map()).set(seen.place, seen));
  return {
    at: <Kind extends ObservationKind>(kind: Kind, place: string) =>
      (kinds.get(kind)?.get(place) ?? null) as Seen<Kind> | null,
    all: <Kind extends ObservationKind>(kind: Kind) => [...(kinds.get(kind)?.values() ?? [])] as Seen<Kind>[],
  };
}

/** A failed attempt matters only until a later one works. */
export function unlessOvertaken<Gap extends { run: number }>(
  gap: Gap | null,
  success: { run: number } | null,
): Gap | null {
  return gap && gap.run >= (success?.run ?? 0) ? gap : null;
}

/** In key order, so that nothing depends on the order in which they were added or scanned. */
export function gatherSources({ decisions }: Records, seen: ObservationIndex): SourceState[] {
  const sources = new Map<string, SourceState>();
  for (const decision of decisions) {
    if (decision.kind === 'remove-source') sources.delete(decision.key);
    if (decision.kind !== 'add-source') continue;
    const key = sourceKey(decision.source);
    const stored = seen.at('scan', key);
    const snapshot = unlessOvertaken(seen.at('snapshot', key), stored);
    const scan = stored && snapshot ? { ...stored, lastAt: snapshot.body.takenAt } : stored;
    const gap = unlessOvertaken(seen.at('scan-gap', key), scan);
    sources.set(key, { key, source: decision.source, imported: decision.imported ?? false, scan, gap });
  }
  return [...sources.values()].sort((left, right) => compareText(left.key, right.key));
}

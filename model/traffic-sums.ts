import { compareText, groupBy } from './lists.ts';
import type { Recording } from './recording.ts';
import type { Traffic, TrafficPeriod, TrafficTotal } from './traffic.ts';
import type { Instant } from './vocabulary.ts';

export function lastOf(instants: readonly (Instant | null)[]): Instant | null {
  return instants.reduce((last, at) => (at !== null && (last === null || at > last) ? at : last), null);
}

export function sumOf<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amount(item), 0);
}

/** Oldest first, with those that overlap joined. */
export function joinPeriods<Period extends { from: Instant; to: Instant }>(periods: readonly Period[]): Period[] {
  const joined: Period[] = [];
  for (const period of periods.toSorted((left, right) => compareText(left.from, right.from))) {
    const last = joined.at(-1);
    if (!last || period.from > last.to) joined.push({ ...period });
    else if (period.to > last.to) last.to = period.to;
  }
  return joined;
}

export function encloses(outer: Recording['periods'][number], inner: Recording['periods'][number]): boolean {
  return outer.from <= inner.from && outer.to >= inner.to;
}

/** Of recordings, oldest first. A doubt is lifted only by a later copy of the same log: another may be another replica's. */
export function periodsOf(recordings: readonly Recording[]): TrafficPeriod[] {
  let doubted: TrafficPeriod[] = [];
  const sound: TrafficPeriod[] = [];
  for (const { endpoint, periods, isRereading } of recordings) {
    if (isRereading) doubted = doubted.filter((earlier) => !periods.some((each) => encloses(each, earlier)));
    for (const period of periods) (period.doubt ? doubted : sound).push({ endpoint, ...period });
  }
  return [...joinPeriods(sound), ...doubted];
}

/** The recordings of one endpoint, summed. */
export function sumRecordings(recordings: readonly Recording[]): Traffic {
  const totals = recordings.flatMap(({ endpoint, url, callers }) =>
    callers.map(({ total }) => ({ endpoint, url, ...total })),
  );
  const alike = groupBy(totals, (each) => JSON.stringify([each.caller, each.callerVersion, each.era, each.revision]));
  return {
    totals: [...alike.values()].map((group) => group.reduce(addTotals)).filter(({ calls }) => calls > 0),
    periods: periodsOf(recordings),
  };
}

function addTotals(left: TrafficTotal, right: TrafficTotal): TrafficTotal {
  const uses = [...left.features, ...right.features].sort((one, other) => compareText(one.lastAt, other.lastAt));
  return {
    ...right,
    calls: left.calls + right.calls,
    firstAt: [left.firstAt, right.firstAt].sort()[0] as Instant,
    lastAt: lastOf([left.lastAt, right.lastAt]) as Instant,
    lastServedAt: lastOf([left.lastServedAt, right.lastServedAt]),
    lastRefusedAt: lastOf([left.lastRefusedAt, right.lastRefusedAt]),
    features: [...new Map(uses.map((use) => [use.feature, use])).values()],
  };
}

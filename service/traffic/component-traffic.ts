import { readRecordings } from '../../db/traffic.ts';
import { checkInfo } from '../../knowledge/checks/index.ts';
import type { CheckResult } from '../../model/check.ts';
import { compareText, groupBy, unique, uniqueBy } from '../../model/lists.ts';
import type { CallerSums, KindSums, Recording } from '../../model/recording.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import { joinPeriods, lastOf, periodsOf, sumOf } from '../../model/traffic-sums.ts';
import type { Day, Instant } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { findComponent, hasRole } from '../find-component.ts';

export interface ComponentTraffic {
  isServer: boolean;
  periods: Recording['periods'];
  /** Why some of what was recorded covers no period. */
  doubts: string[];
  days: ({ day: Day } & Record<TrafficTotal['era'], number>)[];
  /** Newest first, each with the component at the other end. */
  totals: (TrafficTotal & { peer: { id: string; name: string } | null })[];
  retired: (CallerSums['retired'][number] & { caller: string | null })[];
  kinds: KindSums[];
  /** The latest conclusive result of each check that a tap judged. */
  checks: (CheckResult & { title: string; caller: string | null; at: Instant })[];
}

export function componentTraffic(ctx: Context, id: string): ComponentTraffic {
  const estate = ctx.result();
  const component = findComponent(estate, id);
  const isServer = hasRole(component, 'server');
  const names = new Set(component.traffic.map(({ caller }) => caller));
  const isOwn = ({ caller }: { caller: string | null }): boolean => isServer || names.has(caller);
  const endpoints = unique([...component.traffic, ...component.trafficPeriods].map(({ endpoint }) => endpoint));
  const recordings = readRecordings(ctx.store.db, endpoints);
  const callers = recordings.flatMap((each) => each.callers).filter(({ total }) => isOwn(total));

  const byId = new Map(estate.components.map(({ id, name }) => [id, { id, name }]));
  const peers = new Map(
    estate.integrations.flatMap(({ client, server, traffic }) =>
      (isServer ? server : client) === component.id
        ? traffic.map((total) => [total, byId.get(isServer ? client : server)] as const)
        : [],
    ),
  );
  const days = callers.flatMap(({ total: { era }, days }) => days.map(([day, calls]) => ({ day, era, calls })));
  const retired = callers.flatMap(({ total: { caller }, retired }) => retired.map((each) => ({ ...each, caller })));
  const kinds = isServer ? recordings.flatMap((each) => each.kinds) : [];
  const checks = recordings
    .toReversed()
    .flatMap(({ at, checks }) =>
      checks
        .filter(isOwn)
        .flatMap(({ caller, checks }) =>
          checks.map((check) => ({ ...check, title: checkInfo(check.id)?.title ?? check.id, caller, at })),
        ),
    );
  const periods = [...groupBy(recordings, ({ endpoint }) => endpoint).values()].flatMap(periodsOf);
  const isOpen = ({ status }: CheckResult): number => Number(status === 'unknown' || status === 'not-applicable');
  return {
    isServer,
    periods: joinPeriods(periods.filter(({ doubt }) => !doubt)),
    doubts: unique(periods.flatMap(({ doubt }) => doubt ?? [])),
    days: [...groupBy(days, ({ day }) => day)]
      .sort(([left], [right]) => compareText(left, right))
      .map(([day, group]) => {
        const inEra = (era: string): number => sumOf(group, (each) => (each.era === era ? each.calls : 0));
        return { day, legacy: inEra('legacy'), modern: inEra('modern'), unknown: inEra('unknown') };
      }),
    totals: component.traffic
      .map((total) => ({ ...total, peer: peers.get(total) ?? null }))
      .sort((left, right) => compareText(right.lastAt, left.lastAt)),
    retired: merged(
      retired,
      ({ name, caller }) => [name, caller],
      (left, right) => ({
        ...left,
        calls: left.calls + right.calls,
        lastAt: lastOf([left.lastAt, right.lastAt]) as Instant,
      }),
    ),
    kinds: merged(
      kinds,
      ({ method, tool, status, code, outcome }) => [method, tool, status, code, outcome],
      (left, right) => ({
        ...left,
        calls: left.calls + right.calls,
        timed: left.timed + right.timed,
        milliseconds: left.milliseconds + right.milliseconds,
      }),
    ),
    checks: uniqueBy(
      checks.sort((left, right) => isOpen(left) - isOpen(right)),
      ({ id, caller }) => `${id} ${caller}`,
    ),
  };
}

/** One item for each key, the most called first. */
function merged<Item extends { calls: number }>(
  items: Item[],
  keyOf: (item: Item) => unknown[],
  add: (left: Item, right: Item) => Item,
): Item[] {
  const groups = groupBy(items, (item) => JSON.stringify(keyOf(item)));
  return [...groups.values()]
    .map((group) => group.reduce(add))
    .filter(({ calls }) => calls > 0)
    .sort((left, right) => right.calls - left.calls);
}

import { headlineCounts } from '../../audit/changes.ts';
import { featureInfo } from '../../knowledge/features.ts';
import type { DeprecationItem } from '../../model/deprecation.ts';
import type { DatedChange, TrendPoint } from '../../model/journal.ts';
import { compareText, groupBy } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { dayOf } from '../../model/time.ts';
import type { Day } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { perResult } from '../views/estate-index.ts';
import { Listing } from '../views/listing.ts';
import { whereUsed } from './items.ts';

export type ItemRow = Omit<DeprecationItem, 'uses'> & { where: string };

export function itemRow(item: DeprecationItem): ItemRow {
  const { uses: _, ...row } = item;
  return { ...row, where: whereUsed(item) };
}

export const itemListing = perResult(
  ({ deprecations }) =>
    new Listing(deprecations.map(itemRow), {
      text: (item) => [item.component, item.title, item.feature, item.owner, item.plan, item.ticket],
      facets: {
        show: (item) =>
          Object.entries({ unowned: !item.owner, overdue: item.overdue, stale: item.stale }).flatMap(([name, holds]) =>
            holds ? name : [],
          ),
        owner: (item) => item.owner,
        feature: (item) => item.feature,
        environment: (item) => item.environment,
      },
      sorts: {
        component: (item) => item.component,
        feature: (item) => item.title,
        owner: (item) => item.owner,
        removal: (item) => item.earliestRemoval,
        due: (item) => item.due,
      },
    }),
);

export interface OwnerLoad {
  owner: string | null;
  open: number;
  overdue: number;
  nextDue: Day | null;
}

export function ownerLoads({ deprecations }: AuditResult): OwnerLoad[] {
  return [...groupBy(deprecations, ({ owner }) => owner)].map(([owner, items]) => ({
    owner,
    open: items.length,
    overdue: items.filter(({ overdue }) => overdue).length,
    nextDue: items.flatMap(({ due }) => due ?? []).sort(compareText)[0] ?? null,
  }));
}

const mostChanges = 5000;

/** An item with its history, which outlasts it: `item` is null while it is closed. */
export function itemDetail(
  ctx: Context,
  id: string,
): { title: string; item: DeprecationItem | null; history: DatedChange[] } {
  const { components, deprecations } = ctx.result();
  const [componentId, feature] = [id.slice(0, id.lastIndexOf(' ')), id.slice(id.lastIndexOf(' ') + 1)];
  const component = components.find(({ aliases }) => aliases.includes(componentId));
  const history = ctx.store.journal
    .changes({ components: component?.aliases ?? [componentId], most: mostChanges })
    .filter(({ about, key }) => about === 'deprecation' && key.endsWith(` ${feature}`));
  const title = Object.entries(featureInfo).find(([each]) => each === feature)?.[1].title ?? 'Item';
  const item = deprecations.find((each) => each.componentId === component?.id && each.feature === feature) ?? null;
  return { title: component ? `${title} in ${component.name}` : title, item, history };
}

/** The items that the latest changes closed, and that have not come back. */
export function closedItems(ctx: Context): DatedChange[] {
  const seen = new Set(ctx.result().deprecations.map(({ id }) => id));
  return ctx.store.journal
    .changes({ most: mostChanges })
    .filter(({ about, key }) => about === 'deprecation' && !seen.has(key) && seen.add(key));
}

export function burnDown(ctx: Context): TrendPoint[] {
  const result = ctx.result();
  const today = dayOf(result.asOf);
  return [
    ...ctx.store.journal.trend().filter(({ day }) => day < today),
    { day: today, counts: headlineCounts(result) },
  ];
}

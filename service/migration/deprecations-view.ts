import { featureInfo } from '../../knowledge/features.ts';
import type { DeprecationItem } from '../../model/deprecation.ts';
import type { DatedChange } from '../../model/journal.ts';
import { compareText, groupBy } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import type { Day } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { perResult } from '../views/estate-index.ts';
import { type Listed, Listing, type ListQuery } from '../views/listing.ts';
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

/** An item with its history, which outlasts it: `item` is null while it is closed. */
export function itemDetail(
  ctx: Context,
  id: string,
): { title: string; item: DeprecationItem | null; history: DatedChange[] } {
  const { components, deprecations } = ctx.result();
  const [componentId, feature] = [id.slice(0, id.lastIndexOf(' ')), id.slice(id.lastIndexOf(' ') + 1)];
  const component = components.find(({ aliases }) => aliases.includes(componentId));
  const keys = (component?.aliases ?? [componentId]).map((alias) => `${alias} ${feature}`);
  const history = ctx.store.journal.historyOf('deprecation', keys);
  const title = Object.entries(featureInfo).find(([each]) => each === feature)?.[1].title ?? 'Item';
  const item = deprecations.find((each) => each.componentId === component?.id && each.feature === feature) ?? null;
  return { title: component ? `${title} in ${component.name}` : title, item, history };
}

/** Every item that closed and has not come back, the latest first. */
export function closedItems(ctx: Context, query: ListQuery): Listed<DatedChange, never> {
  const open = new Set(ctx.result().deprecations.map(({ id }) => id));
  const closed = ctx.store.journal.lastOfEach('deprecation').filter(({ key }) => !open.has(key));
  return new Listing(closed, { text: ({ summary }) => [summary], facets: {}, sorts: {} }).page(query);
}

import { counted } from '../../model/wording.ts';
import { withContext } from '../../service/context.ts';
import { type ItemFilter, listItems, whereUsed } from '../../service/migration/items.ts';
import type { Action } from '../action.ts';
import { printResult, table } from '../output.ts';

export const run: Action<ItemFilter> = ({ options }) =>
  withContext(options, (ctx) => {
    const items = listItems(ctx.result(), options);
    printResult(options, { items }, () => {
      if (items.length === 0) return ['No such use was found in what has been scanned, probed and recorded.'];
      const rows = items.map((item) => [
        item.component,
        item.environment,
        item.feature,
        item.owner ?? 'nobody',
        item.state === 'removed' ? 'removed' : item.earliestRemoval,
        item.overdue ? `${item.due ?? ''} overdue`.trim() : item.due,
        whereUsed(item),
        item.replacement,
      ]);
      const unowned = items.filter(({ owner }) => !owner).length;
      return [
        ...table(['Component', 'Environment', 'Feature', 'Owner', 'Removal', 'Due', 'Where', 'Replacement'], rows),
        '',
        `${counted(items.length, 'item')}: ${unowned} unowned, ${items.filter(({ overdue }) => overdue).length} overdue.`,
      ];
    });
  });

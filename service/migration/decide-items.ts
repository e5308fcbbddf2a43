import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import type { Context } from '../context.ts';
import { assessmentFields, assignmentFields, requireUnchanged } from './inputs.ts';

export const AssignInput = z.object({
  items: z.array(z.object({ id: z.string(), revision: z.number() })).min(1, 'choose at least one item'),
  ...assignmentFields,
});

/** Sets the given fields on every item, or on none. */
export function assign(ctx: Context, { items, ...fields }: z.infer<typeof AssignInput>): void {
  if (Object.values(fields).every((value) => value === undefined)) throw new UserError('Fill in at least one field.');
  ctx.decide(() => {
    const open = new Map(ctx.result().deprecations.map((item) => [item.id, item]));
    return items.map(({ id, revision }) => {
      const item = open.get(id);
      if (!item) throw new UserError('An item closed while you were editing: save again to assign those still open.');
      requireUnchanged(ctx, `${item.title} in ${item.component}`, item.revision, revision);
      return { kind: 'assign', component: item.componentId, feature: item.feature, ...fields };
    });
  });
}

export const AssessInput = z.object({
  cell: z.string(),
  revision: z.number(),
  wholeServer: z.boolean(),
  ...assessmentFields,
});

export function assess(
  ctx: Context,
  { cell: id, revision, wholeServer, ...fields }: z.infer<typeof AssessInput>,
): void {
  ctx.decide(() => {
    const cell = ctx.result().cells.find((each) => each.id === id);
    if (!cell) throw new UserError('This pairing is no longer in use.');
    requireUnchanged(ctx, 'this assessment', cell.risk.revision, revision);
    return [{ kind: 'assess', server: cell.serverId, client: wholeServer ? null : cell.clientId, ...fields }];
  });
}

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { memberKey } from '../../audit/ledger.ts';
import { UserError } from '../../model/errors.ts';
import { nameKey } from '../../model/keys.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { gatedStages, type Slice, type SliceMember, stages } from '../../model/rollout.ts';
import type { Context } from '../context.ts';
import { findComponent } from '../find-component.ts';
import { requireOpen } from './decide-gates.ts';
import { needed, optionalDay, optionalText, requireUnchanged } from './inputs.ts';
import { gateAt } from './subjects.ts';

export const SliceAt = z.object({ id: z.string(), revision: z.number() });

function sliceToEdit(ctx: Context, { id, revision }: z.infer<typeof SliceAt>): Slice {
  const slice = ctx.result().slices.find((each) => each.id === id);
  if (!slice) throw new UserError('This slice has been removed.');
  requireUnchanged(ctx, `the slice ${slice.name}`, slice.revision, revision);
  return slice;
}

export function sliceNamed({ slices }: AuditResult, name: string): Slice | undefined {
  return slices.find((slice) => nameKey(slice.name) === nameKey(name));
}

export function findMember(
  result: AuditResult,
  { server, client }: { server: string; client?: string | null },
): SliceMember {
  return {
    server: findComponent(result, server, 'server').id,
    client: client ? findComponent(result, client, 'client').id : null,
  };
}

export const SaveSliceInput = z.object({
  /** Left out for a new slice. */
  slice: SliceAt.optional(),
  name: needed('a slice needs a name'),
  owner: optionalText,
  target: optionalDay,
  members: z
    .array(z.object({ server: z.string(), client: z.string().nullish() }))
    .min(1, 'a slice needs a server or a pairing'),
});

/** Gives the slice's id. */
export function saveSlice(ctx: Context, { slice: at, members, ...fields }: z.infer<typeof SaveSliceInput>): string {
  const id = at?.id ?? `slice:${randomUUID()}`;
  ctx.decide(() => {
    const result = ctx.result();
    if (at) sliceToEdit(ctx, at);
    if ((sliceNamed(result, fields.name)?.id ?? id) !== id)
      throw new UserError(`Another slice is named "${fields.name}".`);
    const found = uniqueBy(
      members.map((member) => findMember(result, member)),
      memberKey,
    );
    return [{ kind: 'slice', slice: id, ...fields, members: found }];
  });
  return id;
}

export const MoveSliceInput = SliceAt.extend({ stage: z.enum(stages) });

/** Going back is always allowed: that is a rollback. */
export function moveSlice(ctx: Context, { stage, ...at }: z.infer<typeof MoveSliceInput>): void {
  ctx.decide(() => {
    const forward = stages.indexOf(stage) > stages.indexOf(sliceToEdit(ctx, at).stage);
    if (forward && gatedStages.includes(stage)) requireOpen(gateAt(ctx.result(), `slice ${at.id}`));
    return [{ kind: 'slice', slice: at.id, stage }];
  });
}

export function removeSlice(ctx: Context, at: z.infer<typeof SliceAt>): void {
  ctx.decide(() => [{ kind: 'remove-slice', slice: sliceToEdit(ctx, at).id }]);
}

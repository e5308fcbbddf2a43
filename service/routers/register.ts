import { z } from 'zod';
import { suggestMerges } from '../../audit/estate/merge-suggestions.ts';
import { ComponentInput } from '../../model/component-input.ts';
import type { Component } from '../../model/estate.ts';
import { addComponent, editComponent, editComponents } from '../inventory/entries.ts';
import { keepApart, mergeComponents, splitComponent } from '../inventory/merges.ts';
import { WrapperInput, wrapperAdditions } from '../inventory/wrappers.ts';
import { procedure, router } from '../trpc.ts';

const reason = z.string().trim().max(2000).optional();
const mostSuggestions = 200;

function briefly({
  id,
  name,
  kind,
  url,
  environment,
}: Component): Pick<Component, 'id' | 'name' | 'kind' | 'url' | 'environment'> {
  return { id, name, kind, url, environment };
}

export const registerRouter = router({
  add: procedure.input(ComponentInput).mutation(({ ctx, input }) => addComponent(ctx, input)),
  edit: procedure
    .input(z.object({ id: z.string(), revision: z.number(), fields: ComponentInput.partial() }))
    .mutation(({ ctx, input }) => editComponent(ctx, input)),
  editMany: procedure
    .input(
      z.object({
        ids: z.array(z.string()).min(1),
        fields: ComponentInput.pick({ owner: true, environment: true, classification: true, retired: true }),
      }),
    )
    .mutation(({ ctx, input }) => editComponents(ctx, input.ids, input.fields)),
  merge: procedure
    .input(z.object({ component: z.string(), into: z.string(), reason }))
    .mutation(({ ctx, input }) => mergeComponents(ctx, input)),
  split: procedure
    .input(z.object({ id: z.string(), alias: z.string(), reason }))
    .mutation(({ ctx, input }) => splitComponent(ctx, input)),
  /** With `id`, only those that concern that component. */
  mergeSuggestions: procedure.input(z.object({ id: z.string().optional() })).query(({ ctx, input: { id } }) =>
    suggestMerges(ctx.result().components, ctx.records().decisions)
      .filter(({ component, into }) => !id || component.id === id || into.id === id)
      .slice(0, mostSuggestions)
      .map(({ component, into, reason }) => ({ component: briefly(component), into: briefly(into), reason })),
  ),
  /** Turns a suggestion down for good. */
  keepApart: procedure
    .input(z.object({ component: z.string(), into: z.string() }))
    .mutation(({ ctx, input }) => keepApart(ctx, input)),
  wrappers: procedure.query(({ ctx }) => ctx.result().wrappers),
  addWrapper: procedure
    .input(WrapperInput)
    .mutation(({ ctx, input }) => void ctx.decide(() => wrapperAdditions(ctx, [input]))),
});

import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { productVersion } from '../../model/product.ts';
import type { App } from '../app/app.ts';
import { readSettings } from '../app/settings.ts';
import type { Context } from '../context.ts';
import { procedure, router } from '../trpc.ts';

const withPath = procedure.input(z.object({ path: z.string().trim().min(1, 'give a file') }));

function appOf({ app }: Context): App {
  if (!app) throw new UserError('That needs the dashboard to be running.');
  return app;
}

export const appRouter = router({
  /** Cheap enough to poll. `revision` differs whenever any other answer may. */
  state: procedure.query(({ ctx }) => ({
    register: ctx.store.file,
    revision: `${ctx.store.file} ${ctx.revision()}`,
    isDemo: ctx.app?.isDemo ?? false,
    desktop: Boolean(ctx.app?.shell),
    actor: ctx.actor,
    version: productVersion,
  })),
  settings: procedure.query(({ ctx }) => ({
    recent: readSettings().recent,
    auditEveryHours: appOf(ctx).auditEveryHours,
  })),
  schedule: procedure
    .input(z.object({ hours: z.number().min(0.25).max(720).nullable() }))
    .mutation(({ ctx, input }) => appOf(ctx).schedule(input.hours)),
  openDemo: procedure.mutation(({ ctx }) => appOf(ctx).openDemo()),
  leaveDemo: procedure.mutation(({ ctx }) => appOf(ctx).leaveDemo()),
  newRegister: withPath.mutation(({ ctx, input }) => appOf(ctx).open(input.path, { create: true })),
  openRegister: withPath.mutation(({ ctx, input }) => appOf(ctx).open(input.path, { create: false })),
  backUp: withPath.mutation(({ ctx, input }) => appOf(ctx).backUp(input.path)),
  /** Null where the user cancelled, or there is no desktop shell. */
  choose: procedure
    .input(
      z.object({
        kind: z.enum(['folder', 'file', 'save']),
        title: z.string().optional(),
        defaultPath: z.string().optional(),
      }),
    )
    .mutation(async ({ ctx, input }) => (await ctx.app?.shell?.choose(input)) ?? null),
});

import { z } from 'zod';
import { procedure, router } from '../trpc.ts';
import { switchFaults } from '../verify/twin.ts';

const Server = z.object({ server: z.string() });
const ServerPlan = Server.extend({ text: z.string().max(2 ** 20) });

// Loaded on first use, since the schema validator would slow every start of the app.
const plans = (): Promise<typeof import('../verify/saved-plans.ts')> => import('../verify/saved-plans.ts');

export const verifyRouter = router({
  page: procedure.input(Server).query(async ({ ctx, input }) => (await plans()).planPage(ctx, input.server)),

  draft: procedure
    .input(Server)
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Drafting a test plan', async (work) =>
        (await import('../verify/draft-plan.ts')).draftFor(ctx, input, work),
      ),
    ),

  save: procedure.input(ServerPlan).mutation(async ({ ctx, input }) => (await plans()).savePlan(ctx, input)),

  switchFaults: procedure.input(z.array(z.string())).mutation(({ ctx, input }) => switchFaults(ctx, input)),

  dryRun: procedure
    .input(ServerPlan)
    .mutation(async ({ ctx, input }) => (await (await plans()).prepareFor(ctx, input)).dryRun),

  run: procedure
    .input(ServerPlan.extend({ confirm: z.string().optional(), nonProduction: z.boolean().optional() }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Running a test plan', async (work) => {
        const { runPlan } = await import('../verify/run-plan.ts');
        return runPlan(ctx, await (await plans()).prepareFor(ctx, input), input, work);
      }),
    ),
});

import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { Source } from '../../model/scan.ts';
import { approve, waitingForApproval } from '../inventory/approvals.ts';
import { importFiles } from '../inventory/import-files.ts';
import { probeAgain } from '../inventory/probe-again.ts';
import { runAudit } from '../inventory/run-audit.ts';
import { addSources, removeSource } from '../inventory/scanning.ts';
import { sourceOf } from '../inventory/source-spec.ts';
import { procedure, router } from '../trpc.ts';

export const sourcesRouter = router({
  /** Also rescans a source that is there already. A `folder` may be a git URL. */
  add: procedure.input(z.object({ kind: Source.shape.kind, locator: z.string() })).mutation(({ ctx, input }) => {
    const source = sourceOf(input);
    return ctx.jobs.start(`Scanning ${source.locator}`, async (work) => {
      const { outcomes, changes } = await addSources(ctx, [source], work);
      const { report, gap } = outcomes[0] ?? { gap: 'Cancelled.' };
      if (!report) throw new UserError(gap);
      return {
        sdks: report.sdks.length,
        servers: report.servers.length,
        usages: report.usages.length,
        problems: report.problems,
        changes,
      };
    });
  }),
  remove: procedure.input(z.object({ key: z.string() })).mutation(({ ctx, input }) => removeSource(ctx, input.key)),
  /** An estate file, spreadsheet, snapshot, SBOM or traffic log, or a folder of them. */
  importFile: procedure
    .input(z.object({ path: z.string().trim().min(1, 'give a file') }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start(`Importing ${input.path}`, (work) => importFiles(ctx, [input.path], { inApp: true }, work)),
    ),
  probeAgain: procedure
    .input(z.object({ id: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => ctx.jobs.start('Probe', (work) => probeAgain(ctx, input, work))),
  waiting: procedure.query(({ ctx }) => waitingForApproval(ctx)),
  approve: procedure
    .input(z.object({ ids: z.array(z.string()).optional(), domains: z.array(z.string()).optional() }))
    .mutation(({ ctx, input }) => approve(ctx, { names: input.ids, domains: input.domains })),
  audit: procedure.mutation(({ ctx }) => ctx.app?.audit() ?? ctx.jobs.start('Audit', (work) => runAudit(ctx, work))),
});

import { z } from 'zod';
import { reportFormats } from '../../model/report.ts';
import { procedure, router } from '../trpc.ts';

const given = z
  .string()
  .trim()
  .max(2000)
  .optional()
  .transform((text) => text || undefined);
const Choice = z.object({ asOf: given, since: given, environment: given, owner: given, slice: given });
const Order = Choice.extend({ format: z.enum(reportFormats) });

// Loaded on first use, so that the app starts without them.
const exporting = () => import('../reports/export.ts');

export const reportRouter = router({
  choices: procedure.input(z.object({ asOf: given })).query(async ({ ctx, input }) => {
    const { pastInstant } = await import('../reports/build-report.ts');
    const { scopeChoices } = await import('../reports/narrow.ts');
    return scopeChoices(ctx.result(pastInstant(ctx, input.asOf)));
  }),
  preview: procedure.input(Order).query(async ({ ctx, input, signal = new AbortController().signal }) => {
    const { previewReport } = await import('../reports/preview.ts');
    return previewReport(ctx, input, { signal, progress: () => {} });
  }),
  save: procedure
    .input(Choice.extend({ path: z.string().trim().min(1, 'give a file') }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Exporting', async (work) => (await exporting()).exportReport(ctx, input.path, input, work)),
    ),
  /** Makes a report for `piece` to fetch. */
  download: procedure
    .input(Order)
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Exporting', async (work) => (await exporting()).prepareDownload(ctx, input, work)),
    ),
  piece: procedure
    .input(z.object({ id: z.string(), offset: z.int().min(0) }))
    .mutation(async ({ input }) => (await exporting()).takePiece(input.id, input.offset)),
});

import { z } from 'zod';
import { importedColumns } from '../../model/register-columns.ts';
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
const Mapped = z.object({ id: z.string(), mapping: z.array(z.enum(importedColumns).nullable()) });

// Loaded on first use, so that the app starts without them.
const exporting = () => import('../reports/export.ts');

const uploads = () => import('../reports/import/uploads.ts');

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

  upload: procedure
    .input(z.object({ name: z.string(), base64: z.string(), sheet: z.int().min(0).optional() }))
    .mutation(({ ctx, input }) =>
      ctx.jobs.start(`Reading ${input.name}`, async (work) => (await uploads()).upload(ctx, input, work)),
    ),
  previewUpload: procedure
    .input(Mapped)
    .query(async ({ ctx, input }) => (await uploads()).previewUpload(ctx, input.id, input.mapping)),
  importUpload: procedure
    .input(Mapped)
    .mutation(({ ctx, input }) =>
      ctx.jobs.start('Importing a spreadsheet', async (work) =>
        (await uploads()).importUpload(ctx, input.id, input.mapping, work),
      ),
    ),
});
